//! The rule of hold: each move plays either of the first two unplayed pieces.

use tetris_geometry::Piece;

/// A queue in play. After `step` moves the unplayed pieces are `front`, and those past `step`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Hand {
    pub(crate) step: u32,
    pub(crate) front: Piece,
}

impl Hand {
    /// The front piece of a queue that has none left means nothing.
    pub(crate) fn first(queue: &[Piece]) -> Self {
        Self { step: 0, front: queue.first().copied().unwrap_or(Piece::I) }
    }

    /// The piece that hold offers besides the front one.
    pub(crate) fn other(self, queue: &[Piece], hold: bool) -> Option<Piece> {
        self.second(queue).filter(|&piece| hold && piece != self.front)
    }

    /// The hand that is left once one of the two pieces is played.
    pub(crate) fn after(self, queue: &[Piece], played: Piece) -> Self {
        let promoted = self.second(queue).filter(|_| played == self.front);
        Self { step: self.step + 1, front: promoted.unwrap_or(self.front) }
    }

    fn second(self, queue: &[Piece]) -> Option<Piece> {
        queue.get(self.step as usize + 1).copied()
    }
}
