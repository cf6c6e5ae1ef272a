//! How many queues build an opening, and how many of those then clear.

use std::num::NonZeroUsize;

use tetris_engine::Board;
use tetris_search::{GaveUp, Meter};

use super::Opening;
use super::contest::Contest;
use super::deal::{Deal, Sight};
use super::finishing::{Finishers, Marks, Walk, Wish};
use super::stakes::Stakes;
use crate::atlas::{Atlas, Link, Trails};
use crate::hand::Hand;
use crate::matcher::{BLOCK_QUEUES, Batch, Block, Matcher, count_of};
use crate::preview::{Experience, Game, Planner, Turn};
use crate::queues::Borrowed;
use crate::scorekeeper::Scorekeeper;
use crate::spot::Spot;
use crate::survey::{AnyOrders, Effort, Stage, filled};
use crate::{Leftovers, Solver};

/// A thread keeps the matchers of so many lots, and makes the others when it needs them.
const LOTS_KEPT: usize = 128;

/// Finds the heads of a deal that can build a candidate.
pub(super) struct Builder {
    orders: Box<dyn AnyOrders>,
    heads: Matcher,
}

impl Builder {
    pub(super) fn new(solver: &Solver<'_>, rows: u32, deal: &Deal, pieces: usize) -> Self {
        let stage = Stage {
            board: &solver.start.board.to_grid(),
            rows,
            steering: &solver.start.steering,
            scorekeeper: Scorekeeper::default(),
        };
        let starts = Borrowed(&deal.starts[..]);
        let batch = Batch::new(&starts, 0..deal.starts.len(), pieces, solver.rules.hold);
        Self { orders: stage.orders(), heads: Matcher::new(batch) }
    }

    pub(super) fn heads(
        &mut self,
        spots: &[Spot],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<usize>, GaveUp> {
        self.orders.play(spots, &mut self.heads, meter)?;
        let mut heads = Vec::new();
        self.heads.each_number(&self.heads.covered, |head| heads.push(head));
        Ok(heads)
    }

    /// The candidate that was last looked at, with no figures yet.
    pub(super) fn opening(&self, spots: &[Spot]) -> Opening {
        let steps = self.orders.steps(spots, &self.heads, &self.heads.covered, 0);
        let mut tiles = Vec::from_iter(spots.iter().map(|spot| spot.tile()));
        tiles.sort_unstable();
        Opening {
            tiles,
            moves: steps.iter().map(|step| step.mv).collect(),
            covered: 0,
            solvable: 0,
        }
    }
}

/// What one thread needs to find the losses of a deal's candidates.
pub(super) struct Settler<'a> {
    solver: &'a Solver<'a>,
    contest: &'a Contest<'a>,
    deal: &'a Deal,
    /// The most pieces to play after the opening.
    pieces_left: usize,
    lots: Vec<Option<(Matcher, Finishers)>>,
    /// The lots, with those first that have lately ruled a candidate out.
    hardest: Vec<usize>,
    marks: Marks,
    experience: Experience,
}

impl<'a> Settler<'a> {
    pub(super) fn new(
        solver: &'a Solver<'a>,
        contest: &'a Contest<'a>,
        deal: &'a Deal,
        pieces_left: usize,
    ) -> Self {
        Self {
            solver,
            contest,
            deal,
            pieces_left,
            lots: deal.lots.iter().take(LOTS_KEPT).map(|_| None).collect(),
            hardest: (0..deal.lots.len()).collect(),
            marks: Marks::default(),
            experience: Experience::default(),
        }
    }

    /// It must, before it goes on other trails.
    pub(super) fn forget_plans(&mut self) {
        self.experience = Experience::default();
    }

    /// Settles a candidate by an atlas of its own board.
    pub(super) fn settle_alone(
        &mut self,
        spots: &[Spot],
        stakes: &mut Stakes,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let filled = filled(&self.solver.start.board.to_grid(), spots);
        let board = Board::from_grid(&filled).or(Err(GaveUp::Size))?.without_colours();
        let lines = self.solver.rules.lines.after(filled.full_rows().count() as u32);
        let is_cleared = board.is_empty() && lines.allow(0);
        let bytes = meter.bytes_left() / 2;
        let budget = self.solver.budget.clone().memory(bytes).threads(Some(NonZeroUsize::MIN));
        let rules = self.solver.rules.clone().with_lines(lines);
        let solver = Solver::new(board, rules).budget(budget.on_share_done(&|_| {}));
        let rests = Borrowed(&self.deal.rests[..]);
        let deal = self.deal;
        let supply = |rest: usize| deal.supplies[rest];
        let leftovers = self.contest.search.leftovers.map(|it| Leftovers { supply: &supply, ..it });
        let mut atlas = Atlas::new(&solver, &rests, leftovers, is_cleared)?;
        atlas.chart(&solver, Effort::All)?;
        self.forget_plans();
        self.settle(&[], &mut atlas.trails(bytes), stakes, meter)
    }

