//! Languages, and the word pairs and numbers that the reductions read.
#![no_main]

use tetris_engine::Board;
use tetris_geometry::Width;
use tetris_notation::parse_language;
use tetris_theory::Budget;
use tetris_theory::decide::{Clearable, decide_within};
use tetris_theory::partition::Instance;
use tetris_theory::pcp;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = text.parse::<Instance>();
    let language = match parse_language(text) {
        Ok(language) => language,
        Err(error) => {
            error.excerpt(text);
            let Ok(language) = pcp::language(text) else { return };
            language
        }
    };
    // The first printing may have brackets that reading drops.
    let language = parse_language(&language.to_string()).unwrap();
    assert_eq!(parse_language(&language.to_string()).unwrap(), language);

    let mut board = Board::new(Width::new(4).unwrap());
    let decided = decide_within(&language, &board, Some(2), &Budget::new().work(1));
    if let Ok(Clearable::Yes { moves, .. }) = decided.map(|decided| decided.answer) {
        assert!(moves.iter().all(|&mv| board.play(mv).is_ok()) && board.is_empty());
    }
});
