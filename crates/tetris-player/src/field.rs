//! A small board with a ceiling, held as a word for each column.

use tetris_engine::BitBoard;
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Width};
use thiserror::Error;

pub(crate) const MAX_WIDTH: usize = 16;
const MIN_WIDTH: usize = 4;
const MAX_HEIGHT: u32 = 40;

/// A board on which a move must leave no cell above the top row, even before its rows clear.
///
/// ```
/// use tetris_player::Field;
///
/// let mut field = Field::new(4, 3)?;
/// assert_eq!(field.play("I00".parse()?).map(|landed| landed.lines), Some(1));
/// assert_eq!(field.play("I10".parse()?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// A bit for each block, from the floor up.
    columns: [u64; MAX_WIDTH],
    width: Width,
    height: u32,
}

/// Why there is no such field.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// It would have so many columns.
    #[error("the width is {0}, and must be {MIN_WIDTH} to {MAX_WIDTH}")]
    Width(usize),
    /// It would have so many rows.
    #[error("the height is {0}, and must be 1 to {MAX_HEIGHT}")]
    Height(u32),
    /// The blocks reach so many rows, which is more than it has.
    #[error("the blocks reach {0} rows, which is more than the height")]
    Overflow(u32),
}

/// What a move did. The default stands for no move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landed {
    /// The rows that it cleared.
    pub lines: u32,
    /// The piece's own cells in those rows.
    pub cleared_cells: u32,
    /// The middle of the piece's rows, before any cleared.
    pub middle: f64,
}

impl Landed {
    /// What a move on some other kind of board did, given the piece's cells and the rows that cleared.
    pub fn of(cells: [Cell; 4], cleared: impl Iterator<Item = u32>) -> Self {
        let mut rows = cells.map(|cell| cell.row);
        rows.sort_unstable();
        let mut landed =
            Self { middle: f64::midpoint(rows[0].into(), rows[3].into()), ..Self::default() };
        for full in cleared {
            landed.lines += 1;
            landed.cleared_cells += rows.iter().filter(|&&row| row == full).count() as u32;
        }
        landed
    }
}

/// The middle of so many rows, from `row` up.
#[inline(always)]
pub(crate) fn middle(row: u32, rows: u32) -> f64 {
    f64::from(2 * row + rows - 1) / 2.0
}

