use std::fmt;
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rayon::ThreadPool;
use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;
use tetris_engine::Board;
use tetris_geometry::{Move, Piece};

use crate::bits::Wide;
use crate::budget::{Budget, Watcher};
use crate::field::{Census, Field};
use crate::graph::{self, Counts, Graph};
use crate::rules::Goal;
use crate::search::Search;
use crate::{Answer, GaveUp, Reason, Rules};

/// Fewer queues with the same pieces than this are searched one by one.
const QUEUES_WORTH_SHARING: usize = 12;
/// A shared search is dropped once it costs about what separate ones would.
const POSITIONS_A_QUEUE: usize = 1000;

/// Runs `$body` with `$field` in the narrowest kind of set that holds the goal's rows.
macro_rules! with_field {
    ($solver:expr, $goal:expr, $budget:expr, |$field:ident| $body:expr) => {{
        let Solver { board, census, rules, .. } = $solver;
        match census.rows($goal, rules.movement) * board.width().columns() {
            ..64 => Field::<u64>::new(board, *census, $goal, rules.movement, $budget)
                .and_then(|$field| $body),
            64..128 => Field::<u128>::new(board, *census, $goal, rules.movement, $budget)
                .and_then(|$field| $body),
            128..0xffff_ffff => Field::<Wide>::new(board, *census, $goal, rules.movement, $budget)
                .and_then(|$field| $body),
            _ => Err(GaveUp::Memory),
        }
    }};
}

