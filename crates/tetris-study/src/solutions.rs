//! The distinct solutions of a pattern: all, the fewest to learn, or those that score best.

use std::collections::BTreeMap;

use tetris_notation::Keep;
use tetris_search::{Budget, GaveUp};
use tetris_solver::{ListedSolution, QueueList, QueueSet, Ranking, Scoring, SolutionList, Solver};

use crate::keep::Choices;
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
    /// For each expression to keep, the starts whose choice it is.
    pub choosing: Vec<QueueSet>,
    /// If the listed ones are a minimal set, what is known of that.
    pub fewest: Option<Fewest>,
}

/// What the queues of a pattern earn at best.
#[derive(Debug)]
#[non_exhaustive]
pub struct BestScores {
    /// The sum of each queue's best points.
    pub points: u128,
    /// The most that any queue earns.
    pub best: Option<u32>,
    /// The solutions that earn some queue's best, each with those queues.
    pub solutions: SolutionSet,
}

impl SolutionSet {
    /// Lists only a smallest set that covers as much, or at a limit the best so far. A solution
    /// that is listed with several scores counts once, with the highest.
    pub fn minimal(self, budget: &Budget<'_>) -> Self {
        let mut places = BTreeMap::new();
        let mut distinct = Vec::<ListedSolution>::new();
        for solution in self.listed {
            let place = match solution.earned() {
                [] => distinct.len(),
                _ => *places.entry(solution.tiles()).or_insert(distinct.len()),
            };
            match distinct.get_mut(place) {
                Some(known) => known.absorb(solution),
                None => distinct.push(solution),
            }
        }
        let sets = Vec::from_iter(distinct.iter().map(ListedSolution::queues));
        let fewest = Fewest::of(&sets, &self.starts, budget);
        Self { count: distinct.len(), listed: fewest.pick(distinct), fewest: Some(fewest), ..self }
    }
}

impl Study {
    /// The solutions, those with the most queues first, and up to `limit` of them. One covers a queue
    /// only if it leaves what is wished. Of several expressions, that is the first that the queue can keep.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn solutions(
        &self,
        wish: &Wish,
        limit: Option<usize>,
        budget: &Budget<'_>,
    ) -> Result<SolutionSet, GaveUp> {
        self.list(wish.keeps(), limit, budget, &mut |solver, starts, ranking| {
            solver.best_solutions(starts, wish.saves(), ranking)
        })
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
        Ok(self.solutions(wish, None, budget)?.minimal(budget))
    }

    /// The best points of the queues, and up to `limit` of the solutions that earn them. If there
    /// are `keeps`, only the ways to clear count that keep the first that the queue can.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn scores(
        &self,
        scoring: Scoring,
        keeps: &[Keep],
        limit: Option<usize>,
        budget: &Budget<'_>,
    ) -> Result<BestScores, GaveUp> {
        let mut by_points = BTreeMap::new();
        let solutions = self.list(keeps, limit, budget, &mut |solver, starts, ranking| {
            let scores = solver.scores(starts, scoring, ranking)?;
            by_points = scores.queues;
            Ok(scores.solutions)
        })?;
        let earned = |(&points, queues)| {
            u128::from(points) * u128::from(solutions.starts.rate(queues).count)
        };
        let points = by_points.iter().map(earned).sum();
        Ok(BestScores { points, best: by_points.into_keys().next_back(), solutions })
    }

    fn list(
        &self,
        keeps: &[Keep],
        limit: Option<usize>,
        budget: &Budget<'_>,
        search: &mut Search<'_>,
    ) -> Result<SolutionSet, GaveUp> {
        let (starts, solver) = self.prepare(keeps, None, budget)?;
        let (SolutionList { best, count, covered, .. }, choosing) = {
            let choices = Choices::new(keeps, &starts, &solver, &mut budget.meter())?;
            let weigh = |queues: &QueueSet| starts.rate(queues).count;
            let is_kept = |number, played| choices.is_kept(number, played);
            let mut ranking = starts.ranking(limit, &weigh);
            ranking.keeps = (!keeps.is_empty()).then_some(&is_kept);
            let found = search(&solver, &starts, ranking)?;
            let choosing = choices.sorted(&found.covered, starts.count());
            (found, choosing)
        };
        Ok(SolutionSet {
            listed: best,
            count,
            solvable: starts.rate(&covered),
            starts,
            choosing,
            fewest: None,
        })
    }
}

type Search<'a> = dyn FnMut(&Solver<'_>, &Starts, Ranking<'_>) -> Result<SolutionList, GaveUp> + 'a;
