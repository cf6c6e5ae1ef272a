//! The report of one move.

use tetris_geometry::{Block, Cell, Grid, Move, TSpin};

/// What a move did. Rows are numbered as they were before any of them cleared.
///
/// ```
/// use tetris_engine::{Board, geometry::Width};
///
/// let mut board = Board::new(Width::new(4)?);
/// board.play("O00".parse()?)?;
/// let landing = board.play("O02".parse()?)?;
/// assert_eq!(landing.row(), 0);
/// assert!(landing.cleared().eq([0, 1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    pub(crate) mv: Move,
    pub(crate) row: u32,
    /// Bit `k` is set if row `row + k` cleared.
    pub(crate) cleared: u8,
    pub(crate) spin: TSpin,
}

impl Landing {
    /// The move, with a row only if a hard drop would have landed elsewhere.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The row of the bottom of the piece.
    pub fn row(&self) -> u32 {
        self.row
    }

    /// The cells that the piece filled.
    #[inline]
    pub fn cells(&self) -> [Cell; 4] {
        self.mv.cells(self.row)
    }

    /// Adds the piece to a picture of the board before the move, whose rows have then not cleared.
    pub fn draw_on(&self, before: &mut Grid) {
        for cell in self.cells() {
            before.set(cell, Some(Block::Piece(self.mv.piece)));
        }
    }

    /// The rows that it completed, from the floor up.
    pub fn cleared(&self) -> impl Iterator<Item = u32> + use<> {
        let Self { row, cleared, .. } = *self;
        (0..4).filter(move |offset| cleared >> offset & 1 == 1).map(move |offset| row + offset)
    }

    /// The best spin with which the piece can arrive, or none if a hard drop lands there.
    pub fn spin(&self) -> TSpin {
        self.spin
    }

    /// How many rows it completed.
    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }
}
