//! The best strategy of a player who sees only the next few pieces.
//!
//! The [`map`] has every move that can lead to a clear, and the [`views`] are what the player can
//! know. The [`planner`] searches the two together.

mod map;
mod planner;
mod views;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tetris_geometry::{Move, Piece};
use tetris_search::GaveUp;

use self::map::{Map, START};
use self::planner::{Experience, Game, Planner, Turn};
use self::views::Views;
use crate::hand::Hand;
use crate::queues::Borrowed;
use crate::sorted::Sorted;
use crate::survey::Effort;
use crate::{BestSoFar, Keeps, QueueList, QueueSet, Solver};

/// A first search tries only so many moves a turn. What it loses is a bound for the full one.
const FEW_MOVES: usize = 3;
/// With fewer views of the first turn than this, threads share the moves of each.
const VIEWS_FOR_ALL_THREADS: usize = 64;

/// What a player sees of the queue, and wants to have left.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Preview<'a> {
    /// The unplayed pieces that are known in each turn. With hold, 1 counts as 2.
    pub see: NonZeroUsize,
    /// If it has any piece, one of them must be left in hold.
    pub saves: &'a [Piece],
    /// A clear counts only if this agrees.
    pub keeps: Option<Keeps<'a>>,
}

impl Preview<'_> {
    /// A player who sees so many pieces, and wants only to clear.
    pub fn new(see: NonZeroUsize) -> Self {
        Self { see, saves: &[], keeps: None }
    }
}

/// What the best strategy achieves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strategy {
    /// The queues that it clears.
    pub clearing: QueueSet,
    /// Its first move, if all the queues look alike at the start and some of them clear.
    pub first_move: Option<Move>,
}

/// The best way so far to play on from one view of the first turn.
struct Plan {
    loss: u64,
    /// Of two plans that lose as much, the one of lesser rank stands, whichever thread is first.
    rank: usize,
    first_move: Option<Move>,
    /// The places of the queues that succeed.
    won: Vec<usize>,
}

struct Planning<'a> {
    queues: Sorted,
    views: Views,
    plans: Vec<Mutex<Plan>>,
    preview: Preview<'a>,
}

impl Solver<'_> {
    /// The strategy that clears the most queues, by their weights, if queues that look alike so far
    /// must get the same move. The player knows the list, but not which queue is being dealt.
    ///
    /// ```
    /// use tetris_solver::engine::geometry::Piece::{I, L, O};
    /// use tetris_solver::engine::{Board, geometry::Width};
    /// use tetris_solver::{Preview, Rules, Solver};
    ///
    /// // In a field two wide, only another I fits beside the first.
    /// let solver = Solver::new(Board::new(Width::new(2)?), Rules::default().with_lines(4));
    /// let queues = [[I, I], [I, O], [I, L]];
    /// let best = solver.strategy(&queues[..], Preview::new(1.try_into()?))?.found;
    /// assert_eq!(Vec::from_iter(best.clearing.iter()), [0]);
    /// assert_eq!(best.first_move, Some("I10".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the queues do not fit in memory, or the rows to clear have over 128 cells.
    pub fn strategy(
        &self,
        queues: &(impl QueueList + ?Sized),
        preview: Preview<'_>,
    ) -> Result<BestSoFar<Strategy>, GaveUp> {
        self.find_strategy(&Borrowed(queues), preview)
    }

    fn find_strategy(
        &self,
        list: &dyn QueueList,
        preview: Preview<'_>,
    ) -> Result<BestSoFar<Strategy>, GaveUp> {
        let mut meter = self.budget.meter();
        let queues = Sorted::new(list, &mut meter)?;
        let see = preview.see.get().max(1 + usize::from(self.rules.hold));
        let views = Views::new(&queues, see, &mut meter)?;
        if see >= list.longest() && views.at_start > 1 && preview.keeps.is_none() {
            let found =
                Strategy { clearing: self.clearing(list, preview.saves)?, first_move: None };
            return Ok(BestSoFar { found, gave_up: None });
        }
        meter
            .take(views.at_start * 2 * size_of::<Plan>() + list.count() * 2 * size_of::<usize>())?;
        let no_plan = |loss| Mutex::new(Plan { loss, rank: 0, first_move: None, won: Vec::new() });
        let plans = views.all[..views.at_start].iter().map(|view| no_plan(view.weight)).collect();
        let planning = Planning { queues, views, plans, preview };

        let solver = self.within(self.budget.clone().memory(meter.bytes_left()));
        let searched = Effort::IN_TURN.into_iter().try_for_each(|(effort, part)| {
            solver.in_part(part, |solver| planning.improve(solver, effort))
        });
        if searched == Err(GaveUp::Size) {
            return Err(GaveUp::Size);
        }
        let mut clearing = QueueSet::none_of(list.count());
        for plan in &planning.plans {
            locked(plan)
                .won
                .iter()
                .for_each(|&place| clearing.insert(planning.queues.number(place)));
        }
        let first_move =
            if let [only] = &planning.plans[..] { locked(only).first_move } else { None };
        Ok(BestSoFar { found: Strategy { clearing, first_move }, gave_up: searched.err() })
    }
}

