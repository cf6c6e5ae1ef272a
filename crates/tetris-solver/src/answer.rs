//! What the solver says of a queue.

use tetris_geometry::Move;
use tetris_search::GaveUp;
use thiserror::Error;

/// Whether a queue clears the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It does, by these moves, which clear as few lines as any.
    Yes(Vec<Move>),
    /// It cannot.
    No(Reason),
    /// The search stopped before it knew.
    Unknown(GaveUp),
}

/// Why a queue cannot clear the board, from the simplest reason to the least simple.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// No allowed number of pieces makes whole rows that cover the board's.
    #[error("the cell count is wrong: no allowed number of pieces fills the rows exactly")]
    CellCount,
    /// The pieces cannot even out the gaps in odd and even columns.
    #[error("the parity is wrong: the pieces cannot balance the gaps in odd and even columns")]
    Parity,
    /// A part that no piece can leave has the wrong size, or needs more I pieces.
    #[error("a walled-off part of the board cannot be filled with these pieces")]
    WalledOff,
    /// Every way to play fails.
    #[error("every way to play the pieces was tried")]
    Exhausted,
}
