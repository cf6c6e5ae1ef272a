//! The limits of a drawing, and what can be wrong with one.

use thiserror::Error;

use crate::ParseError;

/// The most bytes of text.
pub const MAX_BYTES: usize = 1 << 20;
/// The most cells in a drawing, and the most along any side.
pub const MAX_CELLS: usize = 1024;

/// Why text is not a drawing.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawingProblem {
    /// This character means nothing here.
    #[error(
        "{0:?} does not belong here; draw cells as # and gaps as ., with one space or none between them"
    )]
    Symbol(char),
    /// Rows differ in a way that leaves open where a cell lies.
    #[error("the drawing is ragged; pad every row and layer to the same width with .")]
    Ragged,
    /// A blank line parts the drawing into blocks that may or may not be layers.
    #[error("a blank line parts the drawing; remove it, or give every layer the same rows")]
    Parted,
    /// A piece's name has a number that may be a count, or a count that cannot be.
    #[error(
        "it is not clear how many copies this means; write a count as in x3, or leave the number out"
    )]
    Copies,
    /// Several lines have ` / ` in them.
    #[error("a / starts a new row; put a colon between layers, as in ## : #.")]
    SlashBetweenLayers,
    /// A line above a piece may be its name or some of its cells.
    #[error(
        "this may be a name or a cell; write a name as in T:, pad a row with ., or part two pieces with a blank line"
    )]
    NameOrCell,
    /// A line among labels starts with `#`, and has about as many words as a row.
    #[error(
        "this may be a comment or a row of labels; start a row with * in place of #, or reword the comment"
    )]
    CommentOrRow,
    /// Every run of block characters has an even length.
    #[error("each cell may be one block character or two; draw cells as # instead")]
    DoubleWidth,
    /// There is no cell.
    #[error("the drawing is empty")]
    Empty,
    /// It passes [`MAX_CELLS`] or [`MAX_BYTES`].
    #[error("it is too large: the limit is {MAX_CELLS} cells, in a drawing of at most 1 MiB")]
    TooLarge,
}

pub(super) type Error = ParseError<DrawingProblem>;
pub(super) type Fault<'a> = (&'a str, DrawingProblem);

pub(super) fn spanned<'a, T>(
    text: &'a str,
    read: impl FnOnce() -> Result<T, Fault<'a>>,
) -> Result<T, Error> {
    read().map_err(|(at, problem)| ParseError::at(text, at, problem))
}
