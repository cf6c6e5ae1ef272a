//! Puts the candidates before a jury, the likely ones first.
//!
//! While the atlas is partial, a few of its best candidates are each settled by an atlas of their own.
//! That gives a fair answer at a limit, and if nothing can beat them the search ends there.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;
use tetris_search::{GaveUp, Meter};

use super::candidates::{self, Candidate};
use super::contest::{Contest, Offered};
use super::deal::Deal;
use super::jury::{Entrant, Jury};
use super::settling::{Builder, Settler};
use crate::Solver;
use crate::atlas::{Atlas, Trails};
use crate::solver::locked;
use crate::spot::Spot;
use crate::survey::Effort;

/// A thread takes so many candidates at a time.
const CANDIDATES_A_TASK: usize = 64;
/// The most candidates of a partial atlas to settle.
const EARLY_CANDIDATES: usize = 512;
/// For each effort, the rough share of the work that is done once it is over.
const SHARES_DONE: [f64; 3] = [0.02, 0.15, 1.0];

/// One stage of a contest.
struct Round<'a> {
    contest: &'a Contest<'a>,
    jury: &'a dyn Jury,
    atlas: &'a Atlas<'a>,
    stage: usize,
    is_last: bool,
}

impl Contest<'_> {
    pub(super) fn run(&self, solver: &Solver<'_>, jury: &dyn Jury) -> Result<(), GaveUp> {
        let queues = &self.queues.queues;
        if solver.goals_of(queues)?.iter().all(|goal| goal.pieces < self.search.pieces.get()) {
            return Ok(());
        }
        // An opening need not do what is required, so its tilings are found without that.
        let unruled =
            solver.varied(solver.rules.clone().with_requirement(None), solver.budget.clone());
        let mut atlas = Atlas::new(&unruled, queues, self.search.leftovers, false)?;
        let mut tried = FxHashSet::default();
        let mut before = 0.0;
        for (stage, (effort, done)) in Effort::IN_TURN.into_iter().zip(SHARES_DONE).enumerate() {
            if !self.offers.first().is_some_and(|first| jury.may_want(first.weight, [stage, 0, 0]))
            {
                break;
            }
            let charting = if jury.serves_each_start() { 0.1 } else { 0.4 };
            let charted = before + charting * (done - before);
            unruled.in_part(before..charted, |solver| atlas.chart(solver, effort))?;
            let bytes = solver.budget.meter().bytes_left().saturating_sub(atlas.bytes());
            let round = Round {
                contest: self,
                jury,
                atlas: &atlas,
                stage,
                is_last: effort == Effort::Split,
            };
            solver
                .within(solver.budget.clone().memory(bytes))
                .in_part(charted..done, |solver| round.run(solver, &mut tried))?;
            before = done;
        }
        Ok(())
    }
}

