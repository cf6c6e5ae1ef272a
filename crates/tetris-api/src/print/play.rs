//! A game that is yet to be drawn.

use tetris_engine::{Board, Steering};
use tetris_geometry::Move;

/// Moves, and where and how they are played.
pub(crate) struct Play {
    pub(crate) start: Board,
    pub(crate) steering: Steering,
    pub(crate) moves: Vec<Move>,
}

impl Play {
    pub(crate) fn of_drops(start: Board, moves: &[Move]) -> Self {
        Self { start, steering: Steering::HARD, moves: moves.to_vec() }
    }
}
