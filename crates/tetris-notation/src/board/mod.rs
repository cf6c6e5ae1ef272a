//! Boards as rows of text.

mod cells;
mod json;
mod problem;
mod rows;
mod shape;
mod stray;

use tetris_geometry::{Block, Cell, Grid, Width};

use self::cells::cells;
pub use self::problem::BoardProblem;
use self::problem::Error;
use self::rows::Rows;
pub use self::shape::{ShapeFile, parse_shape};
pub(crate) use self::stray::{is_rows, shows_board};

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
    let Rows { rows, height, may_be_none, is_json } = rows::find(text)?;
    let cells = if is_json { cells_in_json } else { cells };
    let grid = match rows.first() {
        Some(_) => Some(read_grid(text, &rows, cells)?),
        None if may_be_none => None,
        None => return Err(Error::at(text, &text[..0], BoardProblem::NoRows)),
    };
    Ok(BoardFile { grid, height })
}

type Blocks = Result<Vec<Option<Block>>, Error>;

/// The cells of a row that is a JSON string, which may have escapes.
fn cells_in_json(text: &str, written: &str) -> Blocks {
    let fault = |problem| Error::at(text, written, problem);
    let (_, row) = json::string(written).ok_or_else(|| fault(BoardProblem::NoRows))?;
    cells(&row, &row).map_err(|error| fault(error.problem))
}

fn read_grid(text: &str, rows: &[&str], cells: fn(&str, &str) -> Blocks) -> Result<Grid, Error> {
    let mut grid = Grid::new(width_of(text, rows, cells)?);
    each_cell(text, rows, cells, &mut |cell, block| {
        if block.is_some() {
            grid.set(cell, block);
        }
    })?;
    Ok(grid)
}

/// Reads a row of `text`.
type RowReader<T> = fn(&str, &str) -> Result<Vec<T>, Error>;

/// The width of the first of some rows. There must be one.
fn width_of<T>(text: &str, rows: &[&str], cells: RowReader<T>) -> Result<Width, Error> {
    let columns = cells(text, rows[0])?.len();
    Width::new(columns).map_err(|_| Error::at(text, rows[0], BoardProblem::TooWide(columns)))
}

/// Visits the cells of some rows, which are given from the top and must be equally wide.
fn each_cell<T>(
    text: &str,
    rows: &[&str],
    cells: RowReader<T>,
    visit: &mut dyn FnMut(Cell, T),
) -> Result<(), Error> {
    let expected = width_of(text, rows, cells)?.columns();
    for (index, row) in rows.iter().enumerate() {
        let symbols = cells(text, row)?;
        if symbols.len() != expected {
            let problem = BoardProblem::Ragged { row: index + 1, found: symbols.len(), expected };
            return Err(Error::at(text, row, problem));
        }
        for (symbol, column) in symbols.into_iter().zip(0..) {
            visit(Cell::new(column, (rows.len() - 1 - index) as u32), symbol);
        }
    }
    Ok(())
}
