//! A fumen that is a game ends on the same board once it is written and read again.
#![no_main]

use tetris_engine::Board;
use tetris_fumen::{Game, Page, decode, encode, encode_game, read_game};
use tetris_geometry::Grid;

fn end((start, moves, _): &Game) -> Grid {
    let mut board = Board::from_grid(start).unwrap();
    for &mv in moves {
        board.play(mv).unwrap();
    }
    board.to_grid()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in ["", "v115@", "v110@"].map(|mark| format!("{mark}{text}")) {
        if let Ok(pages) = decode(&text)
            && let Ok(written) = encode(&pages)
        {
            let shown = |page: &Page| (page.field.clone(), page.piece, page.comment.clone());
            assert!(decode(&written).unwrap().iter().map(shown).eq(pages.iter().map(shown)));
        }
        if let Ok(game) = read_game(&text)
            && let Ok(written) = encode_game(&game.0, &game.1)
        {
            assert_eq!(end(&read_game(&written).unwrap()), end(&game));
        }
    }
});
