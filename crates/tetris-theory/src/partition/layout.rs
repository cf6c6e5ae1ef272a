//! What the two puzzles have in common.

use tetris_geometry::{Block, Cell, Grid, Move, Width};
use tetris_notation::Queue;

/// How a puzzle is laid out: buckets side by side, and after them a well.
pub(super) struct Layout {
    /// The columns of a bucket, with its wall.
    pub(super) bucket_columns: u16,
    /// The columns after the last bucket. The last of them is the well.
    pub(super) last_columns: u16,
    /// The rows of the board, for the sum T.
    pub(super) height: fn(target: u64) -> u64,
    /// Whether a cell of a bucket is filled at the start. Its column counts from the bucket's.
    pub(super) fills_bucket: fn(Cell) -> bool,
    /// The same for the last columns, of a board with so many rows.
    pub(super) fills_last: fn(Cell, height: u32) -> bool,
    /// The length of the queue, for so many buckets and the sum T.
    pub(super) pieces: fn(buckets: u64, target: u64) -> u64,
    /// The moves of an item, in a bucket that holds these items already.
    pub(super) item: fn(item: usize, earlier: &[usize]) -> Vec<Move>,
    /// The move that fills a bucket to its brim.
    pub(super) lid: Move,
    /// The moves in the last columns that clear every row, for the sum T.
    pub(super) finish: fn(target: usize) -> Vec<Move>,
}

impl Layout {
    /// The board's width, if neither it nor the queue passes its limit.
    pub(super) fn width(&self, buckets: usize, target: u64) -> Option<Width> {
        let columns = usize::from(self.bucket_columns) * buckets + usize::from(self.last_columns);
        let width = Width::new(columns).ok()?;
        let fits = (self.pieces)(buckets as u64, target) <= Queue::MAX_PIECES as u64;
        fits.then_some(width)
    }

    pub(super) fn board(&self, width: Width, height: u32) -> Grid {
        let first_of_last = width.get() - self.last_columns;
        let is_filled = |&Cell { column, row }: &Cell| match column.checked_sub(first_of_last) {
            Some(column) => (self.fills_last)(Cell::new(column, row), height),
            None => (self.fills_bucket)(Cell::new(column % self.bucket_columns, row)),
        };
        let cells_of = |row| (0..width.get()).map(move |column| Cell::new(column, row));
        let mut grid = Grid::new(width);
        for cell in (0..height).flat_map(cells_of).filter(is_filled) {
            grid.set(cell, Some(Block::Grey));
        }
        grid
    }
}
