//! What can be wrong with a board.

use tetris_geometry::Width;
use thiserror::Error;

use crate::ParseError;

/// Why text is not a board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardProblem {
    /// There are no rows.
    #[error("the board has no rows; an empty one is a row of dots")]
    NoRows,
    /// A character that stands for no cell.
    #[error(
        "{0:?} is not a cell: write . or _ for an empty one, and #, X, G, * or a piece's letter for a filled one; or write them all as 0 and 1"
    )]
    NotACell(char),
    /// A row differs in width from the first.
    #[error("row {row} from the top has {found} cells, but the first row has {expected}")]
    Ragged {
        /// The row, counted from 1 at the top.
        row: usize,
        /// Its width.
        found: usize,
        /// The width of the first row.
        expected: usize,
    },
    /// A row is wider than any field.
    #[error("a row has {0} cells, and the limit is {max}", max = Width::MAX)]
    TooWide(usize),
    /// A row lies outside the frame, as when several boards are given.
    #[error("this row lies outside the frame; give one board only")]
    OutsideFrame,
    /// A blank line parts two groups of rows.
    #[error(
        "a blank line parts these rows from those above; give one board, with no blank line in it"
    )]
    SeveralBoards,
    /// The frame is open at the bottom, as in a picture of only some rows.
    #[error("this picture leaves out rows, so it is not a whole board")]
    Partial,
    /// JSON holds more than one list of rows.
    #[error("this is a second list of rows; give one board only")]
    SeveralObjects,
    /// The text starts as a JSON object does, but is none.
    #[error("this is not valid JSON")]
    BadJson,
    /// No empty cell is drawn, and the rows do not show where the walls are.
    #[error(
        "no empty cell is drawn, so this board may be {0} wide, or 10 wide with spaces lost or added at its sides; write . for each gap, or give the width"
    )]
    UnclearWidth(usize),
    /// One list of numbers may be a row, all the rows, or the columns' heights.
    #[error(
        "this one list may be several rows, or the heights of columns; give each row a list or a line"
    )]
    OneList,
    /// Rows of numbers have their blocks at the top, over many empty rows.
    #[error("these rows seem to run from the floor up; give the top row first")]
    UpsideDown,
    /// A solution-finder file has `.` beside `_`.
    #[error("solution-finder reads . as a filled cell; write X for that, or _ for an empty one")]
    DotInFinderFile,
    /// A character that stands for no cell of a shape.
    #[error(
        "{0:?} is not a cell of a shape: write # for a block, * for a cell to fill, ? for one that may be filled, and . for one that must not"
    )]
    NotAShapeCell(char),
    /// A shape has `.`, and symbols of both our notation and solution-finder's.
    #[error(
        "solution-finder may fill a . and we may not; write # for a block and ? for a cell that may be filled, or else ten cells a row of only X * . + _ under a height line"
    )]
    DotInShape,
}

pub(super) type Error = ParseError<BoardProblem>;
