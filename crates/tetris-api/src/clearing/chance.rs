//! The share of a pattern's queues that clear a board.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::Piece;
use tetris_search::GaveUp;

use super::queues::Failing;
use super::{Clearing, Queues, Rate};
use crate::{Context, Outcome, Report};

/// How many queues clear, of how many.
#[derive(Debug, Serialize)]
pub struct Chance<'q> {
    solvable: u64,
    total: u64,
    failing: Failing<'q>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    saves: BTreeMap<Piece, u64>,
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
        Outcome::unless_gave_up(self.count(queues, saves, &[], context))
    }

    /// Counts the queues that clear the board with hold, and for each piece those that can save it.
    pub fn chance_with_saves<'q>(
        &self,
        queues: &'q Queues,
        context: &Context<'_>,
    ) -> Outcome<Chance<'q>> {
        Outcome::unless_gave_up(self.count(queues, &[], &Piece::ALL, context))
    }

    fn count<'q>(
        &self,
        queues: &'q Queues,
        saves: &[Piece],
        each_saved: &[Piece],
        context: &Context<'_>,
    ) -> Result<Chance<'q>, GaveUp> {
        let (starts, solver) = self.prepare(queues, &[saves, each_saved].concat(), context)?;
        let succeeding = solver.clearing(&starts, saves)?;
        let Rate { count: solvable, total } = starts.rate(&succeeding);
        let mut saves = BTreeMap::new();
        for &piece in each_saved {
            saves.insert(piece, starts.rate(&solver.clearing(&starts, &[piece])?).count);
        }
        Ok(Chance { solvable, total, failing: Failing { starts, succeeding }, saves })
    }
}
