//! A share of the queues.

use std::fmt::{self, Display};

/// So many queues of so many. It displays as `222/840 (26.43%)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    /// The queues that succeed.
    pub count: u64,
    /// All the queues.
    pub total: u64,
}

impl Rate {
    /// From 0 to 100.
    pub fn percent(self) -> f64 {
        100.0 * self.count as f64 / self.total.max(1) as f64
    }
}

impl Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} ({:.2}%)", self.count, self.total, self.percent())
    }
}
