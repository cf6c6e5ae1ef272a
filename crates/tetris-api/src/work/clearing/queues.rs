//! The queues to ask about, and the share of them that succeed.

use std::fmt::{self, Display};

use tetris_geometry::Piece;
use tetris_notation::{PatternList, PatternRef};

/// The queues to ask about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queues {
    /// The patterns.
    pub patterns: PatternList,
    /// A piece that starts in hold, before each queue.
    pub held: Option<Piece>,
    /// Whether to cut each queue to the pieces that can matter, and count it once.
    pub distinct: bool,
}

impl Queues {
    /// The most that any pattern has, a held one included.
    pub(super) fn pieces_before_last_draw(&self) -> usize {
        let before = |pattern: PatternRef<'_>| pattern.queue_len() - pattern.last_draw().len;
        self.held.iter().len() + self.patterns.iter().map(before).fold(0, usize::max)
    }

    /// The queue with this number, counted through all the patterns, after any held piece.
    pub(super) fn nth(&self, mut number: u64) -> Vec<Piece> {
        let mut queue = Vec::from_iter(self.held);
        for pattern in self.patterns.iter() {
            if number < pattern.total() {
                pattern.push_queue(number, &mut queue);
                break;
            }
            number -= pattern.total();
        }
        queue
    }

    pub(super) fn longest(&self) -> usize {
        self.held.iter().len() + self.patterns.iter().map(PatternRef::queue_len).fold(0, usize::max)
    }
}

/// So many queues of so many. It displays as `222/840 (26.43%)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rate {
    /// The queues that succeed.
    pub count: u64,
    /// All the queues.
    pub total: u64,
}

impl Rate {
    pub(crate) fn percent(self) -> f64 {
        100.0 * self.count as f64 / self.total.max(1) as f64
    }
}

impl Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} ({:.2}%)", self.count, self.total, self.percent())
    }
}
