//! What a pasted shape means: a board, and the cells that a setup is to fill on it.

use std::collections::BTreeSet;

use tetris_engine::Board;
use tetris_geometry::{Block, Cell, Grid, Piece};
use tetris_notation::lines::fumens;
use tetris_notation::{ShapeFile, parse_shape};
use tetris_solver::Shape;
use thiserror::Error;

use super::board::{BoardError, BoardRequest, Given, lowest_rows, without_full_rows};
use super::finder_options::FinderOptions;
use crate::{Context, Notice};

/// The most rows that a shape's cells may reach.
const MAX_ROWS: u32 = 128;

/// The colours that mark the cells of a shape in a diagram. Any other colour is a block.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    pub(crate) fill: &'a [Piece],
    pub(crate) margin: &'a [Piece],
    pub(crate) free: &'a [Piece],
}

/// Why there is no shape.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum TargetError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(
        "a fumen has only colours; name those to fill with --fill, and the margin's with --margin"
    )]
    NoMarks,
    #[error("the shape has no cell to fill; mark those with *, or name their colour with --fill")]
    NothingToFill,
    #[error(
        "the limit for a shape is {} cells that must or may be filled, in {MAX_ROWS} rows",
        Shape::MAX_CELLS
    )]
    TooLarge,
}

/// A shape to build.
#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) board: Board,
    pub(crate) shape: Shape,
}

impl Target {
    /// Without a colour to fill, the text has the symbols of a shape.
    pub(crate) fn read(
        picture: BoardRequest<'_>,
        marks: Marks<'_>,
        forbids_holes: bool,
        context: &Context<'_>,
    ) -> Result<Self, TargetError> {
        let drawn = if marks.fill.is_empty() {
            in_symbols(picture)?
        } else {
            in_colours(picture, marks, context)?
        };
        let height = drawn.height.unwrap_or(u32::MAX);
        let grid = lowest_rows(&drawn.board, height);
        if drawn.board.height() > height || drawn.fill.iter().any(|cell| cell.row >= height) {
            context.tell(Notice::BlocksAboveHeight(height));
        }
        let full_rows = Vec::from_iter(grid.full_rows());
        let on_board = |cells: &[Cell]| {
            let lowered = |cell: &Cell| {
                Cell::new(
                    cell.column,
                    cell.row - full_rows.partition_point(|&row| row < cell.row) as u32,
                )
            };
            BTreeSet::from_iter(cells.iter().filter(|cell| cell.row < height).map(lowered))
        };
        let mut shape = Shape::default();
        shape.fill = on_board(&drawn.fill);
        shape.margin = &on_board(&drawn.margin) | &on_board(&drawn.free);
        shape.allowed_holes = forbids_holes.then(|| on_board(&drawn.free));

        let board = without_full_rows(&grid, Notice::FullRowsRemoved, context)?;
        let cells = || shape.fill.iter().chain(&shape.margin);
        let rows = cells().map(|cell| cell.row + 1).fold(board.height(), u32::max);
        if shape.fill.is_empty() {
            Err(TargetError::NothingToFill)
        } else if cells().count() > Shape::MAX_CELLS || rows > MAX_ROWS {
            Err(TargetError::TooLarge)
        } else {
            Ok(Self { board, shape })
        }
    }

    /// The mirror image, unless that is the same.
    pub(crate) fn mirrored(&self) -> Option<Self> {
        let last_column = self.board.width().get() - 1;
        let across = |cells: &BTreeSet<Cell>| {
            cells.iter().map(|cell| Cell::new(last_column - cell.column, cell.row)).collect()
        };
        let mut shape = Shape::default();
        shape.fill = across(&self.shape.fill);
        shape.margin = across(&self.shape.margin);
        shape.allowed_holes = self.shape.allowed_holes.as_ref().map(across);
        let board = mirrored(&self.board);
        (board.is_some() || shape != self.shape)
            .then(|| Self { board: board.unwrap_or_else(|| self.board.clone()), shape })
    }
}

/// The mirror image of a board, unless that is the same.
pub(crate) fn mirrored(board: &Board) -> Option<Board> {
    let grid = board.to_grid();
    let image = grid.mirrored();
    Board::from_grid(&image).ok().filter(|_| !image.same_cells(&grid))
}

fn in_symbols(picture: BoardRequest<'_>) -> Result<ShapeFile, TargetError> {
    let text = picture.text.unwrap_or_default();
    if !fumens(text).is_empty() {
        return Err(TargetError::NoMarks);
    }
    if picture.page.is_some() {
        return Err(BoardError::PageWithoutFumen.into());
    }
    let drawn = parse_shape(text).map_err(BoardError::from)?;
    picture.check_width(&drawn.board)?;
    Ok(drawn)
}

fn in_colours(
    picture: BoardRequest<'_>,
    marks: Marks<'_>,
    context: &Context<'_>,
) -> Result<ShapeFile, BoardError> {
    let Given { grid, options: FinderOptions { height, left_out, .. } } = picture.read()?;
    if !left_out.is_empty() {
        context.tell(Notice::OptionsLeftOut(left_out));
    }
    let mut drawn = ShapeFile::default();
    drawn.board = Grid::new(grid.width());
    drawn.height = height;
    for (cell, block) in grid.blocks() {
        match block {
            Block::Piece(colour) if marks.free.contains(&colour) => drawn.free.push(cell),
            Block::Piece(colour) if marks.fill.contains(&colour) => drawn.fill.push(cell),
            Block::Piece(colour) if marks.margin.contains(&colour) => drawn.margin.push(cell),
            _ => drawn.board.set(cell, Some(block)),
        }
    }
    Ok(drawn)
}
