//! The rules on a plain grid of cells, written for clarity and not for speed.

use std::collections::BTreeSet;

use tetris_geometry::{Block, Cell, Grid, Move, Piece, Width};

use crate::srs::{self, Point};

/// A picture from rows joined by `/`, top first. Panics if the width is out of range.
pub fn grid(rows: &str) -> Grid {
    let width = rows.split('/').next().map_or(0, str::len);
    let mut grid = Grid::new(Width::new(width).expect("a valid width"));
    for (text, row) in rows.rsplit('/').zip(0..) {
        for (symbol, column) in text.chars().zip(0..).filter(|(symbol, _)| *symbol != '.') {
            let block = Piece::from_letter(symbol).map_or(Block::Grey, Block::Piece);
            grid.set(Cell::new(column, row), Some(block));
        }
    }
    grid
}

/// A board as a list of rows, where a piece is lowered one row at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plain {
    width: Width,
    rows: Vec<Vec<Option<Block>>>,
}

impl Plain {
    /// The blocks of `grid`, less its full rows.
    pub fn new(grid: &Grid) -> Self {
        let mut plain = Self { width: grid.width(), rows: grid.rows().map(Vec::from).collect() };
        plain.clear();
        plain
    }

    /// The number of rows up to the highest block.
    pub fn height(&self) -> u32 {
        self.rows.len() as u32
    }

    /// A picture of the board.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(self.width);
        for (blocks, row) in self.rows.iter().zip(0..) {
            for (&block, column) in blocks.iter().zip(0..).filter(|(block, _)| block.is_some()) {
                grid.set(Cell::new(column, row), block);
            }
        }
        grid
    }

    pub(crate) fn width(&self) -> i32 {
        self.width.get().into()
    }

    pub(crate) fn fits(&self, cells: [Point; 4]) -> bool {
        cells.into_iter().all(|(x, y)| {
            (0..self.width()).contains(&x)
                && y >= 0
                && self.rows.get(y as usize).is_none_or(|row| row[x as usize].is_none())
        })
    }

    fn cells(mv: Move, row: i32) -> [Point; 4] {
        let (left, bottom) = srs::corner(srs::cells(mv.piece, srs::facing(mv.turns), (0, 0)));
        srs::cells(mv.piece, srs::facing(mv.turns), (i32::from(mv.column) - left, row - bottom))
    }

    /// The row that a hard drop lands on, if the piece lies between the walls.
    pub fn drop_row(&self, mv: Move) -> Option<u32> {
        let rows = (0..=self.height()).rev();
        rows.take_while(|&row| self.fits(Self::cells(mv, row as i32))).last()
    }

    /// Every hard drop, with its row.
    pub fn drops(&self, piece: Piece) -> BTreeSet<Move> {
        let moves = Move::drops(piece, self.width);
        moves.filter_map(|mv| Some(mv.at_row(self.drop_row(mv)?))).collect()
    }

    /// Puts a piece on `row` with no checks, and returns the rows that it cleared.
    pub fn put(&mut self, mv: Move, row: u32) -> Vec<u32> {
        for (x, y) in Self::cells(mv, row as i32) {
            while self.rows.len() <= y as usize {
                self.rows.push(vec![None; self.width.columns()]);
            }
            self.rows[y as usize][x as usize] = Some(Block::Piece(mv.piece));
        }
        self.clear()
    }

    fn clear(&mut self) -> Vec<u32> {
        let full = (0..self.height()).filter(|&row| !self.rows[row as usize].contains(&None));
        let full = full.collect();
        self.rows.retain(|row| row.contains(&None));
        while self.rows.pop_if(|row| row.iter().all(Option::is_none)).is_some() {}
        full
    }

    /// The empty cells right under a piece dropped on `row`.
    pub(crate) fn gaps_under(&self, mv: Move, row: u32) -> usize {
        let cells = Self::cells(mv, row as i32);
        let under = cells.into_iter().map(|(x, y)| (x, y - 1));
        under.filter(|cell| !cells.contains(cell) && self.fits([*cell; 4])).count()
    }
}
