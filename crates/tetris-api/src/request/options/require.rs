//! The option that says what an order of play must do.

use serde::{Deserialize, Serialize};
use tetris_solver::Requirement;

/// What an order of play must do, as solution-finder's `cover` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Require {
    /// A T-spin, mini or full, that clears a row.
    Tsm,
    /// A full T-spin that clears at least one row.
    Tss,
    /// A full T-spin that clears at least two.
    Tsd,
    /// A full T-spin that clears three.
    Tst,
    /// A clear of four rows.
    Tetris,
    /// A clear of four rows, by the last piece.
    TetrisEnd,
    /// Every clear is of four rows, or a T-spin.
    B2b,
}

impl From<Require> for Requirement {
    fn from(require: Require) -> Self {
        match require {
            Require::Tsm => Self::AnySpin,
            Require::Tss => Self::FullSpin(1),
            Require::Tsd => Self::FullSpin(2),
            Require::Tst => Self::FullSpin(3),
            Require::Tetris => Self::Tetris,
            Require::TetrisEnd => Self::TetrisAtEnd,
            Require::B2b => Self::BackToBack,
        }
    }
}
