//! The field of any width and height.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use tetris_geometry::{Cell, Grid, Move, Piece, TSpin, Width};

use crate::falling::Terrain;
use crate::stack::{Locked, Stack};
use crate::{Landing, MoveError, Refusal, ScoreTable, Steering, way_out};

/// A field with no ceiling. It never holds a full row.
///
/// Boards are equal if they have the same width and fill the same cells, whatever the colours.
///
/// ```
/// use tetris_engine::Board;
///
/// let mut board = Board::default();
/// board.play("I00".parse()?)?;
/// board.play("I04".parse()?)?;
/// assert_eq!(board.play("O08".parse()?)?.lines(), 1);
/// assert_eq!(board.to_grid().to_string(), "........OO");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) stack: Stack,
    pub(crate) max_height: u32,
}

impl Board {
    /// An empty board that remembers which piece filled each cell.
    pub fn new(width: Width) -> Self {
        Self { stack: Stack::new(width, true), max_height: height_limit(width) }
    }

    /// A board with the blocks of `grid`, less its full rows. Cells may float.
    ///
    /// # Errors
    /// If the grid passes [`Board::max_height`], or memory runs out.
    pub fn from_grid(grid: &Grid) -> Result<Self, Refusal> {
        let mut board = Self::new(grid.width());
        board.reserve(grid.height())?;
        let kept = grid.rows().filter(|blocks| blocks.contains(&None));
        for (row, blocks) in kept.enumerate() {
            for (column, block) in blocks.iter().enumerate() {
                if let Some(block) = *block {
                    board.stack.fill(row, row as u32, column, block);
                }
            }
        }
        Ok(board)
    }

    /// Turns every block grey from now on, which saves a byte a cell.
    pub fn without_colours(mut self) -> Self {
        self.stack.forget_colours();
        self
    }

    /// The number of columns.
    pub fn width(&self) -> Width {
        self.stack.width()
    }

    /// The number of rows up to the highest block.
    pub fn height(&self) -> u32 {
        self.stack.height()
    }

    /// For each column, the number of rows up to its highest block.
    pub fn heights(&self) -> Vec<u32> {
        self.stack.heights().collect()
    }

    /// The tallest stack allowed: 2^28 rows, or 2^33 cells on a field wider than 32.
    pub fn max_height(&self) -> u32 {
        self.max_height
    }

    /// Whether no cell is filled.
    pub fn is_empty(&self) -> bool {
        self.height() == 0
    }

    /// Whether `cell` holds a block.
    pub fn is_filled(&self, cell: Cell) -> bool {
        self.stack.is_filled(cell)
    }

    /// A picture of the board.
    pub fn to_grid(&self) -> Grid {
        self.rows_to_grid(0..self.height())
    }

    /// A picture of some rows. Its row 0 is `rows.start`.
    pub fn rows_to_grid(&self, rows: Range<u32>) -> Grid {
        let mut grid = Grid::new(self.width());
        for (row, slot) in self.stack.slots(rows.start..rows.end.min(self.height())) {
            for column in 0..self.width().get() {
                if let Some(block) = self.stack.block(slot, column.into()) {
                    grid.set(Cell::new(column, row - rows.start), Some(block));
                }
            }
        }
        grid
    }

    /// Every legal hard drop of `piece`, each shape once.
    pub fn drops(&self, piece: Piece) -> impl Iterator<Item = Move> + use<> {
        Move::drops(piece, self.width())
    }

    /// The row on which a hard drop of the piece would put the bottom of its bounding box.
    ///
    /// # Errors
    /// If the piece crosses the right wall.
    #[inline]
    pub fn drop_row(&self, mv: Move) -> Result<u32, MoveError> {
        self.stack.drop_row(mv).ok_or(MoveError { mv, refusal: Refusal::OutOfField(self.width()) })
    }

