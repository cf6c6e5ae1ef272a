//! Boards as rows of text.

mod cells;
mod rows;

use tetris_geometry::{Cell, Grid, Width};
use thiserror::Error;

use self::cells::cells;
use self::rows::Rows;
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
        "{0:?} is not a cell: write . or _ for an empty one, and #, X or a piece's letter for a filled one"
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
}

type Error = ParseError<BoardProblem>;

/// A board, and what its text says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardFile {
    /// The board, with any full rows. It is `None` if the text shows an empty field of no given width.
    pub grid: Option<Grid>,
    /// The number on the first line of a solution-finder file: the rows to clear, full ones included.
    pub height: Option<u32>,
}

/// Reads a board: rows from the top, on lines of their own or joined by `/`.
///
/// It also reads the framed picture and the JSON that `tetris show` prints, a JSON list of rows,
/// and a solution-finder field file. Full rows are kept.
///
/// # Errors
/// If a cell is unknown or the rows differ in width.
pub fn parse_board(text: &str) -> Result<Grid, Error> {
    Ok(parse_board_file(text)?.grid.unwrap_or_default())
}

/// [`parse_board`], with the height line.
///
/// ```
/// let file = tetris_notation::parse_board_file("4 # lines\nXXXXXX____")?;
/// assert_eq!((file.height, file.grid.unwrap().height()), (Some(4), 1));
/// # Ok::<(), tetris_notation::ParseError<tetris_notation::BoardProblem>>(())
/// ```
///
/// # Errors
/// As there.
pub fn parse_board_file(text: &str) -> Result<BoardFile, Error> {
    let Rows { rows, height, may_be_none } = rows::find(text)?;
    let grid = match rows.first() {
        Some(first) => Some(read_grid(text, first, &rows)?),
        None if may_be_none => None,
        None => return Err(Error::at(text, &text[..0], BoardProblem::NoRows)),
    };
    Ok(BoardFile { grid, height })
}

fn read_grid(text: &str, first: &str, rows: &[&str]) -> Result<Grid, Error> {
    let expected = cells(text, first)?.len();
    let too_wide = |_| Error::at(text, first, BoardProblem::TooWide(expected));
    let mut grid = Grid::new(Width::new(expected).map_err(too_wide)?);
    for (index, row) in rows.iter().enumerate() {
        let blocks = cells(text, row)?;
        if blocks.len() != expected {
            let problem = BoardProblem::Ragged { row: index + 1, found: blocks.len(), expected };
            return Err(Error::at(text, row, problem));
        }
        for (block, column) in blocks.into_iter().zip(0..).filter(|(block, _)| block.is_some()) {
            grid.set(Cell::new(column, (rows.len() - 1 - index) as u32), block);
        }
    }
    Ok(grid)
}
