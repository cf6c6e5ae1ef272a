//! The solver's questions, and how each is split into searches.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use tetris_engine::Board;
use tetris_geometry::Piece;
use tetris_search::{Budget, GaveUp, Meter, Pool};

use crate::field::Start;
use crate::rules::Goal;
use crate::search::{AnySearch, Question, Settled};
use crate::{Lines, Rules};

/// The rows above the board that a first try at a tall goal may use.
const LOW_ROOM: usize = 12;

/// Answers questions about one board. The answers do not depend on the number of threads.
///
/// ```
/// use tetris_solver::engine::{Board, geometry::Piece};
/// use tetris_solver::{Answer, Reason, Rules, Solver};
///
/// let solver = Solver::new(Board::default(), Rules::default());
/// assert!(matches!(solver.solve(&[Piece::O; 5]), Answer::Yes(_)));
/// assert_eq!(solver.solve(&[Piece::O; 4]), Answer::No(Reason::CellCount));
/// ```
pub struct Solver<'a> {
    pub(crate) start: Start,
    pub(crate) rules: Rules,
    pub(crate) budget: Budget<'a>,
    pool: Arc<OnceLock<Pool>>,
}

impl<'a> Solver<'a> {
    /// A solver with no time limit, 1 GiB of memory and one thread a core.
    pub fn new(board: Board, rules: Rules) -> Self {
        let start = Start::new(board, rules.steering.clone());
        Self { start, rules, budget: Budget::new(), pool: Arc::default() }
    }

    /// Replaces all the limits.
    pub fn budget(self, budget: Budget<'a>) -> Self {
        Self { budget, pool: Arc::default(), ..self }
    }

    /// The question that it answers.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many of the first pieces of a queue of this length can matter. It is 0 if no number
    /// of them fills the rows exactly.
    pub fn pieces_that_matter(&self, queue_len: usize) -> usize {
        let reach = |goal: Goal| queue_len.min(goal.pieces + usize::from(self.rules.hold));
        self.goals(queue_len).last().map_or(0, reach)
    }

    /// The fewest pieces that fill the rows exactly, if any number does.
    pub fn fewest_pieces(&self) -> Option<usize> {
        self.first_goal().map(|goal| goal.pieces)
    }

    /// The lines that those pieces clear.
    pub fn fewest_lines(&self) -> Option<u32> {
        self.first_goal().map(|goal| goal.lines as u32)
    }

    fn first_goal(&self) -> Option<Goal> {
        // The cell count comes round again within four lines.
        let lines = self.rules.lines.most().map_or(self.start.used_rows + 4, |most| most as usize);
        let most_pieces = (lines * self.start.board.width().columns() / 4).min(1 << 20);
        self.goals_up_to(most_pieces).next()
    }

    /// The goals of up to so many pieces that have the lines which are asked for, fewest first.
    pub(crate) fn goals_up_to(&self, most_pieces: usize) -> impl Iterator<Item = Goal> {
        let lines = self.rules.lines;
        // To play nothing is a clear only where no lines are asked for.
        let is_a_clear = move |goal: &Goal| goal.lines > 0 || lines == Lines::Exactly(0);
        self.start.goals(most_pieces).filter(is_a_clear).filter(move |goal| lines.allow(goal.lines))
    }

    /// The goals that the rules allow for a queue of this length, fewest lines first.
    pub(crate) fn goals(&self, queue_len: usize) -> impl Iterator<Item = Goal> {
        self.goals_up_to(queue_len).filter(move |&goal| self.rules.allow(goal, queue_len))
    }

    /// Whether one queue reaches one goal, whatever its moves do on the way.
    pub(crate) fn settle(
        &self,
        goal: Goal,
        queue: &[Piece],
        new_meter: &dyn Fn() -> Meter<'a>,
    ) -> Result<Settled, GaveUp> {
        // Each step costs as much as the field is tall, so a long game is first tried on a low one.
        let room = self.start.board.height() as usize + LOW_ROOM;
        if goal.lines > 2 * room
            && self.start.empty_rows == 0
            && let Some(moves) = self.search(goal, queue, Some(room), new_meter())?.quick_yes()?
        {
            return Ok(Settled::Clears(moves));
        }
        self.search(goal, queue, None, new_meter())?.solve()
    }

    /// A search in which the stack may use `room` rows, or all that the goal allows.
    pub(crate) fn search<'s>(
        &'s self,
        goal: Goal,
        queue: &'s [Piece],
        room: Option<usize>,
        meter: Meter<'s>,
    ) -> Result<Box<dyn AnySearch + 's>, GaveUp> {
        let queue = self.rules.reachable(goal, queue);
        let question = Question { queue, pieces: goal.pieces, hold: self.rules.hold };
        self.start.with_field(goal, room, meter, question)
    }

    /// A solver for the same board and movement, with other rules and limits.
    pub(crate) fn varied<'b>(&self, rules: Rules, budget: Budget<'b>) -> Solver<'b> {
        Solver { start: self.start.clone(), rules, budget, pool: self.pool.clone() }
    }

    /// This solver with other limits, and the same threads.
    pub(crate) fn within<'b>(&self, budget: Budget<'b>) -> Solver<'b> {
        self.varied(self.rules.clone(), budget)
    }

    /// Runs `work` with a solver whose progress, from none to all, is told as this part of the whole.
    pub(crate) fn in_part<T>(&self, part: Range<f64>, work: impl FnOnce(&Solver<'_>) -> T) -> T {
        let tell =
            |share: f64| self.budget.report_share(part.start + share * (part.end - part.start));
        work(&self.within(self.budget.clone().on_share_done(&tell)))
    }

    /// Runs `job` on each item, with the number of jobs that share the memory.
    pub(crate) fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: &(dyn Fn(&T, usize) -> Result<R, GaveUp> + Sync),
    ) -> Vec<Result<R, GaveUp>> {
        if items.len() < 2 {
            return items.iter().map(|item| job(item, 1)).collect();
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

/// A thread that panicked ends the whole search, so what it left half done is never used.
pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