    /// [`Board::play_with`] under SRS.
    ///
    /// # Errors
    /// As there.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<Landing, MoveError> {
        static SRS: Steering = Steering::SRS;
        self.play_with(mv, &SRS)
    }

    /// Plays a move and removes the rows that it completes. `steering` says how a move with a row
    /// may get there.
    ///
    /// ```
    /// use tetris_engine::{Board, Steering};
    ///
    /// let mut board = Board::default();
    /// board.play("T00".parse()?)?;
    /// let under_the_t = "I02@0".parse()?;
    /// assert!(board.play_with(under_the_t, &Steering::HARD).is_err());
    /// assert!(board.play_with(under_the_t, &Steering::TETRIO).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the move is illegal or passes a limit. The board is then unchanged.
    #[inline]
    pub fn play_with(&mut self, mv: Move, steering: &Steering) -> Result<Landing, MoveError> {
        match self.stack.drop_one(mv, self.max_height) {
            Some(Locked { row, cleared }) => Ok(Landing { mv, row, cleared, spin: TSpin::None }),
            None => self.play_any(mv, steering),
        }
    }

    /// The best spin for which `table` gives points, if the piece of `landing` is played on this board.
    pub fn scored_spin(&self, landing: &Landing, steering: &Steering, table: ScoreTable) -> TSpin {
        let spin = way_out::scored_spin(&self.stack, landing.mv, landing.row, steering, table);
        spin.unwrap_or(TSpin::None)
    }

    #[inline(never)]
    fn play_any(&mut self, mv: Move, steering: &Steering) -> Result<Landing, MoveError> {
        let refused = |refusal| MoveError { mv, refusal };
        let drop_row = self.drop_row(mv)?;
        let mut landing =
            Landing { mv: mv.dropped(), row: drop_row, cleared: 0, spin: TSpin::None };
        if let Some(row) = mv.row.filter(|&row| row != drop_row) {
            let spin = way_out::check(&self.stack, mv, row, steering).map_err(refused)?;
            landing = Landing { mv, row, cleared: 0, spin };
        }
        self.reserve(landing.row + mv.shape().height()).map_err(refused)?;
        landing.cleared = self.stack.lock(mv, landing.row).cleared;
        Ok(landing)
    }

    #[inline]
    pub(crate) fn reserve(&mut self, rows: u32) -> Result<(), Refusal> {
        if rows > self.max_height {
            return Err(Refusal::TooTall(self.max_height));
        }
        self.stack.reserve(rows).map_err(|_| Refusal::OutOfMemory)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new(Width::STANDARD)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.stack.has_same_cells(&other.stack)
    }
}

impl Eq for Board {}

/// As with `==`, colours do not count.
impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.width().get().hash(state);
        for row in 0..self.height() {
            let columns = 0..self.width().get();
            columns.for_each(|column| self.is_filled(Cell::new(column, row)).hash(state));
        }
    }
}

fn height_limit(width: Width) -> u32 {
    ((1 << 33) / u64::from(width.get())).min(1 << 28) as u32
}

#[cfg(test)]
mod tests {
    use tetris_geometry::Turns;

    use super::*;
    use crate::Tally;

    #[test]
    fn the_height_limit_refuses_cleanly() {
        assert_eq!(Board::default().max_height(), 1 << 28);
        assert_eq!(Board::new(Width::MAX).max_height(), 1 << 23);
        let mut board = Board { max_height: 40, ..Board::default() };
        let upright = Move::new(Piece::I, Turns::One, 0);

        let mut tally = Tally::new(board.clone());
        let error = tally.play_all(&mut std::iter::repeat_n(upright, 99)).unwrap_err();
        assert_eq!(error.refusal, Refusal::TooTall(40));
        assert_eq!((tally.score().moves, tally.score().height), (10, 40));

        assert_eq!((0..99).filter(|_| board.play(upright).is_ok()).count(), 10);
        assert_eq!(board.height(), 40);
        assert_eq!(board.reserve(40), Ok(()));
    }
}
