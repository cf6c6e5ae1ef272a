//! What a drawn shape means: a board, and the cells that a setup is to fill on it.

use std::collections::BTreeSet;

use tetris_engine::Board;
use tetris_geometry::{Cell, Width};
use tetris_notation::ShapeFile;
use tetris_solver::Shape;
use thiserror::Error;

/// The most rows that a shape's cells may reach.
const MAX_ROWS: u32 = 128;

/// Why a drawing is no shape to build.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetError {
    /// No cell must be filled.
    #[error("the shape has no cell to fill")]
    NothingToFill,
    /// It passes a limit.
    #[error(
        "the limit for a shape is {} cells that must or may be filled, in {MAX_ROWS} rows",
        Shape::MAX_CELLS
    )]
    TooLarge,
}

/// A shape to build, and the board to build it on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The board.
    pub board: Board,
    /// The shape.
    pub shape: Shape,
    /// The rows of the drawing that were full, and are left out of both.
    pub full_rows: usize,
}

impl Target {
    /// Whether some cell to fill lies on one that is neither a block nor to be filled. A piece must
    /// cover a cell to fill, so there may be none to hold that one up.
    pub fn has_cell_in_the_air(&self) -> bool {
        let under = |cell: &Cell| Some(Cell::new(cell.column, cell.row.checked_sub(1)?));
        let is_firm = |cell: Cell| self.board.is_filled(cell) || self.shape.fill.contains(&cell);
        !self.shape.fill.iter().filter_map(under).all(is_firm)
    }

    /// What a drawing has under its height. It may forbid every hole but in its free cells.
    ///
    /// # Errors
    /// If there is nothing to fill, or too much.
    pub fn new(drawn: &ShapeFile, forbids_holes: bool) -> Result<Self, TargetError> {
        let height = drawn.height.unwrap_or(u32::MAX);
        let grid = drawn.board.lowest_rows(height);
        let full_rows = Vec::from_iter(grid.full_rows());
        let lowered = |cell: &Cell| {
            let full_below = full_rows.partition_point(|&row| row < cell.row);
            Cell::new(cell.column, cell.row - full_below as u32)
        };
        let on_board = |cells: &[Cell]| {
            BTreeSet::from_iter(cells.iter().filter(|cell| cell.row < height).map(lowered))
        };
        let mut shape = Shape::default();
        shape.fill = on_board(&drawn.fill);
        shape.margin = &on_board(&drawn.margin) | &on_board(&drawn.free);
        shape.allowed_holes = forbids_holes.then(|| on_board(&drawn.free));

        let board = Board::from_grid(&grid).or(Err(TargetError::TooLarge))?;
        let cells = || shape.fill.iter().chain(&shape.margin);
        let rows = cells().map(|cell| cell.row + 1).fold(board.height(), u32::max);
        if shape.fill.is_empty() {
            Err(TargetError::NothingToFill)
        } else if cells().count() > Shape::MAX_CELLS || rows > MAX_ROWS {
            Err(TargetError::TooLarge)
        } else {
            Ok(Self { board, shape, full_rows: full_rows.len() })
        }
    }
}

pub(crate) fn mirrored_shape(shape: &Shape, width: Width) -> Shape {
    // A cell that lies off the field stays there.
    let across = |cell: &Cell| Cell::new((width.get() - 1).wrapping_sub(cell.column), cell.row);
    let all_across = |cells: &BTreeSet<Cell>| cells.iter().map(across).collect();
    let mut image = Shape::default();
    image.fill = all_across(&shape.fill);
    image.margin = all_across(&shape.margin);
    image.allowed_holes = shape.allowed_holes.as_ref().map(all_across);
    image
}

/// The mirror image of a board, unless that is the same.
pub(crate) fn mirrored_board(board: &Board) -> Option<Board> {
    let grid = board.to_grid();
    let image = grid.mirrored();
    Board::from_grid(&image).ok().filter(|_| !image.same_cells(&grid))
}
