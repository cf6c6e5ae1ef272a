//! Which first pieces of a clear serve the most queues.
//!
//! The atlas gives the [`candidates`], and the [`rounds`] of a [`contest`] settle each only as far as it
//! can still win: against the [`leaders`] for all the queues, or in a [`guide`] for each start.

mod candidates;
mod contest;
mod deal;
mod finishing;
mod guide;
mod jury;
mod leaders;
mod rounds;
mod settling;
mod stakes;

use std::num::NonZeroUsize;

use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_search::GaveUp;

use self::contest::Contest;
use self::guide::Choices;
pub use self::guide::{Choice, Guide};
use self::leaders::Leaders;
use crate::queues::Borrowed;
use crate::{BestSoFar, Leftovers, QueueList, Solver, Tile, tile};

/// Which openings to look for.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct OpeningSearch<'a> {
    /// The pieces in each.
    pub pieces: NonZeroUsize,
    /// A list has only so many of the best. Those that cannot be among them are not settled.
    pub limit: Option<usize>,
    /// A queue finishes an opening only if it can leave what this asks for.
    pub leftovers: Option<Leftovers<'a>>,
    /// After the opening, the player knows only so many unplayed pieces. Each queue then ends with
    /// one leftover. It should be enough to see the opening's own pieces.
    pub see: Option<NonZeroUsize>,
}

impl OpeningSearch<'_> {
    /// All the openings of so many pieces.
    pub fn new(pieces: NonZeroUsize) -> Self {
        Self { pieces, limit: None, leftovers: None, see: None }
    }
}

/// The first pieces of a clear.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The pieces, sorted.
    pub tiles: Vec<Tile>,
    /// One order of play, which some queue allows.
    pub moves: Vec<Move>,
    /// The weight of the queues that can build it.
    pub covered: u64,
    /// The weight of those that can then clear the board. It is not 0.
    pub solvable: u64,
}

impl Opening {
    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub fn diagram(&self, board: &Board) -> Grid {
        tile::diagram(&board.to_grid(), &self.tiles)
    }
}

impl Solver<'_> {
    /// The sets of placed pieces that a clear can begin with, best first: by the queues that can
    /// build one and then clear, by their weights. Of two as good, the one that more queues
    /// build comes first, and then the one that was tried first. A requirement is for the moves after the opening.
    ///
    /// ```
    /// use tetris_solver::engine::Board;
    /// use tetris_solver::engine::geometry::Piece::{I, O};
    /// use tetris_solver::{OpeningSearch, Rules, Solver};
    ///
    /// let solver = Solver::new(Board::default(), Rules::default());
    /// let openings = solver.openings(&[[I, I, O, O, O]][..], OpeningSearch::new(1.try_into()?))?;
    /// // The I lies on the floor, with room for 0 to 3 of the O pieces to its left.
    /// assert_eq!(openings.found.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the queues do not fit in memory.
    pub fn openings(
        &self,
        queues: &(impl QueueList + ?Sized),
        search: OpeningSearch<'_>,
    ) -> Result<BestSoFar<Vec<Opening>>, GaveUp> {
        self.find_openings(&Borrowed(queues), search)
    }

    fn find_openings(
        &self,
        list: &dyn QueueList,
        search: OpeningSearch<'_>,
    ) -> Result<BestSoFar<Vec<Opening>>, GaveUp> {
        let mut meter = self.budget.meter();
        let contest = Contest::new(list, search, 0, self.rules.hold, &mut meter)?;
        let leaders = Leaders::new(&contest, &mut meter)?;
        let gave_up = contest
            .run(&self.within(self.budget.clone().memory(meter.bytes_left())), &leaders)
            .err();
        Ok(BestSoFar { found: leaders.into_list(gave_up.is_none()), gave_up })
    }

    /// For each start, the openings with which most of its queues clear. A start is the pieces that
    /// the player sees, or else those that an opening can use.
    ///
    /// ```
    /// use tetris_solver::engine::Board;
    /// use tetris_solver::engine::geometry::Piece::{I, O};
    /// use tetris_solver::{OpeningSearch, Rules, Solver};
    ///
    /// let solver = Solver::new(Board::default(), Rules::default());
    /// let queues = [[I, I, O, O, O], [O, O, O, O, O], [O, O, O, O, I]];
    /// let guide = solver.guide(&queues[..], OpeningSearch::new(1.try_into()?))?.found;
    /// assert_eq!((guide.starts, guide.solvable), (vec![vec![I], vec![O]], vec![1, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the queues do not fit in memory.
    pub fn guide(
        &self,
        queues: &(impl QueueList + ?Sized),
        search: OpeningSearch<'_>,
    ) -> Result<BestSoFar<Guide>, GaveUp> {
        self.find_guide(&Borrowed(queues), search)
    }

    fn find_guide(
        &self,
        list: &dyn QueueList,
        search: OpeningSearch<'_>,
    ) -> Result<BestSoFar<Guide>, GaveUp> {
        let mut meter = self.budget.meter();
        let seen = search.see.map_or(0, NonZeroUsize::get);
        let contest = Contest::new(list, search, seen, self.rules.hold, &mut meter)?;
        let choices = Choices::new(&contest, &mut meter)?;
        let gave_up = contest
            .run(&self.within(self.budget.clone().memory(meter.bytes_left())), &choices)
            .err();
        Ok(BestSoFar { found: choices.into_guide(&contest), gave_up })
    }
}
