//! Why pieces make no setup.

use tetris_geometry::{Move, Piece};
use thiserror::Error;

/// The most ways in which a diagram may split into pieces.
pub(super) const MAX_READINGS: usize = 4096;
use crate::tile::{MAX_PIECES, MAX_ROWS};

/// Why there is no setup.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// It has no piece.
    #[error(
        "it has no piece; draw the pieces in their colours or letters, and the board in grey or #"
    )]
    NoPieces,
    /// The piece of this move crosses a wall, or lies on a block or another piece.
    #[error("{0} overlaps another piece, the board or a wall")]
    Overlap(Move),
    /// The cells of this colour make no whole pieces.
    #[error("the {0} cells do not split into {0} pieces")]
    NoSplit(Piece),
    /// It passes a limit.
    #[error("the limit for a setup is {MAX_PIECES} pieces in {MAX_ROWS} rows")]
    TooLarge,
    /// It splits into pieces in too many ways.
    #[error("it splits into pieces in over {MAX_READINGS} ways; give a fumen with a piece a page")]
    TooManySplits,
}
