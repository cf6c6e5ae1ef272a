//! The share of a pattern's queues that clear a board.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_notation::{Pattern, PatternProblem};

use super::Clearing;
use crate::json::letters;
use crate::{Context, Outcome, Report};

/// How many queues clear, of how many.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Chance {
    solvable: usize,
    total: usize,
    failing: Vec<String>,
}

impl Chance {
    /// The queues that do not clear.
    pub fn failing(&self) -> impl Iterator<Item = impl Display> {
        self.failing.iter()
    }
}

impl Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solvable, total, .. } = *self;
        write!(f, "{solvable}/{total} ({:.2}%)", 100.0 * solvable as f64 / total as f64)
    }
}

impl Report for Chance {}

impl Clearing {
    /// Counts the queues of the patterns that clear the board.
    ///
    /// # Errors
    /// If the patterns together have too many queues.
    pub fn chance(
        &self,
        patterns: &[Pattern],
        context: &Context<'_>,
    ) -> Result<Outcome<Chance>, PatternProblem> {
        let total: usize = patterns.iter().map(Pattern::total).sum();
        if total > Pattern::MAX_QUEUES {
            return Err(PatternProblem::TooLarge);
        }
        let pieces = Vec::from_iter(patterns.iter().map(|it| (it.pieces(), it.queue_len())));
        let queues = Vec::from_iter(pieces.iter().flat_map(|(pieces, len)| pieces.chunks(*len)));
        let chance = self.solver(context).solvable(&queues).map(|solved| {
            let failing = queues.iter().zip(solved).filter(|(_, clears)| !clears);
            let failing = Vec::from_iter(failing.map(|(queue, _)| letters(queue)));
            Chance { solvable: total - failing.len(), total, failing }
        });
        Ok(Outcome::unless_gave_up(chance))
    }
}