/// Answers questions about one board. The answers do not depend on the number of threads.
pub struct Solver<'a> {
    board: Board,
    census: Census,
    rules: Rules,
    memory: usize,
    threads: Option<NonZeroUsize>,
    watcher: &'a Watcher<'a>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl<'a> Solver<'a> {
    /// A solver with no time limit, 1 GiB of memory and one thread a core.
    pub fn new(board: Board, rules: Rules) -> Self {
        let (census, pool) = (Census::of(&board), OnceLock::new());
        Self { board, census, rules, memory: 1 << 30, threads: None, watcher: &|_| true, pool }
    }

    /// Caps the bytes that all searches together may use.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Caps the threads that share many queues. `None` is one a core.
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// Calls `watcher` often with the positions tried since its last call. `false` stops the work.
    pub fn watch(self, watcher: &'a (dyn Fn(u64) -> bool + Sync + 'a)) -> Self {
        Self { watcher, ..self }
    }

    /// Whether `queue` clears the board.
    pub fn solve(&self, queue: &[Piece]) -> Answer {
        self.solve_within(queue, self.memory).unwrap_or_else(Answer::Unknown)
    }

    /// A reason, found without searching, why `queue` cannot clear the board. Without one it may still fail.
    pub fn obstacle(&self, queue: &[Piece]) -> Option<Reason> {
        let mut goals = self.goals(queue.len()).filter(|&goal| self.rules.allow(goal, queue.len()));
        goals.try_fold(Reason::CellCount, |hardest, goal| {
            let (queue, budget) =
                (self.rules.reachable(goal, queue), &mut Budget::new(self.watcher, self.memory));
            let reason = with_field!(self, goal, budget, |field| {
                Ok(Search::new(&field, queue, goal.pieces, self.rules.hold, budget)?.obstacle())
            });
            Some(hardest.max(reason.ok()??))
        })
    }

    /// The answer for each queue, in order.
    pub fn solve_all(&self, queues: &[impl AsRef<[Piece]> + Sync]) -> Vec<Answer> {
        let answers = self.each(queues, |queue, memory| self.solve_within(queue.as_ref(), memory));
        answers.into_iter().map(|answer| answer.unwrap_or_else(Answer::Unknown)).collect()
    }

    /// For each queue, one order of play for each distinct set of placed pieces that clears the board.
    pub fn tilings(
        &self,
        queues: &[impl AsRef<[Piece]> + Sync],
    ) -> Vec<Result<Vec<Vec<Move>>, GaveUp>> {
        self.each(queues, |queue, mut memory| {
            let (queue, mut all) = (queue.as_ref(), Vec::new());
            for goal in self.goals(queue.len()).filter(|&goal| self.rules.allow(goal, queue.len()))
            {
                let (queue, budget) =
                    (self.rules.reachable(goal, queue), &mut Budget::new(self.watcher, memory));
                let mut found = with_field!(self, goal, budget, |field| {
                    Search::new(&field, queue, goal.pieces, self.rules.hold, budget)?.tilings()
                })?;
                memory = memory.saturating_sub(found.len() * (goal.pieces + 4) * size_of::<Move>());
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
        for goal in self.goals(longest) {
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
        let shared = self.each(&groups, |(counts, group), memory| {
            let (budget, most) =
                (&mut Budget::new(self.watcher, memory / 4), POSITIONS_A_QUEUE * group.len());
            let graph = with_field!(self, goal, budget, |field| Graph::new(
                &field,
                *counts,
                goal.pieces,
                most,
                budget
            ));
            let walk = |mut graph: Graph| {
                Vec::from_iter(group.iter().map(|&at| graph.clears(queues[at], self.rules.hold)))
            };
            Ok(graph.ok().map(walk))
        });

        let mut answers = vec![None; queues.len()];
        for ((_, group), results) in groups.iter().zip(shared) {
            group
                .iter()
                .zip(results?.unwrap_or_default())
                .for_each(|(&at, clears)| answers[at] = Some(clears));
        }
        let rest = Vec::from_iter((0..queues.len()).filter(|&at| answers[at].is_none()));
        let searched =
            self.each(&rest, |&at, memory| Ok(self.search(goal, queues[at], memory)?.is_ok()));
        for (at, clears) in rest.into_iter().zip(searched) {
            answers[at] = Some(clears?);
        }
        Ok(answers.into_iter().flatten().collect())
    }

    /// The numbers of lines that up to `most_pieces` pieces could clear, ascending.
    fn goals(&self, most_pieces: usize) -> impl Iterator<Item = Goal> {
        let (width, Census { cells, used_rows, .. }) = (self.board.width().columns(), self.census);
        let gaps = (used_rows.max(1)..).map(move |lines| (lines, lines * width - cells));
        let whole = gaps
            .take_while(move |(_, gaps)| *gaps <= 4 * most_pieces)
            .filter(|(_, gaps)| gaps % 4 == 0);
        whole.map(|(lines, gaps)| Goal { lines, pieces: gaps / 4 })
    }

    fn solve_within(&self, queue: &[Piece], memory: usize) -> Result<Answer, GaveUp> {
        let mut hardest = Reason::CellCount;
        for goal in self.goals(queue.len()).filter(|&goal| self.rules.allow(goal, queue.len())) {
            match self.search(goal, self.rules.reachable(goal, queue), memory)? {
                Ok(moves) => return Ok(Answer::Yes(moves)),
                Err(reason) => hardest = hardest.max(reason),
            }
        }
        Ok(Answer::No(hardest))
    }

    fn search(
        &self,
        goal: Goal,
        queue: &[Piece],
        memory: usize,
    ) -> Result<Result<Vec<Move>, Reason>, GaveUp> {
        let budget = &mut Budget::new(self.watcher, memory);
        with_field!(self, goal, budget, |field| Search::new(
            &field,
            queue,
            goal.pieces,
            self.rules.hold,
            budget
        )?
        .solve())
    }

    /// Runs `job` on each item, with the memory that it may use.
    fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&T, usize) -> Result<R, GaveUp> + Sync,
    ) -> Vec<Result<R, GaveUp>> {
        let alone = |item| job(item, self.memory);
        let pool = (items.len() > 1).then(|| self.pool.get_or_init(|| start_pool(self.threads)));
        let Some(Some(pool)) = pool else { return items.iter().map(alone).collect() };
        let share = self.memory / pool.current_num_threads();
        let results: Vec<_> = pool
            .install(|| items.par_iter().with_max_len(1).map(|item| job(item, share)).collect());
        // A job that outgrew its share gets all the memory, as it would on one thread.
        let retry = |(result, item)| {
            if matches!(result, Err(GaveUp::Memory)) { alone(item) } else { result }
        };
        results.into_iter().zip(items).map(retry).collect()
    }
}

fn start_pool(threads: Option<NonZeroUsize>) -> Option<ThreadPool> {
    let cores = std::thread::available_parallelism().ok()?;
    let threads = threads.unwrap_or(cores).min(cores).get();
    (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}
