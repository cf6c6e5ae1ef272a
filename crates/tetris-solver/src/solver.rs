//! The solver's questions, and how each is split into searches.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tetris_engine::{Board, Steering};
use tetris_geometry::{Move, Piece};
use tetris_search::{Budget, GaveUp, Pool};

use crate::field::Start;
use crate::graph::{self, AllOrders, Counts};
use crate::rules::Goal;
use crate::search::{AnySearch, Outcome, Question};
use crate::{Answer, Reason, Rules};

/// Fewer queues with the same pieces than this are searched one by one.
const QUEUES_WORTH_SHARING: usize = 12;
/// A shared search is dropped once it costs about what separate ones would.
const STEPS_A_QUEUE: u64 = 30_000;

/// Answers questions about one board. The answers do not depend on the number of threads.
pub struct Solver<'a> {
    start: Start,
    rules: Rules,
    budget: Budget<'a>,
    pool: OnceLock<Pool>,
}

impl<'a> Solver<'a> {
    /// A solver with no time limit, 1 GiB of memory and one thread a core.
    pub fn new(board: Board, rules: Rules) -> Self {
        let start = Start::new(board, rules.movement.into());
        Self { start, rules, budget: Budget::new(), pool: OnceLock::new() }
    }

    /// Moves pieces in this way, whatever the rules say. That allows a kick table of your own.
    pub fn steering(mut self, steering: Steering) -> Self {
        self.start.steering = steering;
        self
    }

    /// Replaces all the limits.
    pub fn budget(self, budget: Budget<'a>) -> Self {
        Self { budget, pool: OnceLock::new(), ..self }
    }

    /// Caps the bytes that all searches together may use.
    pub fn memory(self, bytes: usize) -> Self {
        Self { budget: self.budget.memory(bytes), ..self }
    }

