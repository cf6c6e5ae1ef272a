#![doc = include_str!("../README.md")]

pub mod construct;
pub mod decide;
pub mod partition;
pub mod pcp;

pub use tetris_engine as engine;
pub use tetris_notation as notation;
pub use tetris_search::{Budget, Cancel};

use thiserror::Error;

/// Why a search stopped with no answer. It says nothing about whether there is one.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum GaveUp {
    /// The watcher said to stop.
    #[error("gave up at the time limit")]
    Time,
    /// It reached the memory cap, or the system had no more.
    #[error("gave up at the memory limit")]
    Memory,
    /// No way was found to build this row.
    #[error("gave up on row {0}; the method is complete only for widths up to 11")]
    Row(u32),
    /// It took more steps than it was allowed.
    #[error("gave up at the work limit")]
    Work,
    /// Someone cancelled it.
    #[error("was cancelled")]
    Cancelled,
}

impl From<tetris_search::GaveUp> for GaveUp {
    fn from(cause: tetris_search::GaveUp) -> Self {
        match cause {
            tetris_search::GaveUp::Time => Self::Time,
            tetris_search::GaveUp::Work => Self::Work,
            tetris_search::GaveUp::Cancelled => Self::Cancelled,
            _ => Self::Memory,
        }
    }
}
