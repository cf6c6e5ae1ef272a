//! Every solution of many queues, with the queues that each covers.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tetris_engine::Board;
use tetris_geometry::{Grid, Move, Piece};
use tetris_search::{GaveUp, Meter};

use super::listed::Shortlist;
use super::matcher::Block;
use super::{ListedSolution, Matcher, Ranking, SolutionList, Survey, Tools};
use crate::multiset::Multiset;
use crate::queues::{Borrowed, Expanded};
use crate::{QueueList, QueueSet, Solver, Tile, tile};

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
        self.find_solutions(&Borrowed(queues), saves, ranking)
    }

    fn find_solutions(
        &self,
        queues: &dyn QueueList,
        saves: &[Piece],
        ranking: Ranking<'_>,
    ) -> Result<SolutionList, GaveUp> {
        let goals = self.goals_of(queues)?;
        let expanded = Expanded::if_short(queues);
        let queues = expanded.as_ref().map_or(queues, |it| it as _);
        // Half the memory is for the solutions, whichever thread finds them.
        let bytes = self.budget.meter_among(2).bytes_left();
        let mut shortlist = Shortlist::new(queues.count(), ranking.limit, bytes);
        if self.is_cleared_already() {
            shortlist.covered = self.clearing(queues, saves)?;
        }
        if !shortlist.covered.is_empty() {
            shortlist.count = 1;
            shortlist.add(ListedSolution::new(&[], shortlist.covered.clone(), ranking))?;
        }
        let collector = Collector {
            shortlist: Mutex::new(shortlist),
            ranking,
            none: QueueSet::none_of(queues.count()),
        };
        for goal in goals {
            if goal.pieces > tile::MAX_PIECES {
                return Err(GaveUp::Size);
            }
            let groups = self.groups(goal, queues, &collector.none)?;
            // For each multiset of pieces, the numbers of the queues that could play it.
            let mut able = BTreeMap::<Multiset, Vec<&[u32]>>::new();
            for group in &groups {
                for pieces in group.playable(goal.pieces, saves) {
                    able.entry(pieces).or_default().push(&group.numbers);
                }
            }
            let survey = Survey::new(self, goal)?;
            let outcomes =
                survey.each(&Vec::from_iter(able), |(pieces, numbers), tools, meter| {
                    meter.take(meter.bytes_left() / 2)?;
                    let count = numbers.iter().map(|numbers| numbers.len()).sum();
                    meter.take(Matcher::bytes_for(count, goal.pieces))?;
                    let matcher = survey.matcher(queues, &numbers.concat());
                    collector.collect(&survey, *pieces, matcher, tools, meter)
                })?;
            collector.shortlist().count += outcomes.iter().sum::<usize>();
        }
        let shortlist = collector.shortlist.into_inner().unwrap_or_else(PoisonError::into_inner);
        shortlist.into_list(&mut self.budget.meter())
    }
}

/// Turns tilings into solutions, on any thread.
struct Collector<'a> {
    shortlist: Mutex<Shortlist>,
    ranking: Ranking<'a>,
    /// The empty set of all the queues, of which a matcher holds only some.
    none: QueueSet,
}

impl Collector<'_> {
    fn shortlist(&self) -> MutexGuard<'_, Shortlist> {
        self.shortlist.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lists the solutions that are made of `pieces`, and returns their number.
    ///
    /// They go to the shortlist only at the end, since work that runs out of memory is done again.
    fn collect(
        &self,
        survey: &Survey<'_, '_>,
        pieces: Multiset,
        mut matcher: Matcher,
        Tools { tilers, orders }: &mut Tools<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<usize, GaveUp> {
        let least_weight = self.shortlist().least_weight();
        let bytes = self.shortlist().bytes_left.min(meter.bytes_left());
        let mut own = Shortlist::new(0, self.ranking.limit, bytes);
        let mut covered = vec![Block::default(); matcher.covered.len()];
        let all = (pieces, 0..=u8::MAX);
        let _ = survey.each_tiling(
            tilers,
            &mut matcher,
            all,
            meter,
            &mut |spots, matcher, meter| {
                if !orders.play(spots, matcher, meter)? {
                    return Ok(ControlFlow::Continue(()));
                }
                own.count += 1;
                for (so_far, block) in covered.iter_mut().zip(&matcher.covered) {
                    *so_far = so_far.or(block);
                }
                let is_too_light = self.ranking.weigh.is_none()
                    && (matcher.covered_count() as u64) < least_weight.max(own.least_weight());
                if !is_too_light {
                    meter.step(self.none.bytes())?;
                    let mut queues = self.none.clone();
                    matcher.insert_numbers(&matcher.covered, &mut queues);
                    own.add(ListedSolution::new(
                        &orders.moves(spots, matcher),
                        queues,
                        self.ranking,
                    ))?;
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        let mut shortlist = self.shortlist();
        matcher.insert_numbers(&covered, &mut shortlist.covered);
        shortlist.add_all(own)
    }
}
