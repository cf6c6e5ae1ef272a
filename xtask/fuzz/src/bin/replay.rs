//! Legal games through the fast replay, against the plain grid.
#![no_main]

use tetris_engine::Board;
use tetris_geometry::{Grid, Move, MoveList, Piece, Width};
use tetris_oracle::Plain;
use tetris_replay::{Event, Options, Replay};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [settings, games @ ..] = bytes else { return };
    let width = Width::new([10, 10, 10, 4, 5, 9, 11, 17][usize::from(settings % 8)]).unwrap();
    let drops = Vec::from_iter(Piece::ALL.into_iter().flat_map(|piece| Move::drops(piece, width)));
    let mut text = String::new();
    let mut expected = Vec::new();
    for game in games.split(|&byte| byte == u8::MAX).filter(|game| !game.is_empty()) {
        let moves = Vec::from_iter(game.iter().map(|&byte| drops[usize::from(byte) % drops.len()]));
        let mut plain = Plain::new(&Grid::new(width));
        let lines: usize = moves.iter().map(|&mv| plain.play(mv).unwrap().1.len()).sum();
        text += &format!("{}\n", MoveList(&moves));
        expected.push((lines as u64, plain.height() as u64));
    }
    // Repeats fill the vector lanes.
    let copies = 1 + usize::from(settings / 8);
    let text = text.repeat(copies);
    let mut options = Options::default();
    options.start = Board::new(width);
    let scores = Replay::new(text.as_bytes(), options).filter_map(|event| match event.unwrap() {
        Event::Game(game) => Some((game.lines, u64::from(game.height))),
        _ => None,
    });
    assert_eq!(Vec::from_iter(scores), expected.repeat(copies));
});
