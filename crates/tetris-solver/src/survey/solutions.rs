//! Every solution of many queues, with the queues that each covers.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tetris_engine::Board;
use tetris_geometry::{Grid, Move, Piece};
use tetris_search::GaveUp;

use super::listed::Shortlist;
use super::orders::Scored;
use super::{ListedSolution, Ranking, SolutionList, Task};
use crate::matcher::{Block, count_of};
use crate::queues::Borrowed;
use crate::spot::Spot;
use crate::{QueueList, QueueSet, Scoring, Solver, Tile, tile};

/// A set of placed pieces that clears the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The pieces, sorted.
    pub tiles: Vec<Tile>,
    /// One order of play, which one of its queues allows.
    pub moves: Vec<Move>,
    /// The queues that allow some order. There is at least one.
    pub queues: QueueSet,
}

impl Solution {
    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub fn diagram(&self, board: &Board) -> Grid {
        tile::diagram(&board.to_grid(), &self.tiles)
    }
}

impl From<&ListedSolution> for Solution {
    fn from(listed: &ListedSolution) -> Self {
        Self { tiles: listed.tiles(), moves: listed.moves(), queues: listed.queues().clone() }
    }
}

impl Solver<'_> {
    /// Each distinct solution that some queue allows, those with the most queues first.
    ///
    /// If `saves` has any piece, a solution covers a queue only if it leaves one of them in hold.
    ///
    /// ```
    /// use tetris_solver::engine::Board;
    /// use tetris_solver::engine::geometry::Piece::{I, O};
    /// use tetris_solver::{Rules, Solver};
    ///
    /// let solver = Solver::new(Board::default(), Rules::default());
    /// let solutions = solver.solutions(&[[I, I, O, O, O]][..], &[])?;
    /// // Two I pieces lie on each other, with 0 to 3 of the O pieces to their left.
    /// assert_eq!(solutions.len(), 4);
    /// # Ok::<(), tetris_solver::GaveUp>(())
    /// ```
    ///
    /// # Errors
    /// If the budget stops the search, or a solution could have more than 32 pieces or 128 rows.
    pub fn solutions(
        &self,
        queues: &(impl QueueList + ?Sized),
        saves: &[Piece],
    ) -> Result<Vec<Solution>, GaveUp> {
        let list = self.best_solutions(queues, saves, Ranking::default())?;
        Ok(list.best.into_iter().map(|listed| Solution::from(&listed)).collect())
    }

    /// As [`Solver::solutions`], for long lists: it keeps only the best, and in less memory.
    ///
    /// # Errors
    /// As there.
    pub fn best_solutions(
        &self,
        queues: &(impl QueueList + ?Sized),
        saves: &[Piece],
        ranking: Ranking<'_>,
    ) -> Result<SolutionList, GaveUp> {
        self.find_solutions(&Borrowed(queues), saves, ranking, None)
    }

    /// With `best_scores`, a solution covers a queue only with the points that are listed for that.
    pub(super) fn find_solutions(
        &self,
        queues: &dyn QueueList,
        saves: &[Piece],
        ranking: Ranking<'_>,
        best_scores: Option<(Scoring, &[u32])>,
    ) -> Result<SolutionList, GaveUp> {
        // Half the memory is for the solutions, whichever thread finds them.
        let bytes = self.budget.meter_among(2).bytes_left();
        self.check_size(queues)?;
        let shortlist = Shortlist::new(queues.count(), ranking.limit, bytes);
        let (scoring, best_points) = best_scores.unzip();
        let collector = Collector { best_points, ..Collector::new(shortlist, queues, ranking) };
        self.each_multiset(queues, saves, ranking.keeps, scoring, &|task| collector.collect(task))?;
        collector.into_shortlist().into_list(&mut self.budget.meter())
    }
}

/// Turns tilings into solutions, on any thread.
pub(super) struct Collector<'a> {
    shortlist: Mutex<Shortlist>,
    ranking: Ranking<'a>,
    best_points: Option<&'a [u32]>,
    /// Says which tilings count.
    is_wanted: &'a (dyn Fn(&[Spot]) -> bool + Sync),
    /// The empty set of all the queues, of which a matcher holds only some.
    none: QueueSet,
}

impl<'a> Collector<'a> {
    pub(super) fn new(shortlist: Shortlist, queues: &dyn QueueList, ranking: Ranking<'a>) -> Self {
        Self {
            shortlist: Mutex::new(shortlist),
            ranking,
            best_points: None,
            is_wanted: &|_| true,
            none: QueueSet::none_of(queues.count()),
        }
    }

    pub(super) fn only(self, is_wanted: &'a (dyn Fn(&[Spot]) -> bool + Sync)) -> Self {
        Self { is_wanted, ..self }
    }

    pub(super) fn into_shortlist(self) -> Shortlist {
        self.shortlist.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn shortlist(&self) -> MutexGuard<'_, Shortlist> {
        self.shortlist.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lists the solutions that are made of one multiset.
    ///
    /// They go to the shortlist only at the end, since work that runs out of memory is done again.
    pub(super) fn collect(&self, mut task: Task<'_, '_, '_>) -> Result<(), GaveUp> {
        let least_weight = self.shortlist().least_weight();
        let bytes = self.shortlist().bytes_left.min(task.meter.bytes_left());
        let mut own = Shortlist::new(0, self.ranking.limit, bytes);
        let mut covered = vec![Block::default(); task.matcher.covered.len()];
        let by_best = self.best_points.map(|best| task.matcher.sorted_by(&|number| best[number]));
        task.each_playable(&mut |spots, orders, matcher, meter| {
            let mut list = |blocks: &[Block], points| {
                own.count += 1;
                for (so_far, block) in covered.iter_mut().zip(blocks) {
                    *so_far = so_far.or(block);
                }
                let is_too_light = self.ranking.weigh.is_none()
                    && (count_of(blocks) as u64) < least_weight.max(own.least_weight());
                if is_too_light {
                    return Ok(());
                }
                meter.step(self.none.bytes())?;
                let mut queues = self.none.clone();
                matcher.each_number(blocks, |number| queues.insert(number));
                let steps = orders.steps(spots, matcher, blocks, points);
                own.add(ListedSolution::new(&steps, queues, self.ranking))
            };
            match &by_best {
                _ if !(self.is_wanted)(spots) => {}
                None => list(&matcher.covered, 0)?,
                Some(by_best) => {
                    for (points, blocks) in at_their_best(orders.scored(), by_best) {
                        list(&blocks, points)?;
                    }
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let mut shortlist = self.shortlist();
        task.matcher.each_number(&covered, |number| shortlist.covered.insert(number));
        shortlist.add_all(own)
    }
}

/// For each score, the queues that earn it here and no more anywhere.
fn at_their_best(
    scored: &[Scored],
    by_best: &BTreeMap<u32, Vec<Block>>,
) -> BTreeMap<u32, Vec<Block>> {
    let mut at_best = BTreeMap::new();
    for &Scored { points, block, queues } in scored {
        let Some(with_this_best) = by_best.get(&points) else { continue };
        let queues = queues.and(&with_this_best[block]);
        if !queues.is_empty() {
            let none = || vec![Block::default(); with_this_best.len()];
            let blocks = at_best.entry(points).or_insert_with(none);
            blocks[block] = blocks[block].or(&queues);
        }
    }
    at_best
}
