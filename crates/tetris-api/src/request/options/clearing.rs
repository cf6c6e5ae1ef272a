//! The options of the requests that play queues.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use tetris_geometry::{Movement, Piece};
use tetris_notation::Queue;
use tetris_solver::Rules;

use super::board::BoardOptions;
use super::movement::{MovementOptions, SearchSteering};
use super::rules::at_most_one;
use crate::error::{Result, ensure};
use crate::job::Job;
use crate::work::board::ToClear;
use crate::work::clearing::Clearing;

/// Whether a queue is played with hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HoldOptions {
    /// Each turn may play either of the first two unplayed pieces.
    pub hold: bool,
    /// A piece that starts in hold. It turns hold on.
    pub held: Option<Piece>,
    /// A game's rules. They turn hold on, and are the default for the movement and the points.
    pub rules: Option<Preset>,
}

/// The rules of a game that players know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Preset {
    /// Hold and SRS.
    Guideline,
    /// Hold, and Jstris's movement and points.
    Jstris,
    /// Hold, and TETR.IO's movement and points.
    Tetrio,
}

impl HoldOptions {
    pub(crate) fn is_on(&self) -> bool {
        self.hold || self.rules.is_some()
    }

    /// The movement of the rules.
    pub(crate) fn movement(&self) -> Option<Movement> {
        self.rules.map(|preset| match preset {
            Preset::Guideline => Movement::Srs,
            Preset::Jstris => Movement::Jstris,
            Preset::Tetrio => Movement::Tetrio,
        })
    }

    /// A piece in hold is the first of its queue, since each turn plays one of the first two.
    pub(crate) fn put_held_first(&self, queue: &mut Queue) -> Result<()> {
        let Some(held) = self.held else { return Ok(()) };
        ensure(!queue.is_first_held, "a quiz has its own piece in hold, so --held does not apply")?;
        queue.pieces.insert(0, held);
        queue.is_first_held = true;
        Ok(())
    }
}

/// What counts as clearing the board. The default is the board's height line, or else any number of lines.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ClearOptions {
    /// Exactly so many lines.
    pub lines: Option<NonZeroU32>,
    /// So many rows from the floor, full ones included.
    pub height: Option<NonZeroU32>,
    /// Every piece must be played.
    pub use_all: bool,
}

impl ClearOptions {
    /// Reads the board and the rules to clear it by.
    pub(crate) fn question(
        &self,
        board: &BoardOptions,
        hold: &HoldOptions,
        movement: &MovementOptions,
        job: &mut Job<'_>,
    ) -> Result<(Clearing, SearchSteering)> {
        at_most_one(&[("--lines", self.lines.is_some()), ("--height", self.height.is_some())])?;
        let lines = self.lines.map(|lines| ToClear::Lines(lines.get()));
        let height = self.height.map(|rows| ToClear::Height(rows.get()));
        let (board, lines) = board.to_clear(lines.or(height).unwrap_or_default(), job)?;
        let rules =
            Rules::default().with_hold(hold.is_on()).with_lines(lines).with_use_all(self.use_all);
        let moving = movement.for_search(hold.movement(), job)?;
        Ok((Clearing { steering: moving.steering.clone(), ..Clearing::new(board, rules) }, moving))
    }
}
