//! The orders in which a set of placed pieces can be played, and the queues that allow one.

mod placer;
mod subsets;

use tetris_engine::Steering;
use tetris_engine::movegen::{rows_to_steer, with_frame};
use tetris_geometry::{Grid, Move};
use tetris_search::{GaveUp, Meter};

use crate::Earned;
use crate::matcher::{Block, Matcher};
use crate::scorekeeper::Scorekeeper;
use crate::spot::Spot;

/// Where and how pieces are played.
pub(crate) struct Stage<'a> {
    /// Its full rows count as cleared.
    pub(crate) board: &'a Grid,
    /// The rows that the board and the pieces reach, which are at most 128.
    pub(crate) rows: u32,
    pub(crate) steering: &'a Steering,
    pub(crate) scorekeeper: Scorekeeper,
}

/// The queues of one block that can earn so many points.
pub(crate) struct Scored {
    pub(crate) points: u32,
    pub(crate) block: usize,
    pub(crate) queues: Block,
}

/// A move in an order of play.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) spot: Spot,
    pub(crate) mv: Move,
    /// Only where points are given.
    pub(crate) earned: Option<Earned>,
}

/// A state, as far as it bears on later moves. Its cells are listed beside it.
#[derive(Clone, Copy)]
pub(crate) struct Station {
    /// The number of pieces that have been played.
    pub(crate) pieces: u8,
    /// Whether the scorekeeper would let play end here.
    pub(crate) is_met: bool,
    /// A bit for each piece that some order plays next.
    pub(crate) onward: u8,
}

/// Stations, and the cells of each in so many words.
pub(crate) struct Stations {
    pub(crate) all: Vec<Station>,
    pub(crate) words: Vec<u64>,
    pub(crate) words_each: usize,
}

/// The search for orders, whichever kind of set holds its cells.
pub(crate) trait AnyOrders: Send {
    /// Notes in the matcher which of its open queues can play `spots`. Returns whether any can.
    fn play(
        &mut self,
        spots: &[Spot],
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<bool, GaveUp>;

    /// Finds the orders of `spots`, without asking which queue allows which. Each of their moves is
    /// offered by some queue. Returns whether there is any.
    fn explore(
        &mut self,
        spots: &[Spot],
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<bool, GaveUp>;

    /// After `explore`, adds the stations of those orders to the list.
    fn list_stations(&self, spots: &[Spot], stations: &mut Stations);

    /// After a `play` that gave points, what the queues can earn.
    fn scored(&self) -> &[Scored];

    /// An order in which the first of `queues` earns `points`, as the last `play` found that it can.
    fn steps(&self, spots: &[Spot], matcher: &Matcher, queues: &[Block], points: u32) -> Vec<Step>;
}

impl Stage<'_> {
    pub(crate) fn orders(&self) -> Box<dyn AnyOrders> {
        with_frame(self.board.width(), rows_to_steer(self.rows as usize, self.steering), self)
    }
}
