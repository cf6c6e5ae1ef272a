//! Why no queue can succeed, where counting cells shows that.

use tetris_geometry::Piece;
use tetris_notation::counted;
use thiserror::Error;

/// A reason, found without a search, why a rate is 0.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The rows to clear have so many empty cells, which is no multiple of four.
    #[error("{} cannot be filled with pieces of four", counted(*.0, "empty cell"))]
    CellsDoNotDivide(usize),
    /// The same holds for the board's own rows, and with any number of rows more.
    #[error("{} cannot be filled with pieces of four, and neither can more rows", counted(*.0, "empty cell"))]
    CellsNeverDivide(usize),
    /// The board has blocks in so many rows, which is more than the lines to clear.
    #[error("the board has blocks in {}, and each must clear", counted(*.0, "row"))]
    TooFewLines(usize),
    /// No queue has the number of pieces that the rules need.
    #[error("the queues are too short to clear this board, which takes {}", counted(*.0, "piece"))]
    TooShort(usize),
    /// No queue has the number of pieces that a shape needs.
    #[error("the queues are too short to fill this shape, which takes at least {}", counted(*.0, "piece"))]
    TooShortForShape(usize),
    /// No queue has the number of pieces in the smallest setup.
    #[error("the queues are too short to build a setup of {}", counted(*.0, "piece"))]
    TooShortForSetup(usize),
    /// No setup has the piece that the required clear is made by.
    #[error("the required clear is made by the {0}, and no setup has one; add it to the diagram")]
    LacksPiece(Piece),
    /// No setup fills the rows of the required clear.
    #[error("the required clear takes {}, and no setup fills so many", counted(*.0, "full row"))]
    FillsTooFewRows(usize),
}
