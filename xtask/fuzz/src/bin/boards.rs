//! A board that is read prints and reads again as the same board. A shape is read or refused.
#![no_main]

use tetris_engine::Board;
use tetris_notation::{parse_board, parse_shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = tetris_replay::read_text(bytes, 1 << 20) else { return };
    if let Err(error) = parse_shape(&text) {
        drop(error.excerpt(&text));
    }
    match parse_board(&text) {
        Ok(grid) => {
            let rows = grid.text_rows();
            assert!(parse_board(&grid.to_string()).unwrap().text_rows().eq(rows));
            assert_eq!(Board::from_grid(&grid).unwrap().to_grid().full_rows().count(), 0);
        }
        Err(error) => drop(error.excerpt(&text)),
    }
});
