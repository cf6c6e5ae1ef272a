//! Why a picture was not drawn.

use std::io;

use tetris_engine::MoveError;
use thiserror::Error;

/// Why a picture was not drawn.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum RenderError {
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The engine refused a move.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The picture would pass this number of cells.
    #[error("the picture would have more than {0} cells, the limit for this format")]
    TooManyCells(u64),
    /// The picture would pass this number of rows.
    #[error("the picture would have more than {0} rows, the limit for this format")]
    TooManyRows(u32),
    /// The picture would pass this number of moves.
    #[error(
        "the picture would have more than {0} moves, which is too many for this format and size"
    )]
    TooManyMoves(usize),
    /// The first move to show comes after the game's end, at this move.
    #[error("the game has only {0} moves")]
    NoSuchMove(u64),
    /// The image would pass this number of pixels.
    #[error("the image would have more than {0} pixels, the limit for a PNG")]
    TooManyPixels(u64),
}
