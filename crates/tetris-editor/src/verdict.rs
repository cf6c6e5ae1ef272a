//! How a round of a drill went.

use serde::Serialize;
use tetris_api::for_editor::board_text;
use tetris_geometry::{Cell, Grid, Move, MoveList, Piece};
use tetris_search::{Budget, GaveUp};

use crate::position::Position;

#[derive(Serialize)]
pub(crate) struct Verdict {
    outcome: Outcome,
    text: String,
    /// The move that lost the clear.
    losing: Option<Locked>,
    way: Option<Way>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Cleared,
    /// The queue had a clear, and the player missed it.
    Lost,
    Impossible,
}

/// A piece that has just been played, before any row clears.
#[derive(Serialize)]
pub(crate) struct Locked {
    #[serde(serialize_with = "tetris_api::for_editor::rows")]
    rows: Grid,
    cells: [Cell; 4],
    full: Vec<u32>,
}

impl Locked {
    /// The move that led to a position.
    pub(crate) fn before(position: &Position) -> Option<Self> {
        let (rows, cells) = position.locked.clone()?;
        Some(Self { full: rows.full_rows().collect(), rows, cells })
    }
}

/// A clear that starts with the player's first moves.
#[derive(Serialize)]
struct Way {
    start: String,
    moves: String,
    /// The number of the player's moves in it.
    at: usize,
    /// The others, as a diagram.
    #[serde(serialize_with = "tetris_api::for_editor::rows")]
    rows: Grid,
}

impl Verdict {
    /// `history` has the position before each move, and the one after the last.
    pub(crate) fn of(
        history: &[Position],
        played: &[Move],
        budget: &Budget<'_>,
    ) -> Result<Self, GaveUp> {
        let plain = |outcome, text| Self { outcome, text, losing: None, way: None };
        let queue = Piece::letters(&history[0].unplayed);
        let keeping = history[0].aim.as_ref().map(|aim| format!(" that keeps {}", aim.text()));
        let keeping = keeping.unwrap_or_default();
        if history[played.len()].is_won() {
            return Ok(plain(Outcome::Cleared, format!("A perfect clear{keeping}!")));
        }
        for (at, position) in history.iter().enumerate().rev() {
            let Some((rest, rows)) = position.way_to_win(budget)? else { continue };
            let text = match played.get(at) {
                Some(_) => format!("The clear of {queue}{keeping} was lost at move {}.", at + 1),
                None => format!("The clear of {queue}{keeping} was still open."),
            };
            let start = board_text(&history[0].board.to_grid());
            let moves = MoveList(&[&played[..at], &rest].concat()).to_string();
            return Ok(Self {
                losing: history.get(at + 1).and_then(Locked::before),
                way: Some(Way { start, moves, at, rows }),
                ..plain(Outcome::Lost, text)
            });
        }
        Ok(plain(Outcome::Impossible, format!("The queue {queue} has no clear.")))
    }
}
