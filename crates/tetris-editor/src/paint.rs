//! Drawing on a board with the pointer, as an edit of its text.

use serde::{Deserialize, Serialize};
use tetris_geometry::{Block, Cell, Grid, Piece, Width};
use tetris_notation::lines::{every_line, fumens};

use crate::error::PageError;
use crate::fault::{Fault, Field, board_in};
use tetris_api::for_editor::Given;
use tetris_api::for_editor::board_text;

/// The rows that can be drawn on.
pub(crate) const MAX_ROWS: u32 = 24;

/// The cells that one drag passed over.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Stroke {
    pub(crate) board: String,
    cells: Vec<Cell>,
    fills: bool,
    /// The colour to paint in. Grey leaves the colours that are there.
    #[serde(default)]
    brush: Option<Piece>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Painted {
    board: String,
}

impl Stroke {
    pub(crate) fn apply(&self) -> Result<Painted, PageError> {
        let given = read(&self.board)?;
        let height = given.height();
        let mut grid = given.grid;
        for &cell in self.cells.iter().filter(|cell| cell.row < MAX_ROWS) {
            let block = self.brush.map(Block::Piece).or(grid.get(cell)).unwrap_or(Block::Grey);
            grid.set(cell, self.fills.then_some(block));
        }
        Ok(redrawn(&self.board, &grid, height))
    }
}

/// The mirror image, in which L and J swap, and S and Z.
pub(crate) fn mirrored(board: &str) -> Result<Painted, PageError> {
    let given = read(board)?;
    let flipped = given.grid.mirrored();
    let mut image = flipped.clone();
    for (cell, block) in flipped.blocks() {
        image.set(cell, Some(block.mirrored()));
    }
    Ok(redrawn(board, &image, given.height()))
}

/// The text of a new grid, with the comments of the old text.
fn redrawn(old: &str, grid: &Grid, height: Option<u32>) -> Painted {
    let drawing = draw(grid, height);
    // A comment that has lost its context could read as a row, so the result is read back.
    let with_comments = comments_of(old) + &drawing;
    let reads_back = read(&with_comments).is_ok_and(|given| given.grid.same_cells(grid));
    if reads_back || with_comments == drawing {
        return Painted { board: with_comments };
    }
    let with_a_row = format!("{with_comments}{grid}");
    let board = if drawing.is_empty() && read(&with_a_row).is_ok() { with_a_row } else { drawing };
    Painted { board }
}

fn read(text: &str) -> Result<Given, Fault> {
    board_in(text).read().map_err(|error| Fault::in_board(Field::Board, text, &error))
}

/// A height line makes it a solution-finder file, which has its own symbols.
fn draw(grid: &Grid, height: Option<u32>) -> String {
    let rows = board_text(grid);
    match height {
        Some(height) if grid.width() == Width::STANDARD => {
            format!("{height}\n{}", rows.replace('#', "X").replace('.', "_"))
        }
        // In those symbols, a row of 20 cells would be two rows.
        Some(height) => format!("{height}\n{rows}"),
        None => rows,
    }
}

/// The lines of comment, and a fumen turned into one.
fn comments_of(text: &str) -> String {
    let mut comments = String::new();
    for line in every_line(text).map(|line| line.trimmed()) {
        let has_words = line.contains(|c: char| c.is_alphabetic() && !c.is_ascii_uppercase());
        if line.starts_with('#') && has_words {
            comments += &format!("{line}\n");
        }
    }
    for fumen in fumens(text) {
        comments += &format!("# {fumen}\n");
    }
    comments
}
