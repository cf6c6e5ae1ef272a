//! The small board that bots search with.

mod placements;

use std::fmt;

pub use placements::Placements;
use tetris_geometry::{Block, Cell, Grid, Move, TSpin, Width};
use thiserror::Error;

use crate::falling::{Falling, Pose, Terrain};
use crate::frames::standard::{CEILING, COLUMNS, OUTLINES, Rows, Standard, Whole};
use crate::frames::{Bits, Frame, Words};
use crate::{Board, Landing, MoveError, Placement, Refusal, Steering};

const FRAME: Standard<Whole> = Standard::FRAME;

/// A field of 10 columns and 40 rows in 64 bytes, without colours. It never holds a full row.
///
/// ```
/// use tetris_engine::geometry::Piece;
/// use tetris_engine::{BitBoard, Board, Steering};
///
/// let mut board = BitBoard::EMPTY;
/// board.play("I00".parse()?)?;
/// board.play("I04".parse()?)?;
/// let lowest = board.placements(Piece::O, &Steering::SRS).min_by_key(|at| at.row()).unwrap();
/// assert_eq!(board.place(lowest), 1);
/// assert_eq!(board.heights(), [0, 0, 0, 0, 0, 0, 0, 0, 1, 1]);
/// assert_eq!(BitBoard::try_from(&Board::from(board)), Ok(board));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BitBoard {
    cells: Whole,
}

impl BitBoard {
    /// The number of rows. A piece must lie within them before its rows clear.
    pub const ROWS: u32 = CEILING as u32;

    /// The board with no blocks.
    pub const EMPTY: Self = Self { cells: Words([0; 8]) };

    /// Whether no cell is filled.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether `cell` holds a block.
    #[inline]
    pub fn is_filled(&self, cell: Cell) -> bool {
        let column = usize::from(cell.column);
        column < COLUMNS && self.row(cell.row) >> column & 1 == 1
    }

    /// The cells of a row as bits. Bit 0 is the left column.
    #[inline]
    pub fn row(&self, row: u32) -> u16 {
        let first = row.min(Self::ROWS) as usize * COLUMNS;
        let two_words = u128::from_words(&self.cells.0[first / 64..], 0);
        (two_words >> (first % 64)) as u16 & ((1 << COLUMNS) - 1)
    }

    /// The number of rows up to the highest block.
    #[inline]
    pub fn height(&self) -> u32 {
        FRAME.height_of(&self.cells) as u32
    }

    /// For each column, the number of rows up to its highest block.
    pub fn heights(&self) -> [u32; 10] {
        let mut heights = [0; COLUMNS];
        let mut covered = 0;
        for row in (0..self.height()).rev() {
            let mut tops = self.row(row) & !covered;
            covered |= tops;
            while tops != 0 {
                heights[tops.trailing_zeros() as usize] = row + 1;
                tops &= tops - 1;
            }
        }
        heights
    }

    /// The number of empty cells that have a block somewhere above them.
    pub fn holes(&self) -> u32 {
        FRAME.with_shadow(self.cells).without(&self.cells).count() as u32
    }

