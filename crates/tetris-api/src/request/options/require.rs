//! The option that says what an order of play must do.

use serde::{Deserialize, Serialize};
use tetris_engine::Steering;
use tetris_geometry::{KickTable, Piece, Rotation, Turns};
use tetris_solver::{Lines, Requirement};

use crate::error::{Error, Result, ensure};
use tetris_notation::counted;

/// What an order of play must do, as solution-finder's `cover` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Require {
    /// A T-spin, mini or full, that clears a row.
    Tsm,
    /// A full T-spin single, or better.
    Tss,
    /// A full T-spin double, or better.
    Tsd,
    /// A T-spin triple.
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

impl Require {
    /// How an answer names it among its rules.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Tsm => "with a T-spin",
            Self::Tss => "with a full T-spin",
            Self::Tsd => "with a T-spin double or triple",
            Self::Tst => "with a T-spin triple",
            Self::Tetris => "with a clear of four rows",
            Self::TetrisEnd => "ending in a clear of four rows",
            Self::B2b => "back to back",
        }
    }

    /// Refuses it if no order of play could meet it under these rules.
    pub(crate) fn check(self, steering: &Steering, lines: Lines) -> Result<()> {
        let can_turn = |kicks: &KickTable| {
            let mut turns = Turns::ALL.iter().flat_map(|&from| Rotation::ALL.map(|to| (from, to)));
            turns.any(|(from, rotation)| !kicks.kicks(Piece::T, from, rotation).is_empty())
        };
        let can_spin = steering.kicks().is_some_and(can_turn);
        let (needs_spin, rows) = match self {
            Self::Tsm | Self::Tss => (true, 1),
            Self::Tsd => (true, 2),
            Self::Tst => (true, 3),
            Self::Tetris | Self::TetrisEnd => (false, 4),
            Self::B2b if can_spin || lines.most() == Some(0) => (false, 0),
            Self::B2b => (false, 4),
        };
        ensure(
            can_spin || !needs_spin,
            "--require asks for a T-spin, and a piece that only drops never spins; leave out --movement hard",
        )?;
        match lines.most() {
            Some(most) if most < rows => Err(Error::new(format_args!(
                "--require asks for a clear of {}, and the board clears at most {most}",
                counted(rows as usize, "row")
            ))),
            _ => Ok(()),
        }
    }
}
