//! Questions about many queues at once: which of them clear, and by which solutions.
//!
//! These tile first. The [`tiler`] fills the gaps with a multiset of pieces, [`orders`] finds the
//! orders in which a tiling can be played, and the [`matcher`](crate::matcher) holds the queues a bit each, so that
//! one tiling settles thousands of them. In narrow gaps, most tilings split their pieces in ways that
//! cannot be played, so there the [`graph`](crate::graph) finds them by playing.

mod clearing;
mod groups;
mod listed;
mod multisets;
mod orders;
mod scores;
mod shape;
mod sieve;
mod solutions;
mod tiler;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use listed::{ListedSolution, Ranking, SolutionList};
pub(crate) use multisets::Effort;
pub use multisets::{Keeps, PieceCounts};
pub(crate) use orders::{AnyOrders, Stage, Station, Stations};
pub use scores::Scores;
pub use shape::Shape;
pub(crate) use shape::filled;
pub use solutions::Solution;
use tetris_geometry::{Cell, Grid};
use tetris_search::{GaveUp, Meter};

use self::multisets::Task;
use self::tiler::{Spots, Tiler};
use crate::graph::AllOrders;
use crate::matcher::{Batch, Matcher};
use crate::multiset::Multiset;
use crate::rules::Goal;
use crate::scorekeeper::Scorekeeper;
use crate::spot::Spot;
use crate::tile::{MAX_PIECES, MAX_ROWS};
use crate::{QueueList, Scoring, Solver};

/// Each empty row under a floating block doubles the choices of rows to fill.
const MAX_EMPTY_ROWS: usize = 12;
/// In so few lines, a piece can be split in few ways.
const FEW_LINES: usize = 5;
/// With more gaps a row than this, the orders of play outgrow the ways to split pieces.
const NARROW_GAPS: usize = 4;

/// What the tasks for one goal share.
struct Survey<'s, 'a> {
    solver: &'s Solver<'a>,
    goal: Goal,
    scorekeeper: Scorekeeper,
    board: Grid,
    /// The rows that the board and the pieces reach.
    rows: u32,
    /// The spots for each choice of rows to fill. There is one, unless blocks float, and none if the
    /// tilings are found by playing.
    choices: Vec<Spots>,
}

/// Hears of each tiling, and may end the search.
type QueueVisitor<'v, 'm> =
    dyn FnMut(&[Spot], &mut Matcher, &mut Meter<'m>) -> Result<ControlFlow<()>, GaveUp> + 'v;

/// What a thread keeps from task to task.
struct Tools<'s> {
    tilers: Vec<Tiler<'s>>,
    orders: Box<dyn AnyOrders>,
}

impl<'s, 'a> Survey<'s, 'a> {
    fn can_hold(solver: &Solver<'_>, goal: Goal) -> bool {
        let empty_rows = solver.start.empty_rows;
        goal.pieces <= MAX_PIECES
            && empty_rows <= MAX_EMPTY_ROWS
            && goal.lines + empty_rows <= MAX_ROWS as usize
    }

    /// Whether tiling the gaps is quicker than playing the pieces in every order.
    fn suits_tiling(goal: Goal) -> bool {
        goal.lines <= FEW_LINES || 4 * goal.pieces > NARROW_GAPS * goal.lines
    }

    fn new(solver: &'s Solver<'a>, goal: Goal, scoring: Option<Scoring>) -> Result<Self, GaveUp> {
        if !Self::can_hold(solver, goal) {
            return Err(GaveUp::Size);
        }
        let board = solver.start.board.to_grid();
        let mut meter = solver.budget.meter();
        let mut choices = Vec::new();
        for rows in
            rows_to_fill(&board, goal.lines).into_iter().filter(|_| Self::suits_tiling(goal))
        {
            let in_row = |row| (0..board.width().get()).map(move |column| Cell::new(column, row));
            let cells = (0..MAX_ROWS).filter(|row| rows >> row & 1 == 1).flat_map(in_row);
            let gaps = cells.filter(|&cell| board.get(cell).is_none()).collect();
            choices.push(Spots::new(gaps, &[], rows, &mut meter)?);
        }
        let scorekeeper = Scorekeeper { scoring, ..solver.rules.scorekeeper() };
        let rows = (goal.lines + solver.start.empty_rows) as u32;
        Ok(Self { solver, goal, scorekeeper, board, rows, choices })
    }

