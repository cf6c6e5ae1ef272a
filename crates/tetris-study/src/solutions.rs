//! The distinct solutions of a pattern: all, the fewest to learn, or those that score best.

use tetris_search::{Budget, GaveUp};
use tetris_solver::{ListedSolution, QueueSet, Scoring, SolutionList};

use crate::keep::own_leftover_meets;
use crate::{Fewest, Rate, Starts, Study, Wish};

/// Solutions, with the queues that each covers.
#[derive(Debug)]
#[non_exhaustive]
pub struct SolutionSet {
    /// The solutions, best first.
    pub listed: Vec<ListedSolution>,
    /// The number of distinct solutions, listed or not.
    pub count: usize,
    /// The share of the queues that some solution covers.
    pub solvable: Rate,
    /// It gives the [rate](Starts::rate) of a solution's queues.
    pub starts: Starts,
    /// If the listed ones are a minimal set, what is known of that.
    pub fewest: Option<Fewest>,
}

/// What the queues of a pattern earn at best.
#[derive(Debug)]
#[non_exhaustive]
pub struct BestScores {
    /// The sum of each queue's best points.
    pub points: u128,
    /// The solutions that earn some queue's best, each with those queues.
    pub solutions: SolutionSet,
}

impl SolutionSet {
    fn new(starts: Starts, found: SolutionList) -> Self {
        let solvable = starts.rate(&found.covered);
        Self { listed: found.best, count: found.count, solvable, starts, fewest: None }
    }
}

impl Study {
    /// The solutions, those with the most queues first, and up to `limit` of them. One covers a queue
    /// only if it leaves what is wished.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn solutions(
        &self,
        wish: &Wish,
        limit: Option<usize>,
        budget: &Budget<'_>,
    ) -> Result<SolutionSet, GaveUp> {
        let (starts, solver) = self.prepare(wish.keeps(), None, budget)?;
        let found = {
            let weigh = |queues: &QueueSet| starts.rate(queues).count;
            let is_kept = own_leftover_meets(wish.keeps(), &starts);
            let mut ranking = starts.ranking(limit, &weigh);
            ranking.keeps = (!wish.keeps().is_empty()).then_some(&is_kept);
            solver.best_solutions(&starts, wish.saves(), ranking)?
        };
        Ok(SolutionSet::new(starts, found))
    }

    /// A smallest set of solutions that covers every solvable queue, or at a limit the best so far.
    ///
    /// # Errors
    /// If the budget stops the search before all the solutions are known.
    pub fn minimal_solutions(
        &self,
        wish: &Wish,
        budget: &Budget<'_>,
    ) -> Result<SolutionSet, GaveUp> {
        let all = self.solutions(wish, None, budget)?;
        let sets = Vec::from_iter(all.listed.iter().map(ListedSolution::queues));
        let fewest = Fewest::of(&sets, &all.starts, budget);
        Ok(SolutionSet { listed: fewest.pick(all.listed), fewest: Some(fewest), ..all })
    }

    /// The best points of the queues, and up to `limit` of the solutions that earn them.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn scores(
        &self,
        scoring: Scoring,
        limit: Option<usize>,
        budget: &Budget<'_>,
    ) -> Result<BestScores, GaveUp> {
        let (starts, solver) = self.prepare(&[], None, budget)?;
        let weigh = |queues: &QueueSet| starts.rate(queues).count;
        let scores = solver.scores(&starts, scoring, starts.ranking(limit, &weigh))?;
        let earned = |(&points, queues)| u128::from(points) * u128::from(weigh(queues));
        let points = scores.queues.iter().map(earned).sum();
        Ok(BestScores { points, solutions: SolutionSet::new(starts, scores.solutions) })
    }
}
