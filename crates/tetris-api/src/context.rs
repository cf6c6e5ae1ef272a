//! What every request is given: a budget, and someone to tell about its input.

use std::fmt;

use tetris_search::Budget;

use crate::Notice;

/// The limits of a request, and who hears its notices. By default no one does.
#[derive(Clone)]
pub(crate) struct Context<'a> {
    pub(crate) budget: Budget<'a>,
    listener: &'a (dyn Fn(Notice) + Sync),
}

impl<'a> Context<'a> {
    /// A context with these limits.
    pub(crate) fn new(budget: Budget<'a>) -> Self {
        Self { budget, listener: &|_| {} }
    }

    /// Calls `listener` with each notice as it arises, which may be long before the result.
    pub(crate) fn on_notice(self, listener: &'a (dyn Fn(Notice) + Sync)) -> Self {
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
