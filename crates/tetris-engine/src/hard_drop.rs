//! A move in the form that a tally plays fastest.

use tetris_geometry::{Move, Piece, Turns};

use crate::window::Playable;

/// A move without a row. Whoever meets the same moves again and again can keep them so.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct HardDrop {
    piece: Piece,
    turns: Turns,
    column: u16,
    window_index: u32,
}

impl HardDrop {
    /// `None` if the move has a row.
    pub fn new(mv: Move) -> Option<Self> {
        let Move { piece, turns, column, row } = mv;
        row.is_none().then(|| Self { piece, turns, column, window_index: mv.window_index() as u32 })
    }
}

impl Default for HardDrop {
    fn default() -> Self {
        Self { piece: Piece::I, turns: Turns::Zero, column: 0, window_index: 0 }
    }
}

impl From<HardDrop> for Move {
    #[inline(always)]
    fn from(drop: HardDrop) -> Self {
        Self::new(drop.piece, drop.turns, drop.column)
    }
}

impl From<&HardDrop> for Move {
    #[inline(always)]
    fn from(drop: &HardDrop) -> Self {
        (*drop).into()
    }
}

impl Playable for HardDrop {
    #[inline(always)]
    fn window_index(self) -> usize {
        self.window_index as usize
    }
}

impl Playable for &HardDrop {
    #[inline(always)]
    fn window_index(self) -> usize {
        self.window_index as usize
    }
}