    /// A picture of the board, in grey.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(Width::STANDARD);
        let mut cells = self.cells;
        while let Some(index) = cells.pop_highest() {
            let cell = Cell::new((index % COLUMNS) as u16, (index / COLUMNS) as u32);
            grid.set(cell, Some(Block::Grey));
        }
        grid
    }

    /// Locks a piece at one of this board's [placements](Self::placements), with no checks.
    /// Returns the number of rows that it clears.
    #[cfg_attr(optimised, inline(always))]
    pub fn place(&mut self, placement: Placement) -> u32 {
        let Placement { piece, turns, column, row, .. } = placement;
        let corner = row as usize * COLUMNS + usize::from(column);
        let outline = OUTLINES[piece.index()][turns.index()];
        match self.low_cells().and_then(|cells| put_low(cells, outline, corner)) {
            Some(cells) => {
                self.cells = cells.to_whole();
                0
            }
            None => self.place_in_all_words(outline, corner),
        }
    }

    /// The cells, if they lie in the first two words, as they do in most of a game.
    #[cfg_attr(optimised, inline(always))]
    fn low_cells(&self) -> Option<u128> {
        let higher_cells = self.cells.0[2..].iter().fold(0, |any, word| any | word);
        (higher_cells == 0).then(|| u128::from_whole(&self.cells))
    }

    #[inline(never)]
    fn place_in_all_words(&mut self, outline: u64, corner: usize) -> u32 {
        // The mask matters only for a placement that came from a taller board.
        let piece = outline.to_whole().up(corner).and(&FRAME.below(CEILING));
        let (cells, lines) = FRAME.clear_rows(piece.or(&self.cells));
        self.cells = cells;
        lines as u32
    }

    /// A copy of the board after [`BitBoard::place`].
    #[cfg_attr(optimised, inline(always))]
    pub fn after(mut self, placement: Placement) -> Self {
        self.place(placement);
        self
    }

    /// [`BitBoard::play_with`] under SRS.
    ///
    /// # Errors
    /// As there.
    pub fn play(&mut self, mv: Move) -> Result<Landing, MoveError> {
        self.play_with(mv, &Steering::SRS)
    }

    /// Checks a move, plays it and removes the rows that it completes, as a [`Board`] does.
    ///
    /// # Errors
    /// If the move is illegal or passes the board's rows. The board is then unchanged.
    pub fn play_with(&mut self, mv: Move, steering: &Steering) -> Result<Landing, MoveError> {
        let placement = self.find(mv, steering).map_err(|refusal| MoveError { mv, refusal })?;
        let spin =
            if placement.is_steered { self.best_spin(placement, steering) } else { TSpin::None };
        let mut cleared = 0;
        for (&cells, offset) in mv.shape().rows().iter().zip(0..) {
            let row = self.row(placement.row + offset) | u16::from(cells) << mv.column;
            cleared |= u8::from(row.count_ones() as usize == COLUMNS) << offset;
        }
        self.place(placement);
        let mv = Move { turns: mv.turns, ..placement.mv() };
        Ok(Landing { mv, row: placement.row, cleared, spin })
    }

    /// The placement that a move stands for.
    fn find(&self, mv: Move, steering: &Steering) -> Result<Placement, Refusal> {
        let corner = FRAME.drop_corner(&FRAME.with_shadow(self.cells), mv);
        let drop_row = (corner.ok_or(Refusal::OutOfField(Width::STANDARD))? / COLUMNS) as u32;
        let row = mv.row.unwrap_or(drop_row);
        let placement = Placement {
            piece: mv.piece,
            turns: mv.piece.least_turns(mv.turns),
            column: mv.column,
            is_steered: row != drop_row,
            row,
        };
        if row > drop_row {
            return Err(Refusal::Floats);
        }
        if row + mv.shape().height() > Self::ROWS {
            return Err(Refusal::TooTall(Self::ROWS));
        }
        if placement.is_steered {
            Falling::at_rest(self, mv.piece, Pose::of(mv, row), steering)?;
            if !self.placements(mv.piece, steering).any(|found| found == placement) {
                return Err(Refusal::Unreachable);
            }
        }
        Ok(placement)
    }
}

/// `cells` with a piece added, unless that clears a row or needs more words.
#[cfg_attr(optimised, inline(always))]
fn put_low(cells: u128, outline: u64, corner: usize) -> Option<u128> {
    if corner + (u64::BITS - outline.leading_zeros()) as usize > u128::ROWS * COLUMNS {
        return None;
    }
    let cells = cells | u128::from(outline) << corner;
    (Standard::<u128>::FRAME.full_rows(&cells) & u128::LEFT_OF[COLUMNS] == 0).then_some(cells)
}

impl Terrain for BitBoard {
    fn width(&self) -> Width {
        Width::STANDARD
    }

    fn is_filled(&self, cell: Cell) -> bool {
        self.is_filled(cell)
    }
}

impl fmt::Debug for BitBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitBoard({})", self.to_grid())
    }
}

/// A board is not 10 wide, or is taller than [`BitBoard::ROWS`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("a bitboard is 10 columns wide and at most {} rows high", BitBoard::ROWS)]
#[non_exhaustive]
pub struct SizeError;

impl TryFrom<&Board> for BitBoard {
    type Error = SizeError;

    fn try_from(board: &Board) -> Result<Self, SizeError> {
        if board.width() != Width::STANDARD || board.height() > Self::ROWS {
            return Err(SizeError);
        }
        Ok(Self { cells: board.cells_from(0, &FRAME) })
    }
}

impl TryFrom<Board> for BitBoard {
    type Error = SizeError;

    fn try_from(board: Board) -> Result<Self, SizeError> {
        Self::try_from(&board)
    }
}

impl From<&BitBoard> for Board {
    fn from(board: &BitBoard) -> Self {
        Self::from_grid(&board.to_grid()).expect("40 rows are within every limit")
    }
}

impl From<BitBoard> for Board {
    fn from(board: BitBoard) -> Self {
        Self::from(&board)
    }
}
