//! The names of the built-in ways for a piece to move.

use core::{error::Error, fmt, str::FromStr};

use crate::KickTable;

/// How a piece gets to its place.
///
/// ```
/// use tetris_geometry::{KickTable, Movement};
///
/// assert_eq!("tetrio".parse::<Movement>()?.kicks(), Some(&KickTable::TETRIO));
/// # Ok::<(), tetris_geometry::ParseMovementError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Movement {
    /// Straight down from above the stack.
    #[default]
    Hard,
    /// By shifts, soft drops and SRS turns with kicks, without half turns.
    Srs,
    /// As in Jstris: SRS with half turns.
    Jstris,
    /// As in TETR.IO: SRS with half turns, and other kicks for I.
    Tetrio,
}

impl Movement {
    /// Every movement.
    pub const ALL: &[Self] = &[Self::Hard, Self::Srs, Self::Jstris, Self::Tetrio];

    /// The name that `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hard => "hard",
            Self::Srs => "srs",
            Self::Jstris => "jstris",
            Self::Tetrio => "tetrio",
        }
    }

    /// The kick table, or `None` if pieces are only dropped.
    #[inline]
    pub const fn kicks(self) -> Option<&'static KickTable> {
        static TABLES: [KickTable; 3] = [KickTable::SRS, KickTable::JSTRIS, KickTable::TETRIO];
        match self {
            Self::Hard => None,
            Self::Srs => Some(&TABLES[0]),
            Self::Jstris => Some(&TABLES[1]),
            Self::Tetrio => Some(&TABLES[2]),
        }
    }
}

impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Movement {
    type Err = ParseMovementError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |movement: &Self| movement.name().eq_ignore_ascii_case(name);
        Self::ALL.iter().copied().find(is_named).ok_or(ParseMovementError)
    }
}

/// No movement has that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseMovementError;

impl fmt::Display for ParseMovementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a movement is hard, srs, jstris or tetrio")
    }
}

impl Error for ParseMovementError {}