    /// Adds the losses of the board that `spots` leave on the trails' first, for as long as they matter.
    pub(super) fn settle(
        &mut self,
        spots: &[Spot],
        trails: &mut Trails<'_>,
        stakes: &mut Stakes,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        for nth in 0..self.hardest.len() {
            let board = self.enter(spots, trails);
            self.lose_in_lot(self.hardest[nth], board, trails, stakes, meter)?;
            if stakes.is_lost() {
                self.hardest[..=nth].rotate_right(1);
                return Ok(());
            }
        }
        let Some(sight) = &self.deal.sight else { return Ok(()) };
        for future in 0..self.deal.futures {
            if stakes.lost(future).is_some() && !stakes.is_lost() {
                let board = self.enter(spots, trails);
                self.lose_by_not_seeing((sight, future), board, trails, stakes, meter)?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, spots: &[Spot], trails: &mut Trails<'_>) -> Link {
        if trails.make_room() {
            self.forget_plans();
        }
        trails.enter(spots)
    }

    /// Adds the rests of one lot that fail even if all their pieces are known.
    fn lose_in_lot(
        &mut self,
        nth: usize,
        board: Link,
        trails: &mut Trails<'_>,
        stakes: &mut Stakes,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let Self { deal, pieces_left, .. } = *self;
        let lot = &deal.lots[nth];
        let at_stake = lot.shares.iter().filter(|share| stakes.lost(share.future).is_some());
        let open = at_stake.fold(Block::default(), |open, share| open.or(&share.rests));
        if open.is_empty() {
            return Ok(());
        }
        let rests = &deal.rests[nth * BLOCK_QUEUES..deal.rests.len().min((nth + 1) * BLOCK_QUEUES)];
        let hold = self.solver.rules.hold;
        let new_matcher = || {
            Matcher::new(Batch::for_any_of(&Borrowed(rests), 0..rests.len(), 0..=pieces_left, hold))
        };
        let mut spare = None;
        let kept = self.lots.get_mut(nth).unwrap_or(&mut spare);
        let (matcher, finishers) =
            kept.get_or_insert_with(|| (new_matcher(), Finishers::default()));
        let leftovers = self.contest.search.leftovers;
        let wish = Wish { rests, lot, use_all: self.solver.rules.use_all, leftovers };
        let bytes = meter.bytes_left();
        let walk = Walk { trails, matcher, finishers, marks: &mut self.marks, meter, wish, open };
        let winning = walk.run(board, pieces_left)?;
        if spare.is_some() {
            meter.give_back(bytes.saturating_sub(meter.bytes_left()));
        }
        for share in &lot.shares {
            stakes.lose(
                share.future,
                share.weight * count_of(&[share.rests.without(&winning)]) as u64,
            );
        }
        Ok(())
    }

    /// Adds what the best strategy for one future loses beyond that.
    fn lose_by_not_seeing(
        &mut self,
        (sight, future): (&Sight, usize),
        board: Link,
        trails: &mut Trails<'_>,
        stakes: &mut Stakes,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let Contest { queues, search, .. } = self.contest;
        let is_kept = |number, played| search.leftovers.is_none_or(|it| it.is_kept(number, played));
        let game = Game {
            queues,
            views: &sight.views,
            see: self.contest.see().unwrap_or(usize::MAX),
            rules: &self.solver.rules,
            saves: &[],
            keeps: search.leftovers.map(|_| &is_kept as _),
            breadth: usize::MAX,
        };
        let mut planner = Planner::new(&game, trails, &mut self.experience, meter);
        let in_full_sight = stakes.lost(future).unwrap_or(0);
        let cap = in_full_sight.saturating_add(stakes.margin(future)).saturating_add(1);
        let step = search.pieces.get();
        let (held, views) = &sight.futures[future];
        let mut loss = 0;
        for &view in views {
            let unplayed = game.queue(view).get(step..).unwrap_or_default();
            let hand =
                Hand { step: step as u32, front: held.unwrap_or(Hand::first(unplayed).front) };
            if loss < cap {
                loss += planner.least_loss(Turn { board, hand, view }, cap - loss)?;
            }
        }
        stakes.lose(future, loss - in_full_sight);
        Ok(())
    }
}
