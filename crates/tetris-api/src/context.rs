//! What every request is given: a budget, and someone to tell about its input.

use std::fmt;

use tetris_search::Budget;
use thiserror::Error;

/// The limits of a request, and who hears its notices. By default no one does.
#[derive(Clone)]
pub struct Context<'a> {
    pub(crate) budget: Budget<'a>,
    listener: &'a (dyn Fn(Notice) + Sync),
}

impl<'a> Context<'a> {
    /// A context with these limits.
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, listener: &|_| {} }
    }

    /// Calls `listener` with each notice as it arises, which may be long before the result.
    pub fn on_notice(self, listener: &'a (dyn Fn(Notice) + Sync)) -> Self {
        Self { listener, ..self }
    }

    pub(crate) fn tell(&self, notice: Notice) {
        (self.listener)(notice);
    }
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self::new(Budget::new())
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("budget", &self.budget).finish_non_exhaustive()
    }
}

/// Something to tell the user that is not the result.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// So many rows of the starting board were full.
    #[error("removed {0} full row{s} from the starting board, not counted as lines", s = plural(*.0))]
    FullRowsRemoved(usize),
    /// A word that clears was found, but not shown to be the shortest.
    #[error("a shorter word may clear with a taller stack; the search for one reached a limit")]
    MayBeShorter,
    /// An instance of 3-Partition has no solution.
    #[error("the numbers have no partition, so the queue cannot clear the board")]
    NoPartition,
    /// Some piece's mirror image is not in the set.
    #[error("the pieces do not turn over")]
    PiecesDoNotTurnOver,
    /// A diagram failed a check for which no pieces were given.
    #[error("it was compared with the named sets")]
    ComparedWithNamedSets,
    /// Why a count of packings is 0.
    #[error("{0}")]
    NoPacking(String),
}

impl Notice {
    /// Whether the input may have been read in another way than was meant.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::FullRowsRemoved(_))
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
