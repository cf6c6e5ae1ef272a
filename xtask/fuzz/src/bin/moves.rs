//! Shortcuts and the size of reads change nothing in what a text means.
#![no_main]

use std::io::Read;

use tetris_engine::Board;
use tetris_engine::Steering;
use tetris_geometry::{Move, MoveList, Width};
use tetris_notation::list::{self, Layout, Notation, Position, Scanner, Shortcut};
use tetris_notation::parse_moves;
use tetris_replay::{Event, Imported, Options, Replay, ReplayError};

fn options_for(settings: u8) -> Options {
    let mut options = Options::default();
    options.layout = [Layout::Lines, Layout::Rows, Layout::OneGame][usize::from(settings % 3)];
    options.notation = if settings < 200 { Notation::Standard } else { Notation::Fixed };
    options.start = Board::new(Width::new(if settings % 4 == 3 { 200 } else { 10 }).unwrap());
    options
}

/// The moves, and every other event with its place. Without `takes_shortcut` it is the grammar alone.
fn scan(
    mut text: &[u8],
    settings: u8,
    takes_shortcut: bool,
) -> (Vec<Move>, Vec<(list::Event, Position)>) {
    let Options { notation, layout, start, .. } = options_for(settings);
    let mut scanner = Scanner::new(notation, layout, start.width());
    let mut shortcut = Shortcut::new(notation, start.width(), |mv| Some(Some(mv)));
    let mut moves = Vec::new();
    let mut others = Vec::new();
    while let Some(event) = scanner.next(&mut text, true) {
        match event {
            list::Event::Move(mv) => moves.push(mv),
            other => others.push((other, scanner.position())),
        }
        if let Some(&gap) = scanner.repeatable_gap().filter(|_| takes_shortcut)
            && let Some(after_gap) = text.strip_prefix(gap.as_bytes())
        {
            let before = moves.len();
            let mut run = shortcut.run(after_gap, &gap);
            moves.extend(run.by_ref().flatten());
            scanner.skip_moves(
                &mut text,
                after_gap.len() - run.rest().len(),
                (moves.len() - before) as u64,
            );
        }
    }
    (moves, others)
}

fn outcomes(reader: impl Read, settings: u8, follow_moves: bool) -> Vec<String> {
    let mut options = options_for(settings);
    options.follow_moves = follow_moves;
    options.fumen_importer =
        Some(|text, _| Ok(Imported::Game(tetris_fumen::read_game(text)?, Steering::SRS)));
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
    assert_eq!(scan(text, *settings, true), scan(text, *settings, false));
    let (start, rest) = text.split_at(usize::from(*cut).min(text.len()));
    assert_eq!(outcomes(start.chain(rest), *settings, false), outcomes(text, *settings, true));

    let text = String::from_utf8_lossy(text);
    match parse_moves(&text) {
        Ok(moves) => assert_eq!(parse_moves(&MoveList(&moves).to_string()).unwrap(), moves),
        Err(error) => drop(error.excerpt(&text)),
    }
});
