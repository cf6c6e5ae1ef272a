//! The queues to ask about.

use std::sync::Arc;

use tetris_geometry::Piece;
use tetris_notation::{Pattern, Sequence};
use tetris_solver::PieceCounts;

/// Deals the queues of a pattern. A clone shares the pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dealer {
    /// The queues.
    pub pattern: Arc<Pattern>,
    /// A piece that starts in hold, and so comes before each queue.
    pub held: Option<Piece>,
    /// Whether to cut each queue to the pieces that can matter, and count it once.
    pub distinct: bool,
}

impl From<Pattern> for Dealer {
    fn from(pattern: Pattern) -> Self {
        Self { pattern: Arc::new(pattern), held: None, distinct: false }
    }
}

impl Dealer {
    /// The queue with this number, from 0, after any held piece.
    pub fn nth(&self, number: u64) -> Vec<Piece> {
        let mut queue = Vec::from_iter(self.held);
        if let Some((sequence, within)) = self.locate(number) {
            sequence.push_queue(within, &mut queue);
        }
        queue
    }

    /// The pieces of that queue, and the rest of its last bag. Those that are not played are its leftover.
    pub fn nth_supply(&self, number: u64) -> PieceCounts {
        let located = self.locate(number);
        located.map_or([0; 7], |(sequence, within)| self.supply(sequence, sequence, within))
    }

    fn locate(&self, mut number: u64) -> Option<(Sequence<'_>, u64)> {
        for sequence in self.pattern.iter() {
            if number < sequence.total() {
                return Some((sequence, number));
            }
            number -= sequence.total();
        }
        None
    }

    /// The supply of the queues that begin with the numbered one of `start`, which must hold every
    /// piece before the last draw of `whole`.
    pub(crate) fn supply(
        &self,
        whole: Sequence<'_>,
        start: Sequence<'_>,
        number: u64,
    ) -> PieceCounts {
        let last_draw = whole.last_draw();
        let mut queue = Vec::new();
        start.push_queue(number, &mut queue);
        queue.truncate(whole.queue_len() - last_draw.len);
        let mut supply = last_draw.bag;
        for piece in queue.into_iter().chain(self.held) {
            supply[piece.index()] += 1;
        }
        supply
    }

    /// The most pieces in a queue, a held one included.
    pub(crate) fn longest(&self) -> usize {
        self.held.iter().len() + self.pattern.iter().map(Sequence::queue_len).fold(0, usize::max)
    }

    /// The most that any queue has before its last draw, a held one included.
    pub(crate) fn pieces_before_last_draw(&self) -> usize {
        let before = |sequence: Sequence<'_>| sequence.queue_len() - sequence.last_draw().len;
        self.held.iter().len() + self.pattern.iter().map(before).fold(0, usize::max)
    }
}
