//! The share of a pattern's queues that clear a board.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::Piece;
use tetris_search::GaveUp;
use tetris_solver::{QueueList, QueueSet};

use super::failing::Failing;
use super::keep::keeping;
use super::{Clearing, Queues, Rate, Wishes};
use crate::print::Cutoff;
use crate::{Context, Outcome, Report};

/// How many queues clear, of how many.
#[derive(Debug, Serialize)]
pub struct Chance<'q> {
    solvable: u64,
    total: u64,
    #[serde(flatten)]
    failing: Failing<'q>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    saves: BTreeMap<Piece, u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keeps: Vec<Kept>,
}

/// The queues that can keep what an expression asks for.
#[derive(Debug, Serialize)]
struct Kept {
    keep: String,
    solvable: u64,
    /// Those that meet this expression or an earlier one.
    running: u64,
}

impl Chance<'_> {
    /// The rate of the queues that clear.
    pub fn rate(&self) -> Rate {
        Rate { count: self.solvable, total: self.total }
    }

    /// The queues that do not.
    pub fn failing(&self) -> impl Iterator<Item = String> {
        self.failing.iter()
    }

    pub(crate) fn list_at_most(&mut self, queues: Option<usize>, cutoff: Cutoff) {
        self.failing.limit = queues.unwrap_or(usize::MAX);
        self.failing.cutoff = cutoff;
    }

    /// The rates, and under them the queues that fail.
    pub(crate) fn with_failing(&self) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{self}{}", self.failing))
    }

    /// For each piece, the queues that can save it, if that was asked.
    pub fn saves(&self) -> &BTreeMap<Piece, u64> {
        &self.saves
    }
}

impl Display for Chance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rate().fmt(f)?;
        for (piece, &count) in &self.saves {
            write!(f, "\nsave {piece}: {}", Rate { count, total: self.total })?;
        }
        // The rate of a single expression is the one above.
        for Kept { keep, solvable, running } in self.keeps.iter().filter(|_| self.keeps.len() > 1) {
            let rate = |count| Rate { count, total: self.total };
            let keep = keep.replace(char::is_control, " ");
            write!(f, "\nkeep {keep}: {}, {} so far", rate(*solvable), rate(*running))?;
        }
        Ok(())
    }
}

impl Report for Chance<'_> {}

impl Clearing {
    /// Counts the queues that clear the board. If `saves` has any piece, they must keep one in hold.
    pub fn chance<'q>(
        &self,
        queues: &'q Queues,
        saves: &[Piece],
        context: &Context<'_>,
    ) -> Outcome<Chance<'q>> {
        self.count(Cow::Borrowed(queues), &Wishes { saves, ..Wishes::default() }, context)
    }

    /// Counts the queues that clear the board with hold, and for each piece those that can save it.
    pub fn chance_with_saves<'q>(
        &self,
        queues: &'q Queues,
        context: &Context<'_>,
    ) -> Outcome<Chance<'q>> {
        self.count(
            Cow::Borrowed(queues),
            &Wishes { each_saved: &Piece::ALL, ..Wishes::default() },
            context,
        )
    }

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
        let (starts, solver) = self.prepare(queues, wishes, context)?;
        let mut keeps = Vec::new();
        let succeeding = if wishes.keeps.is_empty() {
            solver.clearing(&starts, wishes.saves)?
        } else {
            let expressions = Vec::from_iter(wishes.keeps.iter().map(|(_, keep)| keep));
            let sets = keeping(&solver, &starts, &expressions, &mut context.budget.meter())?;
            let mut any = QueueSet::none_of(starts.count());
            for ((text, _), set) in wishes.keeps.iter().zip(sets) {
                any.add_all(&set);
                let solvable = starts.rate(&set).count;
                let running = starts.rate(&any).count;
                keeps.push(Kept { keep: text.clone(), solvable, running });
            }
            any
        };
        let Rate { count: solvable, total } = starts.rate(&succeeding);
        let mut saves = BTreeMap::new();
        for &piece in wishes.each_saved {
            saves.insert(piece, starts.rate(&solver.clearing(&starts, &[piece])?).count);
        }
        Ok(Chance { solvable, total, failing: Failing::new(starts, succeeding), saves, keeps })
    }
}
