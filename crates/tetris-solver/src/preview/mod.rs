//! The best strategy of a player who sees only the next few pieces.
//!
//! The [`Atlas`](crate::atlas::Atlas) has every board that can lead to a clear, and the [`views`] are
//! what the player can know. The [`planner`] searches the two together.

mod game;
mod planner;
mod planning;
mod views;

use std::num::NonZeroUsize;

use tetris_geometry::{Move, Piece};
use tetris_search::GaveUp;

pub(crate) use self::game::{Game, Turn};
pub(crate) use self::planner::{Experience, Planner};
use self::planning::Planning;
pub(crate) use self::views::{ViewId, Viewer, Views};
use crate::queues::Borrowed;
use crate::sorted::Sorted;
use crate::{BestSoFar, Keeps, QueueList, QueueSet, Solver};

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
    /// assert_eq!(best.first_move.map(|mv| mv.piece), Some(I));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the queues do not fit in memory, or a clear could have more than 32 pieces or 128 rows.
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
        let see = self.rules.in_sight(preview.see);
        let has_starts = queues.alike_in(see, queues.places()).nth(1).is_some();
        if see >= list.longest() && has_starts && preview.keeps.is_none() {
            let found =
                Strategy { clearing: self.clearing(list, preview.saves)?, first_move: None };
            return Ok(BestSoFar { found, gave_up: None });
        }
        let planning = Planning::new(queues, (see, self.rules.hold), preview, &mut meter)?;
        match planning.improve(&self.within(self.budget.clone().memory(meter.bytes_left()))) {
            Err(GaveUp::Size) => Err(GaveUp::Size),
            searched => Ok(BestSoFar { found: planning.strategy(), gave_up: searched.err() }),
        }
    }
}