    /// Caps the threads that share many queues. `None` is one a core.
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { budget: self.budget.threads(threads), pool: OnceLock::new(), ..self }
    }

    /// Calls `watcher` often with the positions tried since its last call. `false` stops the work.
    pub fn watch(self, watcher: &'a (dyn Fn(u64) -> bool + Sync + 'a)) -> Self {
        Self { budget: self.budget.watch(watcher), ..self }
    }

    /// Whether `queue` clears the board.
    pub fn solve(&self, queue: &[Piece]) -> Answer {
        self.solve_among(queue, 1).unwrap_or_else(Answer::Unknown)
    }

    /// A reason, found without searching, why `queue` cannot clear the board. Without one it may still fail.
    pub fn obstacle(&self, queue: &[Piece]) -> Option<Reason> {
        let mut hardest = Reason::CellCount;
        for goal in self.goals(queue.len()) {
            let reason = self.search(goal, queue, 1).ok()?.obstacle()?;
            hardest = hardest.max(reason);
        }
        Some(hardest)
    }

    /// The answer for each queue, in order.
    pub fn solve_all(&self, queues: &[impl AsRef<[Piece]> + Sync]) -> Vec<Answer> {
        let answers = self.each(queues, |queue, among| self.solve_among(queue.as_ref(), among));
        answers.into_iter().map(|answer| answer.unwrap_or_else(Answer::Unknown)).collect()
    }

    /// For each queue, one order of play for each distinct set of placed pieces that clears the board.
    pub fn tilings(
        &self,
        queues: &[impl AsRef<[Piece]> + Sync],
    ) -> Vec<Result<Vec<Vec<Move>>, GaveUp>> {
        self.each(queues, |queue, among| {
            let mut all = Vec::new();
            let mut kept = self.budget.meter_among(among);
            for goal in self.goals(queue.as_ref().len()) {
                let mut found = self.search(goal, queue.as_ref(), among)?.tilings()?;
                kept.take(found.len() * (goal.pieces + 4) * size_of::<Move>())?;
                found.sort_unstable();
                all.append(&mut found);
            }
            Ok(all)
        })
    }

    /// Whether each queue clears the board. For many orders of the same pieces this is far faster
    /// than [`Solver::solve_all`].
    ///
    /// # Errors
    /// If the search gave up on any of them.
    pub fn solvable(&self, queues: &[impl AsRef<[Piece]> + Sync]) -> Result<Vec<bool>, GaveUp> {
        let mut solved = vec![false; queues.len()];
        let longest = queues.iter().map(|queue| queue.as_ref().len()).max().unwrap_or(0);
        for goal in self.start.goals(longest) {
            let start_of = |index: &usize| self.rules.reachable(goal, queues[*index].as_ref());
            let is_open = |index: &usize| {
                !solved[*index] && self.rules.allow(goal, queues[*index].as_ref().len())
            };
            let open = Vec::from_iter((0..queues.len()).filter(is_open));
            let alike = Vec::from_iter(open.chunk_by(|a, b| start_of(a) == start_of(b)));
            let starts = Vec::from_iter(alike.iter().map(|indices| start_of(&indices[0])));
            for (indices, clears) in alike.iter().zip(self.solvable_for(goal, &starts)?) {
                indices.iter().for_each(|&index| solved[index] = clears);
            }
        }
        Ok(solved)
    }

    fn solvable_for(&self, goal: Goal, queues: &[&[Piece]]) -> Result<Vec<bool>, GaveUp> {
        let mut groups = FxHashMap::<Counts, Vec<usize>>::default();
        for (index, queue) in queues.iter().enumerate().filter(|_| goal.pieces <= graph::MAX_PIECES)
        {
            let mut counts = Counts::default();
            queue.iter().for_each(|piece| counts[piece.index()] += 1);
            groups.entry(counts).or_default().push(index);
        }
        let groups = Vec::from_iter(
            groups.into_iter().filter(|(_, group)| group.len() >= QUEUES_WORTH_SHARING),
        );
        let shared = self.each(&groups, |(counts, group), among| {
            let meter =
                self.budget.meter_among(4 * among).with_work(STEPS_A_QUEUE * group.len() as u64);
            let orders = AllOrders { counts: *counts, to_play: goal.pieces };
            let Ok(mut graph) = self.start.with_field(goal, meter, orders) else {
                return Ok(vec![]);
            };
            Ok(Vec::from_iter(group.iter().map(|&at| graph.clears(queues[at], self.rules.hold))))
        });

        let mut answers = vec![None; queues.len()];
        for ((_, group), results) in groups.iter().zip(shared) {
            for (&at, clears) in group.iter().zip(results?) {
                answers[at] = Some(clears);
            }
        }
        let rest = Vec::from_iter((0..queues.len()).filter(|&at| answers[at].is_none()));
        let searched = self.each(&rest, |&at, among| self.search(goal, queues[at], among)?.solve());
        for (at, outcome) in rest.into_iter().zip(searched) {
            answers[at] = Some(matches!(outcome?, Outcome::Clears(_)));
        }
        Ok(answers.into_iter().flatten().collect())
    }

    /// The goals that the rules allow for a queue of this length, fewest lines first.
    fn goals(&self, queue_len: usize) -> impl Iterator<Item = Goal> {
        self.start.goals(queue_len).filter(move |&goal| self.rules.allow(goal, queue_len))
    }

    fn solve_among(&self, queue: &[Piece], among: usize) -> Result<Answer, GaveUp> {
        let mut hardest = Reason::CellCount;
        for goal in self.goals(queue.len()) {
            match self.search(goal, queue, among)?.solve()? {
                Outcome::Clears(moves) => return Ok(Answer::Yes(moves)),
                Outcome::Fails(reason) => hardest = hardest.max(reason),
            }
        }
        Ok(Answer::No(hardest))
    }

    /// A search that shares the memory `among` so many.
    fn search<'s>(
        &'s self,
        goal: Goal,
        queue: &'s [Piece],
        among: usize,
    ) -> Result<Box<dyn AnySearch + 's>, GaveUp> {
        let queue = self.rules.reachable(goal, queue);
        let question = Question { queue, pieces: goal.pieces, hold: self.rules.hold };
        self.start.with_field(goal, self.budget.meter_among(among), question)
    }

    /// Runs `job` on each item, with the number of jobs that share the memory.
    fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&T, usize) -> Result<R, GaveUp> + Sync,
    ) -> Vec<Result<R, GaveUp>> {
        if let [only] = items {
            return vec![job(only, 1)];
        }
        let pool = self.pool.get_or_init(|| self.budget.pool());
        let mut results = pool.map(items, |item| job(item, pool.threads()));
        for (result, item) in results.iter_mut().zip(items) {
            // A job that outgrew its share gets all the memory, as it would on one thread.
            if pool.threads() > 1 && matches!(result, Err(GaveUp::Memory)) {
                *result = job(item, 1);
            }
        }
        results
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}
