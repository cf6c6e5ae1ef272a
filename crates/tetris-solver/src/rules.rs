//! The question that the solver answers.

use std::num::NonZeroUsize;

use tetris_engine::Steering;

use crate::scorekeeper::{Requirement, Scorekeeper};

/// The question to ask. By default: does some non-empty start of the queue leave the board empty,
/// with hard drops and no hold?
///
/// ```
/// use tetris_solver::{Lines, Movement, Rules};
///
/// let rules = Rules::default().with_hold(true).with_lines(4).with_movement(Movement::Tetrio);
/// assert_eq!(rules.lines, Lines::Exactly(4));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Each turn may play either of the first two unplayed pieces.
    pub hold: bool,
    /// Every piece must be played.
    pub use_all: bool,
    /// The lines that must be cleared.
    pub lines: Lines,
    /// How pieces move.
    pub steering: Steering,
    /// What the order of play must do on the way.
    pub requirement: Option<Requirement>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hold: false,
            use_all: false,
            lines: Lines::Any,
            steering: Steering::HARD,
            requirement: None,
        }
    }
}

/// How many lines a clear of the board may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lines {
    /// Any number.
    #[default]
    Any,
    /// So many, or fewer.
    AtMost(u32),
    /// Just so many.
    Exactly(u32),
}

impl Lines {
    /// The most, unless there is no limit.
    pub fn most(self) -> Option<u32> {
        match self {
            Self::Any => None,
            Self::AtMost(lines) | Self::Exactly(lines) => Some(lines),
        }
    }

    /// Whether a clear may take so many.
    pub fn allow(self, lines: usize) -> bool {
        match self {
            Self::Any => true,
            Self::AtMost(most) => lines <= most as usize,
            Self::Exactly(asked) => lines == asked as usize,
        }
    }

    /// What is left to clear once `cleared` lines are gone.
    pub fn after(self, cleared: u32) -> Self {
        match self {
            Self::Any => Self::Any,
            Self::AtMost(most) => Self::AtMost(most.saturating_sub(cleared)),
            Self::Exactly(asked) => Self::Exactly(asked.saturating_sub(cleared)),
        }
    }
}

impl From<u32> for Lines {
    fn from(lines: u32) -> Self {
        Self::Exactly(lines)
    }
}

/// One way for the cell count to come out. A board that is cleared already takes no lines and no pieces.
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

    /// These rules, with other lines to clear. A number means exactly so many.
    pub fn with_lines(self, lines: impl Into<Lines>) -> Self {
        Self { lines: lines.into(), ..self }
    }

    /// These rules, with another way for pieces to move: a built-in one, or a kick table.
    pub fn with_movement(self, movement: impl Into<Steering>) -> Self {
        Self { steering: movement.into(), ..self }
    }

    /// These rules, with something that the order of play must do.
    pub fn with_requirement(self, requirement: Option<Requirement>) -> Self {
        Self { requirement, ..self }
    }

    /// The unplayed pieces that a player sees. Hold always shows two.
    pub(crate) fn in_sight(&self, see: NonZeroUsize) -> usize {
        see.get().max(1 + usize::from(self.hold))
    }

    pub(crate) fn scorekeeper(&self) -> Scorekeeper {
        Scorekeeper { requirement: self.requirement, scoring: None }
    }

    pub(crate) fn allow(&self, goal: Goal, queue_len: usize) -> bool {
        self.lines.allow(goal.lines)
            && (goal.pieces == queue_len || goal.pieces < queue_len && !self.use_all)
    }

    /// The start of `queue` that can matter.
    pub(crate) fn reachable<'q, T>(&self, goal: Goal, queue: &'q [T]) -> &'q [T] {
        &queue[..queue.len().min(goal.pieces + usize::from(self.hold))]
    }
}
