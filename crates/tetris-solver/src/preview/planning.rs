//! A plan for each start, made better in rounds. The early ones are quick, and the last is the proof.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use tetris_geometry::Move;
use tetris_search::{GaveUp, Meter};

use super::{Experience, Game, Planner, Preview, Strategy, Turn, ViewId, Viewer, Views};
use crate::atlas::{Atlas, Trails};
use crate::hand::Hand;
use crate::solver::locked;
use crate::sorted::Sorted;
use crate::survey::Effort;
use crate::{QueueSet, Solver};

/// With fewer starts than this, threads share the first moves of each.
const STARTS_FOR_ALL_THREADS: usize = 64;

/// Some tilings to add to the atlas, and the searches that follow.
struct Stage {
    effort: Effort,
    /// The time to add them, where all take 1.
    cost: f64,
    /// The moves that each search tries a turn, and its time for a thousand queues.
    rounds: &'static [(usize, f64)],
}

const STAGES: [Stage; 3] = [
    Stage { effort: Effort::Glance, cost: 0.02, rounds: &[(1, 0.0)] },
    Stage { effort: Effort::Unsplit, cost: 0.18, rounds: &[(1, 0.0)] },
    Stage {
        effort: Effort::Split,
        cost: 0.8,
        rounds: &[(1, 0.0), (2, 0.0001), (4, 0.0005), (usize::MAX, 0.01)],
    },
];

/// The best way so far to play on from one start.
struct Plan {
    loss: u64,
    /// Of two plans that lose as much, the one of lesser rank stands, whichever thread is first.
    rank: usize,
    first_move: Option<Move>,
    /// The places of the queues that succeed.
    won: Vec<Range<usize>>,
}

/// The queues that look alike at the first turn.
struct Start {
    places: Range<usize>,
    view: ViewId,
    plan: Mutex<Plan>,
}

pub(super) struct Planning<'a> {
    queues: Sorted,
    views: Views,
    starts: Vec<Start>,
    see: usize,
    preview: Preview<'a>,
    /// The weight that all the plans win.
    won: AtomicU64,
}

impl<'a> Planning<'a> {
    pub(super) fn new(
        queues: Sorted,
        (see, hold): (usize, bool),
        preview: Preview<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        let mut viewer = Viewer::new(&queues, see, hold, preview.keeps.is_some());
        let runs = viewer.add(queues.places(), 0, meter)?;
        let views = viewer.views;
        meter.take(runs.len() * size_of::<Start>() + queues.places().len() * size_of::<usize>())?;
        let start = |(places, view): (Range<usize>, _)| {
            let plan = Plan {
                loss: queues.weight(places.clone()),
                rank: 0,
                first_move: None,
                won: Vec::new(),
            };
            Start { places, view, plan: Mutex::new(plan) }
        };
        let starts = runs.into_iter().map(start).collect();
        Ok(Self { queues, views, starts, see, preview, won: AtomicU64::new(0) })
    }

    pub(super) fn strategy(&self) -> Strategy {
        let mut clearing = QueueSet::none_of(self.queues.places().len());
        for start in &self.starts {
            let plan = locked(&start.plan);
            // No plan cares for a queue of no weight.
            let counts = |&place: &usize| self.queues.weight(place..place + 1) > 0;
            for place in plan.won.iter().cloned().flatten().filter(counts) {
                clearing.insert(self.queues.number(place));
            }
        }
        let first_move =
            if let [only] = &self.starts[..] { locked(&only.plan).first_move } else { None };
        Strategy { clearing, first_move }
    }

    pub(super) fn improve(&self, solver: &Solver<'_>) -> Result<(), GaveUp> {
        let thousands = self.queues.places().len() as f64 / 1000.0;
        let of_rounds =
            STAGES.iter().flat_map(|stage| stage.rounds).map(|(_, cost)| cost * thousands);
        let all_costs = 1.0 + of_rounds.sum::<f64>();
        let mut spent = 0.0;
        let mut next_part = |cost: f64| {
            spent += cost;
            (spent - cost) / all_costs..spent / all_costs
        };
        let mut atlas = Atlas::new(solver, &self.queues.queues, None, false)?;
        for Stage { effort, cost, rounds } in STAGES {
            if self.starts.iter().all(|start| locked(&start.plan).loss == 0) {
                break;
            }
            solver.in_part(next_part(cost), |solver| atlas.chart(solver, effort))?;
            let bytes = solver.budget.meter().bytes_left().saturating_sub(atlas.bytes());
            let solver = solver.within(solver.budget.clone().memory(bytes));
            let spare = Mutex::default();
            for &(breadth, cost) in rounds {
                solver.in_part(next_part(cost * thousands), |solver| {
                    self.search(solver, &atlas, breadth, &spare)
                })?;
            }
        }
        Ok(())
    }

