//! The queues to ask about.

use std::sync::Arc;

use tetris_geometry::Piece;
use tetris_notation::{Pattern, Sequence};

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
    pub fn nth(&self, mut number: u64) -> Vec<Piece> {
        let mut queue = Vec::from_iter(self.held);
        for sequence in self.pattern.iter() {
            if number < sequence.total() {
                sequence.push_queue(number, &mut queue);
                break;
            }
            number -= sequence.total();
        }
        queue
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
