//! Stopping a search early, and saying why.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use thiserror::Error;

/// Why a search stopped early. It says nothing about whether there is an answer.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum GaveUp {
    /// The watcher said to stop.
    #[error("gave up at the time limit")]
    Time,
    /// It reached the memory cap, or the system had no more.
    #[error("gave up at the memory limit")]
    Memory,
    /// It took more steps than it was allowed.
    #[error("gave up at the work limit")]
    Work,
    /// Someone called [`Cancel::cancel`].
    #[error("was cancelled")]
    Cancelled,
    /// The problem is larger than its method can hold.
    #[error("gave up: the problem is too large for this method")]
    Size,
    /// A construction found no way to build this row.
    #[error("gave up on row {0}; the method is complete only for widths up to 11")]
    Row(u32),
    /// A count passes 2^128.
    #[error("gave up: the count passes 2^128")]
    Overflow,
    /// A count of packings with unlimited copies needs a narrower region or fewer pieces.
    #[error(
        "gave up: the region is too wide, or the pieces too varied, to count with unlimited copies"
    )]
    TooWide,
}

/// A switch that stops searches from any thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