    /// One round, which tries so many moves a turn. Threads leave what they learn among the `spare`.
    fn search<'t>(
        &self,
        solver: &Solver<'_>,
        atlas: &'t Atlas<'_>,
        breadth: usize,
        spare: &Mutex<Vec<(Trails<'t>, Experience)>>,
    ) -> Result<(), GaveUp> {
        let Self { queues, views, see, preview: Preview { saves, keeps, .. }, .. } = self;
        let game =
            Game { queues, views, see: *see, rules: &solver.rules, saves, keeps: *keeps, breadth };
        let shares =
            if self.starts.len() < STARTS_FOR_ALL_THREADS { STARTS_FOR_ALL_THREADS } else { 1 };
        let mut tasks = Vec::new();
        for start in &self.starts {
            let mut plan = locked(&start.plan);
            plan.rank = 0;
            if plan.loss > 0 {
                tasks.extend((0..shares.min(breadth)).map(|share| (start, share)));
            }
        }
        locked(spare).iter_mut().for_each(|(_, experience)| experience.keep_only_verdicts());
        let done = AtomicUsize::new(0);
        let results = solver.each(&tasks, &|&(start, share), among| {
            // Half of a thread's memory is for its trails.
            let mut meter = solver.budget.meter_among(2 * among);
            meter.check()?;
            let fresh = || (atlas.trails(meter.bytes_left()), Experience::default());
            let kept = locked(spare).pop();
            let (mut trails, mut experience) = kept.unwrap_or_else(fresh);
            if trails.make_room() {
                experience = Experience::default();
            }
            let planner = Planner::new(&game, &mut trails, &mut experience, &mut meter);
            self.try_moves(&game, planner, start, &|nth| nth % shares == share)?;
            locked(spare).push((trails, experience));
            solver.budget.report_done(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            let won = self.won.load(Ordering::Relaxed);
            solver.budget.report_best_rate(won, self.queues.weight(self.queues.places()));
            Ok(())
        });
        results.into_iter().collect()
    }

    /// Tries to stop at once, and those of the first moves that are this task's.
    fn try_moves(
        &self,
        game: &Game<'_>,
        mut planner: Planner<'_, '_, '_>,
        start: &Start,
        is_own: &dyn Fn(usize) -> bool,
    ) -> Result<(), GaveUp> {
        let hand = Hand::first(self.queues.queue(start.places.start));
        let turn = Turn { board: planner.trails.enter(&[]), hand, view: start.view };
        let won = game.won(turn, start.places.clone()).map(|place| place..place + 1).collect();
        self.offer(
            start,
            Plan { loss: game.loss_by_stopping(turn), rank: 0, first_move: None, won },
        );

        let mut options = planner.options(turn)?;
        for nth in 0.. {
            let Some(choice @ (piece, board)) = options.next(planner.trails) else { break };
            let rank = nth + 1;
            let cap = {
                let best = locked(&start.plan);
                best.loss + u64::from(rank < best.rank)
            };
            if cap == 0 || !is_own(nth) {
                continue;
            }
            let loss = planner.loss_by(turn, choice, cap)?;
            if loss < cap {
                let mut won = Vec::new();
                planner.follow(turn, choice, start.places.clone(), &mut won)?;
                let steps = planner.trails.steps(turn.board, piece);
                let first_move =
                    steps.iter().find(|step| step.to.node == board.node).map(|step| step.mv);
                self.offer(start, Plan { loss, rank, first_move, won });
            }
        }
        Ok(())
    }

    fn offer(&self, start: &Start, plan: Plan) {
        let mut best = locked(&start.plan);
        if (plan.loss, plan.rank) < (best.loss, best.rank) {
            self.won.fetch_add(best.loss - plan.loss, Ordering::Relaxed);
            *best = plan;
        }
    }
}
