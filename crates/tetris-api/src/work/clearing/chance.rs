//! The share of a pattern's queues that clear a board.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::{Move, Piece};
use tetris_search::GaveUp;
use tetris_solver::Reason;

use super::failing::Failing;
use super::tally::{Kept, with_full_sight, with_preview};
use super::{Clearing, Queues, Rate, Wishes};
use crate::print::Cutoff;
use crate::{Context, Notice, Outcome, Report, Status, Verdict};

/// How many queues clear, of how many.
#[derive(Debug, Serialize)]
pub(crate) struct Chance<'q> {
    solvable: u64,
    total: u64,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    next_move: Option<Move>,
    #[serde(flatten)]
    failing: Failing<'q>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    saves: BTreeMap<Piece, u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keeps: Vec<Kept>,
    /// Why the figures are only the best so far.
    #[serde(flatten)]
    unproved: Option<Verdict>,
}

impl Chance<'_> {
    /// The rate of the queues that clear.
    pub(crate) fn rate(&self) -> Rate {
        Rate { count: self.solvable, total: self.total }
    }

    pub(crate) fn list_at_most(&mut self, queues: Option<usize>, cutoff: Cutoff) {
        self.failing.limit = queues.unwrap_or(usize::MAX);
        self.failing.cutoff = cutoff;
    }

    /// The rates, and under them the queues that fail.
    pub(crate) fn with_failing(&self) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{self}{}", self.failing))
    }

    /// Each expression about leftovers, and the queues that can meet it.
    pub(crate) fn keeps(&self) -> impl Iterator<Item = (&str, Rate)> {
        self.keeps.iter().map(|kept| (kept.name(), Rate { count: kept.solvable, ..self.rate() }))
    }

    /// For each piece, the queues that can save it, if that was asked.
    pub(crate) fn saves(&self) -> &BTreeMap<Piece, u64> {
        &self.saves
    }
}

impl Display for Chance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rate().fmt(f)?;
        if let Some(verdict) = &self.unproved {
            write!(f, " so far, not proved the best: {}", verdict.reason())?;
        }
        if let Some(mv) = self.next_move {
            write!(f, "\nnext move: {mv}")?;
        }
        for (piece, &count) in &self.saves {
            write!(f, "\nsave {piece}: {}", Rate { count, total: self.total })?;
        }
        // The rate of a single expression is the one above.
        for kept @ Kept { solvable, running, .. } in
            self.keeps.iter().filter(|_| self.keeps.len() > 1)
        {
            let rate = |count| Rate { count, total: self.total };
            let keep = tetris_notation::printable(kept.name());
            write!(f, "\nkeep {keep}: {}, {} so far", rate(*solvable), rate(*running))?;
        }
        Ok(())
    }
}

impl Report for Chance<'_> {
    fn status(&self) -> Status {
        self.unproved.as_ref().map_or(Status::Done, Verdict::status)
    }
}

impl Clearing {
    /// Counts the queues that clear as wished. Of several expressions, a queue must meet one.
    pub(crate) fn count<'q>(
        &self,
        queues: Cow<'q, Queues>,
        wishes: &Wishes<'_>,
        context: &Context<'_>,
    ) -> Outcome<Chance<'q>> {
        Outcome::unless_gave_up(self.try_to_count(queues, wishes, context))
    }

    fn try_to_count<'q>(
        &self,
        queues: Cow<'q, Queues>,
        wishes: &Wishes<'_>,
        context: &Context<'_>,
    ) -> Result<Chance<'q>, GaveUp> {
        let longest = queues.longest();
        let only_queue = (queues.patterns.total() == 1).then(|| queues.nth(0));
        let (starts, solver) = self.prepare(queues, wishes, context)?;
        let tally = match self.see {
            None => with_full_sight(&solver, &starts, wishes, context)?,
            Some(see) => with_preview(&solver, &starts, wishes, see)?,
        };
        let Rate { count: solvable, total } = starts.rate(&tally.succeeding);
        // A wrong count of cells has been told of already.
        if solvable == 0 && tally.gave_up.is_none() && self.miscount(&solver, longest).is_none() {
            let obstacle = only_queue.and_then(|queue| solver.obstacle(&queue));
            context.tell(Notice::NoneSucceeds(obstacle.unwrap_or(Reason::Exhausted)));
        }
        Ok(Chance {
            solvable,
            total,
            next_move: tally.next_move,
            failing: Failing::new(starts, tally.succeeding),
            saves: tally.saves,
            keeps: tally.keeps,
            unproved: tally.gave_up.map(Verdict::gave_up),
        })
    }
}