/// The number of rows up to a column's highest block.
#[inline(always)]
pub(crate) fn top(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// A bit for each of the lowest so many rows.
#[inline(always)]
pub(crate) fn below(row: u32) -> u64 {
    (1 << row) - 1
}

impl Field {
    /// The most rows that a field can have.
    pub const MAX_HEIGHT: u32 = MAX_HEIGHT;

    /// An empty field.
    ///
    /// # Errors
    /// Unless it is 4 to 16 wide, and 1 to 40 high.
    pub fn new(width: usize, height: u32) -> Result<Self, SizeError> {
        let allowed = Width::new(width).ok().filter(|_| (MIN_WIDTH..=MAX_WIDTH).contains(&width));
        let width = allowed.ok_or(SizeError::Width(width))?;
        if !(1..=MAX_HEIGHT).contains(&height) {
            return Err(SizeError::Height(height));
        }
        Ok(Self { columns: [0; MAX_WIDTH], width, height })
    }

    /// A field of this height with the blocks of `grid`, less its full rows.
    ///
    /// # Errors
    /// As [`Field::new`], or if a block lies above the top row.
    pub fn from_grid(grid: &Grid, height: u32) -> Result<Self, SizeError> {
        let mut field = Self::new(grid.width().columns(), height)?;
        if grid.height() > height {
            return Err(SizeError::Overflow(grid.height()));
        }
        for (cell, _) in grid.blocks() {
            field.columns[usize::from(cell.column)] |= 1 << cell.row;
        }
        field.remove(field.full_rows());
        Ok(field)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> Width {
        self.width
    }

    /// The number of rows, empty ones included.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> &[u64] {
        &self.columns[..self.width.columns()]
    }

    /// The filled cells, by column and then from the floor up.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = Cell> {
        self.columns().iter().zip(0..).flat_map(|(&blocks, column)| {
            let mut left = blocks;
            std::iter::from_fn(move || {
                let lowest = (left != 0).then(|| Cell::new(column, left.trailing_zeros()));
                left &= left.wrapping_sub(1);
                lowest
            })
        })
    }

    /// Puts a 1 for each block in some rows of zeros, of which the last is the floor. No branch
    /// depends on a cell, since no processor could guess it.
    pub fn mark(&self, rows: &mut [u8]) {
        let from_floor = rows.rchunks_exact_mut(self.width.columns());
        for (cells, row) in from_floor.zip(0..self.stack_height()) {
            for (cell, column) in cells.iter_mut().zip(self.columns()) {
                *cell = (column >> row & 1) as u8;
            }
        }
    }

    #[inline]
    fn stack_height(&self) -> u32 {
        top(self.columns.iter().fold(0, |any, column| any | column))
    }

    /// Whether every drop fits. No piece is over four rows high.
    #[inline]
    pub(crate) fn has_room(&self) -> bool {
        self.stack_height() + 4 <= self.height
    }

    /// A picture of the blocks, in grey.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(self.width);
        self.blocks().for_each(|cell| grid.set(cell, Some(Block::Grey)));
        grid
    }

    /// Every hard drop of `piece` that stays under the ceiling, each shape once.
    #[inline]
    pub fn drops(&self, piece: Piece) -> impl Iterator<Item = Move> {
        let has_room = self.has_room();
        Move::drops(piece, self.width).filter(move |&mv| has_room || self.row_for(mv).is_some())
    }

    /// Plays a move, and clears the rows that it fills. A move with a row is put there, whether or
    /// not the piece could get there.
    ///
    /// Returns `None`, and changes nothing, if the piece would lie on a block or outside the field.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Option<Landed> {
        tetris_cpu::with_bit_instructions(
            #[inline(always)]
            || Some(self.put(mv, self.row_for(mv)?)),
        )
    }

    /// The row of the bottom of the piece, if it fits there.
    #[inline(always)]
    pub(crate) fn row_for(&self, mv: Move) -> Option<u32> {
        let shape = mv.shape();
        let under = self.columns().get(mv.column.into()..)?.get(..shape.columns().len())?;
        let pairs = || under.iter().zip(shape.columns());
        let resting =
            |(&column, own): (&u64, &u8)| top(column).saturating_sub(own.trailing_zeros());
        let row = mv.row.unwrap_or_else(|| pairs().map(resting).fold(0, u32::max));
        let is_free = || pairs().all(|(column, &own)| column & u64::from(own) << row == 0);
        (row.saturating_add(shape.height()) <= self.height && is_free()).then_some(row)
    }

    /// The piece must fit on that row.
    #[inline(always)]
    pub(crate) fn put(&mut self, mv: Move, row: u32) -> Landed {
        let shape = mv.shape();
        let own_cells = || shape.columns().iter().map(|&own| u64::from(own) << row);
        for (column, own) in self.columns[mv.column.into()..].iter_mut().zip(own_cells()) {
            *column |= own;
        }
        let full = self.full_rows();
        self.remove(full);
        Landed {
            lines: full.count_ones(),
            cleared_cells: own_cells().map(|own| (own & full).count_ones()).sum(),
            middle: middle(row, shape.height()),
        }
    }

    #[inline(always)]
    fn full_rows(&self) -> u64 {
        self.columns().iter().fold(u64::MAX, |full, column| full & column)
    }

    #[inline(always)]
    fn remove(&mut self, mut rows: u64) {
        // From the top, so that the lower ones stay where they were found.
        while let Some(highest) = rows.checked_ilog2() {
            let under = below(highest);
            for column in &mut self.columns {
                *column = *column & under | *column >> 1 & !under;
            }
            rows &= under;
        }
    }
}

impl From<&BitBoard> for Field {
    fn from(board: &BitBoard) -> Self {
        let mut columns = [0; MAX_WIDTH];
        for row in 0..board.height() {
            let blocks = board.row(row);
            for (index, column) in columns.iter_mut().enumerate() {
                *column |= u64::from(blocks >> index & 1) << row;
            }
        }
        Self { columns, width: Width::STANDARD, height: BitBoard::ROWS }
    }
}
