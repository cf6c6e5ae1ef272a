//! A resting place that a move generator has found.

use tetris_geometry::{Cell, Move, Piece, Turns};

/// A place where a piece can rest, and that it can get to. Placements sort as their moves do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    pub(crate) piece: Piece,
    pub(crate) turns: Turns,
    pub(crate) column: u16,
    pub(crate) is_steered: bool,
    pub(crate) row: u32,
}

impl Placement {
    /// The move, with a row only if a hard drop would land elsewhere.
    #[inline]
    pub fn mv(self) -> Move {
        let mv = Move::new(self.piece, self.turns, self.column);
        if self.is_steered { mv.at_row(self.row) } else { mv }
    }

    /// The row of the bottom of the piece.
    #[inline]
    pub fn row(self) -> u32 {
        self.row
    }

    /// The cells that the piece fills.
    pub fn cells(self) -> [Cell; 4] {
        self.mv().cells(self.row)
    }
}
