//! The question that the solver answers.

use tetris_geometry::Movement;

/// The question to ask. By default: does some non-empty start of the queue leave the board empty?
///
/// ```
/// use tetris_solver::{Movement, Rules};
///
/// let rules = Rules::default().with_hold(true).with_lines(4).with_movement(Movement::Tetrio);
/// assert_eq!(rules.lines, Some(4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Each turn may play either of the first two unplayed pieces.
    pub hold: bool,
    /// Every piece must be played.
    pub use_all: bool,
    /// Exactly this many lines must be cleared.
    pub lines: Option<u32>,
    /// How pieces move.
    pub movement: Movement,
}

/// One way for the cell count to come out.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) lines: usize,
    pub(crate) pieces: usize,
}

impl Rules {
    /// These rules, with hold or without.
    pub fn with_hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    /// These rules, with every piece to be played or not.
    pub fn with_use_all(self, use_all: bool) -> Self {
        Self { use_all, ..self }
    }

    /// These rules, with exactly so many lines to clear, or with `None` any number.
    pub fn with_lines(self, lines: impl Into<Option<u32>>) -> Self {
        Self { lines: lines.into(), ..self }
    }

    /// These rules, with another way for pieces to move.
    pub fn with_movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    pub(crate) fn allow(&self, goal: Goal, queue_len: usize) -> bool {
        self.lines.is_none_or(|lines| lines as usize == goal.lines)
            && (goal.pieces == queue_len || goal.pieces < queue_len && !self.use_all)
    }

    /// The start of `queue` that can matter.
    pub(crate) fn reachable<'q, T>(&self, goal: Goal, queue: &'q [T]) -> &'q [T] {
        &queue[..queue.len().min(goal.pieces + usize::from(self.hold))]
    }
}
