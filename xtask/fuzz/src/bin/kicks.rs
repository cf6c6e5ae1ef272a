//! A kick table that is read steers a piece, and its routes replay.
#![no_main]

use tetris_engine::{Board, Steering};
use tetris_geometry::Piece;
use tetris_notation::{parse_board, parse_kicks};

/// A whole table, of which the input replaces some entries. Chance alone would never write 56 keys.
const TETRIO: &str =
    include_str!("../../../../crates/tetris-notation/tests/kicks/tetrio.properties");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = tetris_replay::read_text(bytes, 1 << 20) else { return };
    let text = format!("{TETRIO}\n{text}");
    match parse_kicks(&text) {
        Ok(table) => {
            let steering = Steering::from(table);
            let board = Board::from_grid(&parse_board("##.../#...#/##.##").unwrap()).unwrap();
            for route in board.routes(Piece::T, &steering).unwrap() {
                board.clone().play_with(route.placement.mv(), &steering).unwrap();
            }
        }
        Err(error) => drop(error.excerpt(&text)),
    }
});
