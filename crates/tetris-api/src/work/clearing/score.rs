//! The best scores of a pattern's queues.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::{Move, TSpin};
use tetris_search::GaveUp;
use tetris_solver::{Earned, ListedSolution, QueueSet, Scoring};

use super::{Clearing, Queues, Solutions, Wishes};
use crate::notice::counted;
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

/// A move, and what it earns.
#[derive(Serialize)]
pub(super) struct ScoredMove {
    #[serde(rename = "move")]
    mv: Move,
    points: u32,
    lines: u32,
    spin: TSpin,
}

pub(super) fn scored_moves(solution: &ListedSolution) -> Vec<ScoredMove> {
    let scored = |(mv, &Earned { points, lines, spin, .. })| ScoredMove { mv, points, lines, spin };
    solution.moves().into_iter().zip(solution.earned()).map(scored).collect()
}

impl Display for ScoredMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.mv, self.points)?;
        if self.lines > 0 {
            write!(f, ", {}", counted(self.lines as usize, "line"))?;
        }
        match self.spin {
            TSpin::None => Ok(()),
            TSpin::Mini => f.write_str(", mini T-spin"),
            _ => f.write_str(", T-spin"),
        }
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
