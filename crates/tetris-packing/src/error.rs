//! What can be wrong with a puzzle.

use tetris_notation::drawing::{DrawingProblem, MAX_CELLS};
use thiserror::Error;

use crate::Point;
use crate::limits::{MAX_CHOICES, MAX_KINDS, MAX_PIECE_CELLS, SET_NAMES};

/// What is wrong with a region, a piece or a drawing. Lines count from 1.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputError {
    /// The text is not a size.
    #[error("a size is two or three positive numbers, as in 5x8 or 4x4x2")]
    Size,
    /// A line of a drawing has this character, where it means nothing.
    #[error("line {0}: {problem}", problem = DrawingProblem::Symbol(*.1))]
    Symbol(usize, char),
    /// This line of a drawing differs in width or layers from the first.
    #[error("line {0}: {problem}", problem = DrawingProblem::Ragged)]
    Ragged(usize),
    /// A blank line before this one parts a drawing into blocks that may or may not be layers.
    #[error("line {0}: {problem}", problem = DrawingProblem::Parted)]
    Parted(usize),
    /// A list has `S` beside `B` or `D`, so it may mean either of two pieces.
    #[error(
        "beside B or D, S could be either of two pieces; write left-screw, or Z for the flat one"
    )]
    AmbiguousS,
    /// A drawing has no cell.
    #[error("the drawing is empty")]
    Empty,
    /// The piece whose drawing starts on this line falls apart.
    #[error("line {0}: the drawing is disconnected; its cells must join side to side")]
    Disconnected(usize),
    /// The region passes [`Region::MAX_CELLS`](crate::Region::MAX_CELLS).
    #[error("it is too large: the limit is {} cells, in a drawing of at most 1 MiB", MAX_CELLS)]
    TooLarge,
    /// The pieces pass a limit.
    #[error(
        "the pieces are too many or too large: the limit is {} kinds of {} cells, and 1,000,000 cells in all their placements",
        MAX_KINDS,
        MAX_PIECE_CELLS
    )]
    TooManyPieces,
    /// No set or piece has this name.
    #[error("{0:?} is no set or piece; the sets are {sets}, and the pieces are I, O, T, L, J, S, Z, left-screw, right-screw, branch, F5 to Z5, I1, I2, I3, V3, rectangles such as 2x3, and soma-1 to soma-7", sets = SET_NAMES.join(", "))]
    Name(String),
    /// The digits in this word of a list may be numbers of cells or of pieces.
    #[error(
        "in {0:?}, a digit may be a piece's size or a number of pieces; part the pieces with commas, and write a number as in T*2"
    )]
    SizeOrCount(String),
    /// This word of a list may be the named piece, or so many of a tetromino.
    #[error("{word} may be one piece or several; write {one} for the one, or {several}")]
    OneOrSeveral {
        /// The word.
        word: String,
        /// How to write the one piece.
        one: String,
        /// How to write several.
        several: String,
    },
    /// Nested lists are no pieces.
    #[error(
        "as data, each piece is rows of 0 and 1 or a list of coordinates, such as [[0,0],[1,0]], and its cells join side to side"
    )]
    Data,
    /// Nested lists are pieces both as rows of 0 and 1, and as coordinates.
    #[error("these lists may be rows of 0 and 1, or coordinates; draw the pieces with # and .")]
    RowsOrCoordinates,
    /// This range of labels ends before it starts.
    #[error("the range {0:?} runs backwards; give its ends in the order in which they are drawn")]
    Backwards(String),
    /// The choices of open cells pass [`Region::MAX_CHOICES`](crate::Region::MAX_CHOICES).
    #[error("there are too many choices of open cells: the limit is {MAX_CHOICES}")]
    TooManyChoices,
    /// The text is not a number of copies.
    #[error("a number of copies is 1 to {}; only those of a whole set may be unlimited", MAX_CELLS)]
    Copies,
    /// Forms of this size are not enumerated; the limit is given.
    #[error("the size must be 1 to {0} cells")]
    FormSize(usize),
    /// This line of a drawing has another problem.
    #[error("line {0}: {1}")]
    Drawing(usize, DrawingProblem),
    /// No cell of the region has this label.
    #[error("no cell has the label {0:?}")]
    Label(String),
    /// A diagram of placed pieces has other columns, rows and layers than the region.
    #[error("the diagram is {} and the region is {}; draw all of it, with . for an empty cell", sides(.card), sides(.region))]
    CardSize {
        /// The diagram's.
        card: [usize; 3],
        /// The region's.
        region: [usize; 3],
    },
    /// A part of such a diagram cannot be put down.
    #[error(transparent)]
    Card(Flaw),
}

fn sides([columns, rows, layers]: &[usize; 3]) -> String {
    if *layers == 1 { format!("{rows}x{columns}") } else { format!("{layers}x{rows}x{columns}") }
}

/// Why a diagram is not a packing.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Its cells are not the region's, however it is turned.
    #[error("the diagram does not have the shape of the region")]
    Outline,
    /// The part with this symbol, at this cell, is no piece.
    #[error("the part {0} at {place} has the shape of no piece", place = place(.1))]
    Stranger(char, Point),
    /// The part with this symbol, at this cell, is one too many of its shape.
    #[error("the part {0} at {place} is one too many of its shape", place = place(.1))]
    Surplus(char, Point),
    /// A piece with this letter is not in it.
    #[error("the piece {0} is missing")]
    Missing(char),
    /// The part with this symbol, at this cell, does not lie on the cells to cover.
    #[error("the part {0} at {place} lies outside the region, or on an open cell", place = place(.1))]
    Outside(char, Point),
}

fn place([column, row, layer]: &Point) -> String {
    format!("row {}, column {} of layer {}", row + 1, column + 1, layer + 1)
}
