//! Hard drops that the shortcut reads, played on a tally.

use tetris_engine::{HardDrop, MoveError, Tally};
use tetris_notation::list::{Gap, Run, Shortcut};

/// Plays the moves at the start of `text` that have `gap` after them, and returns the rest.
/// It stops before a refused move, so that the scanner meets that and knows its place.
pub(crate) fn play_run<'a>(
    tally: &mut Tally,
    shortcut: &mut Shortcut<HardDrop>,
    text: &'a [u8],
    gap: &Gap,
) -> &'a [u8] {
    let moves_before = tally.score().moves;
    if let Ok(rest) = play_to_end(tally, shortcut.run(text, gap)) {
        return rest;
    }
    let mut run = shortcut.run(text, gap);
    for _ in moves_before..tally.score().moves {
        run.next();
    }
    run.rest()
}

fn play_to_end<'t>(
    tally: &mut Tally,
    mut run: Run<'_, 't, HardDrop>,
) -> Result<&'t [u8], MoveError> {
    if !run.has_usual_moves() {
        tally.play_any(&mut run)?;
        return Ok(run.rest());
    }
    loop {
        run.known(|known| tally.play_any(known))?;
        let Some(new) = run.next() else { return Ok(run.rest()) };
        tally.play_all(&mut [new.into()].into_iter())?;
    }
}
