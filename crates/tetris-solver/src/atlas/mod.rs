//! One table of the boards that can still be cleared, for the studies that choose between moves.
//!
//! It is pieced together from the orders of each tiling. It holds no moves, which would take ten times
//! the memory: each thread finds those of the boards that it comes to, and keeps them as [`Trails`].

mod boards;
mod sample;
mod trails;

use std::sync::Mutex;

use tetris_engine::movegen::{rows_to_steer, with_frame};
use tetris_search::GaveUp;

pub(crate) use self::boards::Link;
use self::boards::{AnyBoards, Ground};
use self::sample::Sample;
pub(crate) use self::trails::Trails;
use crate::solver::locked;
use crate::survey::{Effort, Stations};
use crate::tile::{MAX_PIECES, MAX_ROWS};
use crate::{Leftovers, QueueList, Solver};

/// A thread adds its stations to the table once it has so many words of them.
const WORDS_AT_ONCE: usize = 1 << 13;

pub(crate) struct Atlas<'a> {
    queues: Sample<'a>,
    leftovers: Option<Leftovers<'a>>,
    boards: Box<dyn AnyBoards>,
    /// The rows that the board and the pieces reach.
    pub(crate) rows: u32,
    /// The most pieces in a clear.
    pub(crate) most_pieces: usize,
    words_each: usize,
}

impl<'a> Atlas<'a> {
    /// An empty one. If the solver's board `is_cleared`, to play nothing is a clear. It leaves out the
    /// clears whose leftovers cannot matter.
    pub(crate) fn new(
        solver: &Solver<'_>,
        queues: &'a dyn QueueList,
        leftovers: Option<Leftovers<'a>>,
        is_cleared: bool,
    ) -> Result<Self, GaveUp> {
        let goals = solver.goals_of(queues)?;
        let rows = goals.last().map_or(1, |goal| goal.lines + solver.start.empty_rows).max(1);
        if rows > MAX_ROWS as usize || goals.iter().any(|goal| goal.pieces > MAX_PIECES) {
            return Err(GaveUp::Size);
        }
        let mut clears = Vec::from_iter(is_cleared.then_some(0));
        clears.extend(goals.iter().map(|goal| goal.pieces));
        let most_pieces = clears.last().copied().unwrap_or(0);
        let width = solver.start.board.width();
        let ground = Ground { solver, rows, clears };
        let boards = with_frame(width, rows_to_steer(rows, &solver.rules.steering), ground);
        let words_each = (rows * width.columns()).div_ceil(64);
        let leftovers = leftovers.filter(|it| it.each_counts_alone);
        let queues =
            Sample::new(queues, (&solver.rules, &goals), leftovers, &mut solver.budget.meter())?;
        Ok(Self { queues, leftovers, boards, rows: rows as u32, most_pieces, words_each })
    }

    /// Adds the boards of some tilings.
    pub(crate) fn chart(&mut self, solver: &Solver<'_>, effort: Effort) -> Result<(), GaveUp> {
        // The tasks need far less than the table.
        let most_bytes = solver.budget.meter_among(4).bytes_left() * 3;
        let Self { ref queues, leftovers, ref mut boards, words_each, .. } = *self;
        let boards = Mutex::new(boards);
        let add = |stations: &mut Stations| {
            let mut boards = locked(&boards);
            let room = most_bytes.saturating_sub(boards.bytes());
            boards.add(stations, &mut solver.budget.clone().memory(room).meter())?;
            stations.all.clear();
            stations.words.clear();
            Ok(())
        };
        let is_kept = |number: usize, played| {
            leftovers.is_none_or(|it| it.is_kept(queues.numbers[number] as usize, played))
        };
        solver.each_multiset(queues, &[], Some(&is_kept), None, &|mut task| {
            let mut stations = Stations { all: Vec::new(), words: Vec::new(), words_each };
            task.each_explored(effort, &mut |spots, orders, _| {
                orders.list_stations(spots, &mut stations);
                if stations.words.len() < WORDS_AT_ONCE { Ok(()) } else { add(&mut stations) }
            })?;
            add(&mut stations)
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.boards.bytes()
    }

    /// Trails that may grow to so many bytes.
    pub(crate) fn trails(&self, most_bytes: usize) -> Trails<'_> {
        Trails::new(self.boards.scout(), most_bytes)
    }
}
