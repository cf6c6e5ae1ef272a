//! The games whose rules `--rules` names.

use serde::{Deserialize, Serialize};
use tetris_engine::ScoreTable;
use tetris_geometry::Movement;

/// The rules of a game that players know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Preset {
    /// Hold and SRS.
    Guideline,
    /// Hold, and Jstris's movement and points.
    Jstris,
    /// Hold, and TETR.IO's movement and points, with spins of the T alone.
    Tetrio,
}

impl Preset {
    pub(crate) fn movement(self) -> Movement {
        match self {
            Self::Guideline => Movement::Srs,
            Self::Jstris => Movement::Jstris,
            Self::Tetrio => Movement::Tetrio,
        }
    }

    pub(crate) fn points(self) -> ScoreTable {
        match self {
            Self::Tetrio => ScoreTable::Tetrio,
            _ => ScoreTable::Jstris,
        }
    }
}
