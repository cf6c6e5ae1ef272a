//! How many queues build an opening, and how many of those then clear.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tetris_engine::Board;
use tetris_geometry::Grid;
use tetris_search::{GaveUp, Meter};

use super::deal::{Deal, Head};
use super::{Leaders, Opening};
use crate::leftovers::left_after;
use crate::matcher::{Batch, Matcher};
use crate::queues::Borrowed;
use crate::scorekeeper::Scorekeeper;
use crate::spot::Spot;
use crate::survey::{AnyOrders, Stage, filled};
use crate::{Leftovers, QueueSet, Solver};

/// A thread takes so many candidates at a time.
const CANDIDATES_A_TASK: usize = 64;

/// The work on the openings of one multiset.
pub(super) struct Settling<'a> {
    solver: &'a Solver<'a>,
    board: Grid,
    deal: &'a Deal,
    leftovers: Option<Leftovers<'a>>,
    leaders: &'a Leaders,
    /// For each board that an opening leaves, the weight in each future that clears it.
    known: Mutex<FxHashMap<Grid, Arc<[u64]>>>,
}

impl<'a> Settling<'a> {
    pub(super) fn new(
        solver: &'a Solver<'a>,
        deal: &'a Deal,
        leftovers: Option<Leftovers<'a>>,
        leaders: &'a Leaders,
    ) -> Self {
        let board = solver.start.board.to_grid();
        Self { solver, board, deal, leftovers, leaders, known: Mutex::default() }
    }

    pub(super) fn settle_all(&self, candidates: &[&[Spot]]) -> Result<(), GaveUp> {
        let tasks = Vec::from_iter(candidates.chunks(CANDIDATES_A_TASK));
        let done = AtomicUsize::new(0);
        let results = self.solver.each(&tasks, &|some, among| {
            // Half the memory is for the known boards.
            let openings = self.settle_some(some, self.solver.budget.meter_among(2 * among))?;
            // Only now, since a task that runs out of memory is run again.
            openings.into_iter().try_for_each(|opening| self.leaders.add(opening))?;
            self.solver.budget.report_done(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            Ok(())
        });
        results.into_iter().collect()
    }

    fn settle_some(&self, some: &[&[Spot]], mut meter: Meter<'_>) -> Result<Vec<Opening>, GaveUp> {
        meter.check()?;
        let all_rows = some.iter().copied().flatten().fold(0, |rows, spot| rows | spot.rows);
        let stage = Stage {
            board: &self.board,
            rows: self.board.height().max(u128::BITS - all_rows.leading_zeros()),
            steering: &self.solver.start.steering,
            scorekeeper: Scorekeeper::default(),
        };
        let mut orders = stage.orders();
        let Deal { starts, .. } = self.deal;
        meter.take(Matcher::bytes_for(starts.len(), some[0].len()))?;
        let hold = self.solver.rules.hold;
        let mut heads =
            Matcher::new(Batch::new(&Borrowed(&starts[..]), 0..starts.len(), some[0].len(), hold));
        let mut openings = Vec::new();
        for spots in some {
            openings.extend(self.settle(spots, &mut *orders, &mut heads, &mut meter)?);
        }
        Ok(openings)
    }

    /// `None` if it cannot be among the best.
    fn settle(
        &self,
        spots: &[Spot],
        orders: &mut dyn AnyOrders,
        heads: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Opening>, GaveUp> {
        orders.play(spots, heads, meter)?;
        let sum_over_heads = |weigh: &dyn Fn(&Head) -> u64| {
            let mut sum = 0;
            heads.each_number(&heads.covered, |head| sum += weigh(&self.deal.heads[head]));
            sum
        };
        let covered = sum_over_heads(&|head| head.weight);
        if covered < self.leaders.bar() {
            return Ok(None);
        }
        let clearing = self.weights_that_clear(&filled(&self.board, spots), meter)?;
        let solvable = sum_over_heads(&|head| clearing[head.future]);
        if solvable < self.leaders.bar() {
            return Ok(None);
        }
        let steps = orders.steps(spots, heads, &heads.covered, 0);
        let mut tiles = Vec::from_iter(spots.iter().map(|spot| spot.tile()));
        tiles.sort();
        Ok(Some(Opening {
            tiles,
            moves: steps.iter().map(|step| step.mv).collect(),
            covered,
            solvable,
        }))
    }

    /// For each future, the weight of the rests that clear a board, which still has its full rows.
    fn weights_that_clear(
        &self,
        filled: &Grid,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<[u64]>, GaveUp> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let board = Board::from_grid(filled).or(Err(GaveUp::Size))?.without_colours();
        let key = board.to_grid();
        if let Some(weights) = known().get(&key) {
            return Ok(weights.clone());
        }
        meter.check()?;
        let rests =
            self.rests_that_clear(board, filled.full_rows().count() as u32, meter.bytes_left())?;
        let weights = Arc::<[u64]>::from(self.deal.weigh(&rests));
        let bytes_each =
            size_of_val(&*weights) + key.height() as usize * key.width().columns() + 256;
        let mut known = known();
        if known.len() * bytes_each > self.solver.budget.meter_among(2).bytes_left() {
            known.clear();
        }
        known.insert(key, weights.clone());
        Ok(weights)
    }

    /// The rests that clear `board`, on the way to which so many lines have cleared.
    fn rests_that_clear(&self, board: Board, lines: u32, bytes: usize) -> Result<QueueSet, GaveUp> {
        let Deal { rests, supplies, .. } = self.deal;
        let rules = self.solver.rules.clone().with_lines(self.solver.rules.lines.after(lines));
        let mut by_pieces = Vec::new();
        if board.is_empty() && rules.lines.allow(0) && rules.scorekeeper().start().is_met {
            let mut done = QueueSet::none_of(rests.len());
            let may_stop = |&rest: &usize| !rules.use_all || rests[rest].is_empty();
            (0..rests.len()).filter(may_stop).for_each(|rest| done.insert(rest));
            by_pieces.push(([0; 7], done));
        }
        let budget = self.solver.budget.clone().memory(bytes).threads(Some(NonZeroUsize::MIN));
        let solver = Solver::new(board, rules).budget(budget.on_share_done(&|_| {}));
        let Some(Leftovers { are_wanted, .. }) = self.leftovers else {
            let mut clearing = solver.clearing(&rests[..], &[])?;
            by_pieces.iter().for_each(|(_, done)| clearing.add_all(done));
            return Ok(clearing);
        };
        by_pieces.extend(solver.clearing_by_pieces(&rests[..])?);
        let mut wanted = QueueSet::none_of(rests.len());
        let mut left = Vec::new();
        for (rest, &supply) in supplies.iter().enumerate() {
            let ways = by_pieces.iter().filter(|(_, clearing)| clearing.contains(rest));
            left.clear();
            left.extend(ways.map(|&(played, _)| left_after(supply, played)));
            if !left.is_empty() && are_wanted(&left) {
                wanted.insert(rest);
            }
        }
        Ok(wanted)
    }
}
