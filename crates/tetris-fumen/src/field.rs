//! A field as the codes that fumen gives its cells.

use tetris_geometry::{Block, Cell, Grid, Width};

use crate::Page;
use crate::action::Placed;
use crate::codes::{COLUMNS, ROWS, block_of, code_of};

/// Cell codes by row: the garbage row, and then the field from its floor up.
#[derive(Clone, Default)]
pub(crate) struct Field([[u8; COLUMNS]; ROWS + 1]);

impl Field {
    /// The field of a page whose blocks lie within it.
    pub(crate) fn of(page: &Page) -> Self {
        let mut field = Self::default();
        field.0[0] = page.garbage.map(|block| code_of(block) as u8);
        for (cell, block) in page.field.blocks() {
            field.0[cell.row as usize + 1][usize::from(cell.column)] = code_of(Some(block)) as u8;
        }
        field
    }

    /// The codes in reading order, which ends with the garbage row.
    pub(crate) fn codes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().rev().flatten().map(|&code| code.into())
    }

    /// The cell at `index` in reading order, in a field of `rows` rows.
    pub(crate) fn cell_mut(&mut self, rows: usize, index: usize) -> &mut u8 {
        &mut self.0[rows - index / COLUMNS][index % COLUMNS]
    }

    /// As in the editors, a cell beyond a wall wraps to the next row, and one off either end is lost.
    pub(crate) fn put(&mut self, placed: Placed) {
        let codes = self.0[1..].as_flattened_mut();
        for cell in placed.piece.shape(placed.turns).cells() {
            let row = placed.row + cell.row as isize;
            let index = row * COLUMNS as isize + placed.column + cell.column as isize;
            if let Some(code) = usize::try_from(index).ok().and_then(|index| codes.get_mut(index)) {
                *code = code_of(Some(Block::Piece(placed.piece))) as u8;
            }
        }
    }

    pub(crate) fn garbage(&self) -> [Option<Block>; COLUMNS] {
        self.0[0].map(block_of)
    }

    pub(crate) fn clear_full_rows(&mut self) {
        for row in (1..=ROWS).rev() {
            if !self.0[row].contains(&0) {
                self.0[row] = [0; COLUMNS];
                self.0[row..].rotate_left(1);
            }
        }
    }

    pub(crate) fn rise(&mut self) {
        self.0.rotate_right(1);
        self.0[0] = [0; COLUMNS];
    }

    pub(crate) fn mirror(&mut self) {
        for row in self.0[1..].iter_mut() {
            row.reverse();
        }
    }

    pub(crate) fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(Width::STANDARD);
        // From the top, so that the grid takes its memory once.
        for (row, codes) in self.0[1..].iter().enumerate().rev() {
            for (&code, column) in codes.iter().zip(0..).filter(|(code, _)| **code != 0) {
                grid.set(Cell::new(column, row as u32), block_of(code));
            }
        }
        grid
    }
}
