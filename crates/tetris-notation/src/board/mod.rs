//! Boards as rows of text.

mod blanks;
mod cells;
mod frame;
#[cfg(feature = "json")]
mod json;
mod problem;
mod rows;
mod shape;
mod stray;
mod values;

use tetris_geometry::{Cell, Grid, Width};

use self::blanks::Spacing;
use self::cells::{Blocks, cells};
pub use self::problem::BoardProblem;
use self::problem::Error;
use self::rows::{Rows, Spelling};
pub use self::shape::{ShapeFile, parse_shape};
pub(crate) use self::stray::{may_be_of_board, shows_board};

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
/// It also reads what programs print: a frame, spaces as gaps, rows or nested lists of numbers, a
/// list of rows, a solution-finder field file, and with the feature `json` the object of `tetris show`.
/// Full rows are kept.
///
/// # Errors
/// If a cell is unknown or the rows differ in width.
pub fn parse_board(text: &str) -> Result<Grid, Error> {
    Ok(parse_board_file(text, None)?.grid.unwrap_or_default())
}

/// [`parse_board`], with the height line. `width` settles where the walls are, if the rows do not.
///
/// ```
/// let file = tetris_notation::parse_board_file("4 # lines\nXXXXXX____", None)?;
/// assert_eq!((file.height, file.grid.unwrap().height()), (Some(4), 1));
/// # Ok::<(), tetris_notation::ParseError<tetris_notation::BoardProblem>>(())
/// ```
///
/// # Errors
/// As there.
pub fn parse_board_file(text: &str, width: Option<Width>) -> Result<BoardFile, Error> {
    let Rows { rows, height, may_be_none, spelling } = rows::find(text)?;
    if rows.is_empty() && may_be_none {
        return Ok(BoardFile { grid: None, height });
    } else if rows.is_empty() {
        return Err(Error::at(text, &text[..0], BoardProblem::NoRows));
    }
    let grid = match spelling {
        Spelling::Symbols => read_grid(text, &rows, &cells)?,
        Spelling::Spaces { has_walls } => {
            let spacing = Spacing::of(text, &rows, has_walls, width)?;
            read_grid(text, &rows, &|text, row| spacing.cells(text, row))?
        }
        Spelling::Values => {
            let leaves_gaps_blank = values::leaves_gaps_blank(&rows);
            let grid =
                read_grid(text, &rows, &|text, row| values::cells(text, row, leaves_gaps_blank))?;
            values::check(text, &rows, &grid, width)?;
            grid
        }
        #[cfg(feature = "json")]
        Spelling::Json => read_grid(text, &rows, &cells_in_json)?,
    };
    Ok(BoardFile { grid: Some(grid), height })
}

/// The cells of a row that is a JSON string, which may have escapes, or a list.
#[cfg(feature = "json")]
fn cells_in_json(text: &str, written: &str) -> Blocks {
    if let Some(list) = values::lists(written).next().filter(|_| written.starts_with('[')) {
        return values::cells(text, list, true);
    }
    let fault = |problem| Error::at(text, written, problem);
    let row = json::string(written).ok_or_else(|| fault(BoardProblem::NoRows))?;
    let blocks = match values::numbers(&row) {
        Some(_) => values::cells(&row, &row, false),
        None if blanks::draws_gaps(&[&row]) => cells(&row, &row),
        None => {
            let dotted = row.replace(' ', ".");
            cells(&dotted, &dotted)
        }
    };
    blocks.map_err(|error| fault(error.problem))
}

fn read_grid(
    text: &str,
    rows: &[&str],
    cells: &dyn Fn(&str, &str) -> Blocks,
) -> Result<Grid, Error> {
    let mut grid = Grid::new(width_of(text, rows, cells)?);
    each_cell(text, rows, cells, &mut |cell, block| {
        if block.is_some() {
            grid.set(cell, block);
        }
    })?;
    Ok(grid)
}

/// Reads a row of `text`.
type RowReader<'r, T> = &'r dyn Fn(&str, &str) -> Result<Vec<T>, Error>;

/// The width of the first of some rows. There must be one.
fn width_of<T>(text: &str, rows: &[&str], cells: RowReader<'_, T>) -> Result<Width, Error> {
    let columns = cells(text, rows[0])?.len();
    Width::new(columns).map_err(|_| Error::at(text, rows[0], BoardProblem::TooWide(columns)))
}

/// Visits the cells of some rows, which are given from the top and must be equally wide.
fn each_cell<T>(
    text: &str,
    rows: &[&str],
    cells: RowReader<'_, T>,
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
