//! The best scores of a pattern's queues.

use std::borrow::Cow;
use std::fmt::{self, Display};

use tetris_search::GaveUp;
use tetris_solver::{QueueSet, Scoring};

use super::scored::scored_moves;
use super::{Clearing, Queues, Solutions, Wishes};
use crate::{Context, Outcome};

impl Clearing {
    /// The solutions that earn some queue's best score, with the sum of those scores.
    pub(crate) fn score<'q>(
        &self,
        queues: Cow<'q, Queues>,
        scoring: Scoring,
        limit: Option<usize>,
        context: &Context<'_>,
    ) -> Outcome<Solutions<'q>> {
        let score = || -> Result<_, GaveUp> {
            let (starts, solver) = self.prepare(queues, &Wishes::default(), context)?;
            let weigh = |queues: &QueueSet| starts.rate(queues).count;
            let scores = solver.scores(&starts, scoring, starts.ranking(limit, &weigh))?;
            let earned = |(&points, queues)| u128::from(points) * u128::from(weigh(queues));
            let points = scores.queues.iter().map(earned).sum();
            Ok(Solutions::new(self.board.clone(), starts, scores.solutions, Some(points)))
        };
        Outcome::unless_gave_up(score())
    }
}

impl Solutions<'_> {
    /// For a single queue that clears: its score, and its best moves with the points of each.
    pub(crate) fn best_play(&self) -> Option<impl Display> {
        let is_one_score = self.points.is_some() && self.solvable().total == 1;
        let best = self.listed.first().filter(|_| is_one_score)?;
        Some(fmt::from_fn(move |f| {
            write!(f, "{} points", best.points())?;
            scored_moves(best).iter().try_for_each(|scored| write!(f, "\n{scored}"))
        }))
    }
}
