//! The most points that each of many queues can earn, and the solutions that earn them.
//!
//! A first pass over the tilings finds each queue's best. A second lists the solutions that reach it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use tetris_search::GaveUp;

use super::{Ranking, SolutionList, Task};
use crate::matcher::Block;
use crate::queues::Borrowed;
use crate::{QueueList, QueueSet, Scoring, Solver};

/// The best scores of some queues.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scores {
    /// For each score, the queues whose best it is.
    pub queues: BTreeMap<u32, QueueSet>,
    /// Each solution with each score that it earns, and the queues whose best that is.
    pub solutions: SolutionList,
}

impl Solver<'_> {
    /// For each queue, the most that any way to clear earns.
    ///
    /// ```
    /// use tetris_solver::engine::{Board, geometry::Piece};
    /// use tetris_solver::{Ranking, Rules, Scoring, Solver};
    ///
    /// let solver = Solver::new(Board::default(), Rules::default());
    /// let scores = solver.scores(&[[Piece::O; 5]][..], Scoring::default(), Ranking::default())?;
    /// // Two rows at once, and the empty board.
    /// assert_eq!(Vec::from_iter(scores.queues.into_keys()), [300 + 3000]);
    /// # Ok::<(), tetris_solver::GaveUp>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::solutions`].
    pub fn scores(
        &self,
        queues: &(impl QueueList + ?Sized),
        scoring: Scoring,
        ranking: Ranking<'_>,
    ) -> Result<Scores, GaveUp> {
        self.find_scores(&Borrowed(queues), scoring, ranking)
    }

    fn find_scores(
        &self,
        queues: &dyn QueueList,
        scoring: Scoring,
        ranking: Ranking<'_>,
    ) -> Result<Scores, GaveUp> {
        let mut meter = self.budget.meter_among(4);
        meter.take(queues.count().saturating_mul(size_of::<u32>()))?;
        let best = self.best_points(queues, scoring, ranking)?;
        let solutions = self.find_solutions(queues, &[], ranking, Some((scoring, &best)))?;
        let mut by_points = BTreeMap::new();
        for number in solutions.covered.iter() {
            meter.spend(1)?;
            if !by_points.contains_key(&best[number]) {
                meter.take(solutions.covered.bytes())?;
            }
            let none = || QueueSet::none_of(queues.count());
            by_points.entry(best[number]).or_insert_with(none).insert(number);
        }
        Ok(Scores { queues: by_points, solutions })
    }

    fn best_points(
        &self,
        queues: &dyn QueueList,
        scoring: Scoring,
        ranking: Ranking<'_>,
    ) -> Result<Vec<u32>, GaveUp> {
        let best = Mutex::new(vec![0; queues.count()]);
        self.each_multiset(queues, &[], ranking.keeps, Some(scoring), &|mut task: Task<
            '_,
            '_,
            '_,
        >| {
            let none = vec![Block::default(); task.matcher.covered.len()];
            let mut earning = BTreeMap::<u32, Vec<Block>>::new();
            task.each_playable(&mut |_, orders, _, _| {
                for scored in orders.scored() {
                    let blocks = earning.entry(scored.points).or_insert_with(|| none.clone());
                    blocks[scored.block] = blocks[scored.block].or(&scored.queues);
                }
                Ok(ControlFlow::Continue(()))
            })?;
            let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
            for (points, blocks) in earning {
                task.matcher.each_number(&blocks, |number| best[number] = points.max(best[number]));
            }
            Ok(())
        })?;
        Ok(best.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