impl Planning<'_> {
    /// Looks for better plans among the moves of some tilings.
    fn improve(&self, solver: &Solver<'_>, effort: Effort) -> Result<(), GaveUp> {
        if self.plans.iter().all(|plan| locked(plan).loss == 0) {
            return Ok(());
        }
        let map =
            solver.in_part(0.0..0.7, |solver| Map::new(solver, &self.queues.queues, effort))?;
        let mut meter = solver.budget.meter();
        meter.take(map.bytes())?;
        let solver = solver.within(solver.budget.clone().memory(meter.bytes_left()));
        let game = |breadth| Game {
            map: &map,
            queues: &self.queues,
            views: &self.views,
            rules: &solver.rules,
            saves: self.preview.saves,
            keeps: self.preview.keeps,
            breadth,
        };
        solver.in_part(0.7..0.75, |solver| self.search(solver, &game(FEW_MOVES)))?;
        if effort == Effort::All {
            solver.in_part(0.75..1.0, |solver| self.search(solver, &game(usize::MAX)))?;
        }
        Ok(())
    }

    fn search(&self, solver: &Solver<'_>, game: &Game<'_>) -> Result<(), GaveUp> {
        let mut tasks = Vec::new();
        for (view, plan) in self.plans.iter().enumerate() {
            let turn = Turn { node: START, hand: Hand::first(game.queue(view)), view };
            let mut plan = locked(plan);
            plan.rank = 0;
            let loss = game.loss_by_stopping(turn);
            if loss < plan.loss {
                *plan = Plan { loss, rank: 0, first_move: None, won: game.won(turn).collect() };
            }
            if self.plans.len() < VIEWS_FOR_ALL_THREADS {
                tasks.extend((0..game.options(turn).count()).map(|nth| (turn, nth..nth + 1)));
            } else if plan.loss > 0 {
                tasks.push((turn, 0..usize::MAX));
            }
        }
        let spare = Mutex::new(Vec::<Experience>::new());
        let done = AtomicUsize::new(0);
        let results = solver.each(&tasks, &|(turn, moves), among| {
            let mut meter = solver.budget.meter_among(among);
            meter.check()?;
            let mut experience = locked(&spare).pop().unwrap_or_default();
            self.try_moves(game, Planner::new(game, &mut experience, meter), *turn, moves)?;
            locked(&spare).push(experience);
            solver.budget.report_done(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            Ok(())
        });
        results.into_iter().collect()
    }

    /// Tries some of the first moves of one view.
    fn try_moves(
        &self,
        game: &Game<'_>,
        mut planner: Planner<'_, '_>,
        turn: Turn,
        moves: &Range<usize>,
    ) -> Result<(), GaveUp> {
        let plan = &self.plans[turn.view];
        for (edge, rank) in game.options(turn).zip(1..).take(moves.end).skip(moves.start) {
            let cap = {
                let best = locked(plan);
                best.loss + u64::from(rank < best.rank)
            };
            if cap == 0 {
                break;
            }
            let loss = planner.loss_by(turn, edge, cap)?;
            if loss < cap {
                let mut won = Vec::new();
                planner.follow(turn, edge, &mut won)?;
                let mut best = locked(plan);
                if (loss, rank) < (best.loss, best.rank) {
                    *best = Plan { loss, rank, first_move: Some(edge.mv()), won };
                }
            }
        }
        Ok(())
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
