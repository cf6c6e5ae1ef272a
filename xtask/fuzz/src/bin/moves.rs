//! Shortcuts and the size of reads change nothing in what a text means.
#![no_main]

use std::io::Read;

use tetris_geometry::MoveList;
use tetris_notation::list::{Layout, Notation};
use tetris_notation::parse_moves;
use tetris_replay::{Event, Options, Replay, ReplayError};

fn outcomes(reader: impl Read, settings: u8, follow_moves: bool) -> Vec<String> {
    let mut options = Options::default();
    options.follow_moves = follow_moves;
    options.layout = [Layout::Lines, Layout::Rows, Layout::OneGame][usize::from(settings % 3)];
    options.notation = if settings < 200 { Notation::Standard } else { Notation::Fixed };
    options.fumen_reader = Some(|text| Ok(tetris_fumen::read_game(text)?));
    let describe = |event| match event {
        Ok(event @ (Event::Game(_) | Event::Notice(..))) => Some(format!("{event:?}")),
        Ok(_) => None,
        Err(ReplayError::Game(bad)) => {
            Some(format!("{}:{} {bad}", bad.excerpt.line, bad.excerpt.column))
        }
        Err(error) => panic!("{error}"),
    };
    Replay::new(reader, options).filter_map(describe).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [text @ .., settings, cut] = bytes else { return };
    let (start, rest) = text.split_at(usize::from(*cut).min(text.len()));
    assert_eq!(outcomes(start.chain(rest), *settings, false), outcomes(text, *settings, true));

    let text = String::from_utf8_lossy(text);
    match parse_moves(&text) {
        Ok(moves) => assert_eq!(parse_moves(&MoveList(&moves).to_string()).unwrap(), moves),
        Err(error) => drop(error.excerpt(&text)),
    }
});