impl Round<'_> {
    fn run(&self, solver: &Solver<'_>, tried: &mut FxHashSet<Vec<Spot>>) -> Result<(), GaveUp> {
        let Self { contest, jury, atlas, .. } = *self;
        let is_in_round = |offered: &Offered| {
            self.is_last || jury.serves_each_start() || offered.weight == contest.offers[0].weight
        };
        let offers = &contest.offers[..contest.offers.partition_point(is_in_round)];
        let spare_trails = Mutex::new(Vec::new());
        for (nth, offered) in offers.iter().enumerate() {
            if !jury.may_want(offered.weight, [self.stage, nth, 0]) {
                break;
            }
            // The rest of the memory is for the threads.
            let mut meter = solver.budget.meter_among(2);
            meter.check()?;
            let mut trails = atlas.trails(0);
            let mut candidates = candidates::of_pieces(offered.pieces, &mut trails, &mut meter)?;
            candidates.retain(|candidate| !tried.contains(&candidate.spots));
            if candidates.is_empty() {
                continue;
            }
            let deal = Deal::new(contest, &offered.heads, offered.pieces, &mut meter)?;
            if !self.is_last {
                let tilings = u64::from(trails.enter(&[]).uses);
                let allowance =
                    (EARLY_CANDIDATES.div_ceil(offers.len()), tilings / offers.len() as u64);
                candidates = self.shortlist(solver, &deal, candidates, allowance, &mut meter)?;
                tried.extend(candidates.iter().map(|candidate| candidate.spots.clone()));
            }
            let part = nth as f64 / offers.len() as f64..(nth + 1) as f64 / offers.len() as f64;
            solver.in_part(part, |solver| {
                self.settle_all(solver, (nth, &deal), &candidates, &spare_trails)
            })?;
        }
        Ok(())
    }

    /// The candidates that most queues build: at most so many, and with so many tilings in all.
    fn shortlist(
        &self,
        solver: &Solver<'_>,
        deal: &Deal,
        candidates: Vec<Candidate>,
        (most, mut tilings_left): (usize, u64),
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Candidate>, GaveUp> {
        let mut builder =
            Builder::new(solver, self.atlas.rows, deal, self.contest.search.pieces.get());
        let mut weighed = Vec::new();
        for candidate in candidates {
            let heads = builder.heads(&candidate.spots, meter)?;
            weighed
                .push((heads.iter().map(|&head| deal.heads[head].weight).sum::<u64>(), candidate));
        }
        weighed.sort_by_cached_key(|&(weight, _)| Reverse(weight));
        let is_affordable = |candidate: &Candidate| {
            let has_some = tilings_left > 0;
            tilings_left = tilings_left.saturating_sub(candidate.uses.into());
            has_some
        };
        Ok(weighed
            .into_iter()
            .map(|(_, candidate)| candidate)
            .take(most)
            .take_while(is_affordable)
            .collect())
    }

    fn settle_all<'t>(
        &'t self,
        solver: &Solver<'_>,
        (offer, deal): (usize, &Deal),
        candidates: &[Candidate],
        spare_trails: &Mutex<Vec<Trails<'t>>>,
    ) -> Result<(), GaveUp> {
        let Self { contest, jury, atlas, .. } = *self;
        let pieces = contest.search.pieces.get();
        let is_in_atlas = self.is_last && solver.rules.requirement.is_none();
        let size = if is_in_atlas { CANDIDATES_A_TASK } else { 1 };
        let tasks = Vec::from_iter(candidates.chunks(size).zip((0..).step_by(size)));
        let spare_tools = Mutex::new(Vec::new());
        let done = AtomicUsize::new(0);
        let results = solver.each(&tasks, &|&(some, first), among| {
            if !jury.may_want(contest.offers[offer].weight, [self.stage, offer, first]) {
                return Ok(());
            }
            // The deal has half the memory, and a thread's trails have most of its part of the rest.
            let mut meter = solver.budget.meter_among(4 * among);
            meter.check()?;
            let kept = (locked(&spare_tools).pop(), locked(spare_trails).pop());
            let (mut builder, mut settler) = kept.0.unwrap_or_else(|| {
                let settler = Settler::new(solver, contest, deal, atlas.most_pieces - pieces);
                (Builder::new(solver, atlas.rows, deal, pieces), settler)
            });
            let mut trails = kept.1.unwrap_or_else(|| atlas.trails(2 * meter.bytes_left()));
            settler.forget_plans();
            for (Candidate { spots, .. }, place) in some.iter().zip(first..) {
                let heads = builder.heads(spots, &mut meter)?;
                let entrant = Entrant { deal, heads: &heads, rank: [self.stage, offer, place] };
                let mut stakes = jury.stakes(&entrant);
                match is_in_atlas {
                    _ if stakes.is_lost() => continue,
                    true => settler.settle(spots, &mut trails, &mut stakes, &mut meter)?,
                    false => settler.settle_alone(spots, &mut stakes, &mut meter)?,
                }
                if !stakes.is_lost() {
                    jury.admit(&entrant, &stakes, builder.opening(spots))?;
                }
            }
            locked(&spare_tools).push((builder, settler));
            locked(spare_trails).push(trails);
            solver.budget.report_done(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            solver
                .budget
                .report_best_rate(jury.best(), contest.queues.weight(contest.queues.places()));
            Ok(())
        });
        results.into_iter().collect()
    }
}
