//! Cells, blocks, and pictures made of them.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::{Piece, Width};

/// A place in the field. Rows count from 0 at the floor, and columns from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Columns to its left.
    pub column: u16,
    /// Rows below it.
    pub row: u32,
}

impl Cell {
    /// The cell at `column` and `row`.
    pub const fn new(column: u16, row: u32) -> Self {
        Self { column, row }
    }
}

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    /// Part of a piece.
    Piece(Piece),
    /// A block of no known piece.
    Grey,
}

impl Block {
    /// Its colour in a mirror, where L and J swap, and S and Z.
    pub const fn mirrored(self) -> Self {
        match self {
            Self::Piece(piece) => Self::Piece(piece.mirrored()),
            Self::Grey => Self::Grey,
        }
    }

    /// The piece's letter, `#` for grey, or `.` for an empty cell.
    pub const fn symbol(block: Option<Self>) -> char {
        match block {
            Some(Self::Piece(piece)) => piece.letter(),
            Some(Self::Grey) => '#',
            None => '.',
        }
    }
}

/// A picture of a field. It follows no rules: rows may be full and cells may float.
///
/// It displays as its rows from the top, joined by `/`, or as one empty row if it has no blocks.
///
/// ```
/// use tetris_geometry::{Block, Cell, Grid, Piece, Width};
///
/// let mut grid = Grid::new(Width::new(4)?);
/// grid.set(Cell::new(0, 0), Some(Block::Grey));
/// grid.set(Cell::new(2, 1), Some(Block::Piece(Piece::T)));
/// assert_eq!(grid.to_string(), "..T./#...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    width: Width,
    /// Rows from the floor. The last one is never empty, so equal pictures compare equal.
    cells: Vec<Option<Block>>,
}

impl Grid {
    /// An empty picture.
    pub const fn new(width: Width) -> Self {
        Self { width, cells: Vec::new() }
    }

    /// The number of columns.
    pub const fn width(&self) -> Width {
        self.width
    }

    /// The number of rows up to the highest block.
    pub fn height(&self) -> u32 {
        (self.cells.len() / self.width.columns()) as u32
    }

    /// The block in `cell`. Cells outside the picture are empty.
    pub fn get(&self, cell: Cell) -> Option<Block> {
        self.cells.get(self.index(cell)?).copied().flatten()
    }

    /// Fills or empties `cell`. A cell beyond the right wall is ignored.
    pub fn set(&mut self, cell: Cell, block: Option<Block>) {
        let Some(index) = self.index(cell) else { return };
        let width = self.width.columns();
        if index >= self.cells.len() {
            if block.is_none() {
                return;
            }
            self.cells.resize((cell.row as usize + 1) * width, None);
        }
        self.cells[index] = block;
        if block.is_none() {
            let used = self.cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            self.cells.truncate(used.next_multiple_of(width));
        }
    }

    /// The rows, from the floor up.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Option<Block>]> + ExactSizeIterator {
        self.cells.chunks_exact(self.width.columns())
    }

    /// The filled cells, by row from the floor and then by column.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, Block)> {
        self.rows().zip(0..).flat_map(|(blocks, row)| {
            let cells = blocks.iter().zip(0..);
            cells.filter_map(move |(&block, column)| Some((Cell::new(column, row), block?)))
        })
    }

    /// The rows that have no gap, from the floor up.
    pub fn full_rows(&self) -> impl Iterator<Item = u32> {
        let rows = self.rows().zip(0..);
        rows.filter(|(blocks, _)| blocks.iter().all(Option::is_some)).map(|(_, row)| row)
    }

    /// The picture with left and right swapped. Each block keeps its colour.
    pub fn mirrored(&self) -> Self {
        let mut image = Self::new(self.width());
        for (cell, block) in self.blocks() {
            image.set(Cell::new(self.width().get() - 1 - cell.column, cell.row), Some(block));
        }
        image
    }

    /// The grid without what lies above so many rows.
    pub fn lowest_rows(&self, rows: u32) -> Self {
        let mut lowest = Self::new(self.width());
        for (cell, block) in self.blocks().filter(|(cell, _)| cell.row < rows) {
            lowest.set(cell, Some(block));
        }
        lowest
    }

    /// Whether both pictures fill the same cells, whatever the colours.
    pub fn same_cells(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|grid| grid.cells.iter().map(Option::is_some));
        self.width == other.width && own.eq(others)
    }

    /// The rows as [`Block::symbol`]s, top first.
    pub fn text_rows(&self) -> impl Iterator<Item = String> {
        self.rows().rev().map(|row| row.iter().copied().map(Block::symbol).collect())
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let start = (cell.row as usize).checked_mul(self.width.columns())?;
        (cell.column < self.width.get()).then(|| start + usize::from(cell.column))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cells.is_empty() {
            return f.write_str(&".".repeat(self.width.columns()));
        }
        for (index, row) in self.text_rows().enumerate() {
            write!(f, "{}{row}", if index == 0 { "" } else { "/" })?;
        }
        Ok(())
    }
}