    /// Runs `job` on each task, with tools that an earlier task may have warmed up.
    fn each<T: Sync, R: Send>(
        &self,
        tasks: &[T],
        job: impl Fn(&T, &mut Tools<'_>, &mut Meter<'_>) -> Result<R, GaveUp> + Sync,
    ) -> Result<Vec<R>, GaveUp> {
        let spare_tools = Mutex::new(Vec::new());
        let take_tools = || spare_tools.lock().ok()?.pop();
        let done = AtomicUsize::new(0);
        let results = self.solver.each(tasks, &|task, among| {
            let mut meter = self.solver.budget.meter_among(among);
            meter.check()?;
            let mut tools = take_tools().unwrap_or_else(|| self.tools());
            meter.take(tools.tilers.iter().map(Tiler::bytes).sum())?;
            // Tools that were stopped halfway are dropped.
            let result = job(task, &mut tools, &mut meter)?;
            if let Ok(mut spare) = spare_tools.lock() {
                spare.push(tools);
            }
            self.solver.budget.report_done(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            Ok(result)
        });
        results.into_iter().collect()
    }

    /// Visits each tiling by `pieces` with a number of split ones in this range, and perhaps none
    /// that no queue can play. `visit` is lent the queues.
    fn each_tiling<'m>(
        &self,
        tilers: &mut [Tiler<'_>],
        queues: &mut Matcher,
        (pieces, splits): (Multiset, RangeInclusive<u8>),
        meter: &mut Meter<'m>,
        visit: &mut QueueVisitor<'_, 'm>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        if !self.choices.is_empty() {
            for tiler in tilers {
                let visit =
                    &mut |spots: &[Spot], meter: &mut Meter<'m>| visit(spots, queues, meter);
                if tiler.each_tiling(pieces, splits.clone(), meter, visit)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        } else if splits.contains(&0) {
            // Playing finds them all at once, so they all count as unsplit.
            let half = || self.solver.budget.clone().memory(meter.bytes_left() / 2).meter();
            let orders = AllOrders { queues, pieces, to_play: self.goal.pieces };
            let graph = self.solver.start.with_field(self.goal, None, half(), orders)?;
            for spots in graph.tilings(&mut half())? {
                if visit(&spots, queues, meter)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn tools(&self) -> Tools<'_> {
        let stage = Stage {
            board: &self.board,
            rows: self.rows,
            steering: &self.solver.start.steering,
            scorekeeper: self.scorekeeper,
        };
        Tools { tilers: self.choices.iter().map(Tiler::new).collect(), orders: stage.orders() }
    }

    fn matcher(&self, queues: &dyn QueueList, numbers: &[u32]) -> Matcher {
        let numbers = numbers.iter().map(|&number| number as usize);
        Matcher::new(Batch::new(queues, numbers, self.goal.pieces, self.solver.rules.hold))
    }
}

/// Each set of `lines` rows that a solution could fill: all that hold a block, any of the empty ones
/// under those, and the lowest of the rows above.
fn rows_to_fill(board: &Grid, lines: usize) -> Vec<u128> {
    let mut choices = vec![0_u128];
    for (row, blocks) in board.rows().enumerate() {
        let with_row = Vec::from_iter(choices.iter().map(|rows| rows | 1 << row));
        if blocks.iter().any(Option::is_some) {
            choices.clear();
        }
        choices.extend(with_row);
    }
    let with_rows_above = |rows: u128| {
        let above = (lines as u32).checked_sub(rows.count_ones())?;
        Some((board.height()..board.height() + above).fold(rows, |rows, row| rows | 1 << row))
    };
    choices.into_iter().filter_map(with_rows_above).collect()
}

impl Solver<'_> {
    /// Gives up unless the queues can be numbered, and a set of them can be held.
    fn check_size(&self, queues: &dyn QueueList) -> Result<(), GaveUp> {
        u32::try_from(queues.count()).or(Err(GaveUp::Size))?;
        self.budget.meter().take(queues.count() / 8)
    }

    /// The goals that some queue is long enough for.
    pub(crate) fn goals_of(&self, queues: &dyn QueueList) -> Result<Vec<Goal>, GaveUp> {
        self.check_size(queues)?;
        Ok(self.goals_up_to(queues.longest()).collect())
    }
}
