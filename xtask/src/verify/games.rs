//! Cases of the form `1) "O00,T24" -> 0`.

use anyhow::{Context, Result, anyhow, bail};
use tetris_engine::Board;
use tetris_render::{Clip, Format, Style};
use tetris_replay::{Event, Game, Options, Replay, ReplayError};

use super::Outcome;

pub(super) fn check(text: &str) -> Result<Vec<Outcome>> {
    let mut options = Options::default();
    options.follow_moves = true;
    let mut replay = Replay::new(text.as_bytes(), options);
    let mut outcomes = Vec::new();
    while let Some(event) = replay.next() {
        match event {
            Ok(Event::Game(game)) => outcomes.push((game.line, judge(&game, replay.board()))),
            Ok(Event::Notice(notice, Some(line))) => println!("note: line {line}: {notice}"),
            Ok(_) => {}
            Err(ReplayError::Game(bad)) => {
                outcomes.push((bad.excerpt.line, Err(anyhow!("malformed case: {bad}"))));
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(outcomes)
}

fn judge(game: &Game, board: &Board) -> Result<()> {
    let expected = game.expected.context("malformed case: it needs an answer, as in -> 4")?;
    if expected == game.lines {
        return Ok(());
    }
    let mut style = Style::default();
    style.rows = Some(board.height().saturating_sub(40)..u32::MAX);
    let mut picture = Vec::new();
    Clip::new(board.clone()).write(Format::Text, &style, &mut picture)?;
    // The last line is a caption that knows nothing of the moves.
    let picture = String::from_utf8(picture)?;
    let frame = picture.trim_end().rsplit_once('\n').unwrap_or_default().0;
    bail!("expected {expected}, got {}\n{frame}", game.lines)
}
