//! Where a piece can go, and in how many ways a queue can be played.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_engine::{BitBoard, Board, MoveError, Refusal, Route, Steering};
use tetris_geometry::{Cell, Move, Piece, TSpin};
use tetris_search::{GaveUp, Meter};
use thiserror::Error;

use crate::json::{Cleared, write_joined};
use crate::{Context, Count, Outcome, Report};

/// The most pieces in a queue whose plays are counted.
pub(crate) const MAX_PIECES: usize = 64;

/// The bitboard counts the plays of so many pieces in a few milliseconds, with no check of the budget.
const PIECES_AT_ONCE: usize = 4;

/// Why there is no list or count.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(crate) enum PlacementError {
    /// The queue passes [`MAX_PIECES`].
    #[error("the limit for a queue to count is {MAX_PIECES} pieces")]
    TooLong,
    /// The piece can take too many positions to search.
    #[error("the piece {0}")]
    Search(Refusal),
    /// A piece would take the board past a limit.
    #[error(transparent)]
    Move(#[from] MoveError),
}

/// A placement, a spin with which the piece can arrive, and the fewest keys to do so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Arrival {
    #[serde(rename = "move")]
    mv: Move,
    cells: [Cell; 4],
    spin: TSpin,
    cleared: Cleared,
    path: Vec<String>,
    start: Move,
}

impl Display for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}\t{}\t", self.mv, self.spin, self.cleared)?;
        write_joined(f, &self.path, " ")
    }
}

impl Report for Arrival {}

/// Each placement of `piece`, once for each spin that it can have.
///
/// # Errors
/// If the open area is too large to search.
pub(crate) fn list(
    board: &Board,
    piece: Piece,
    steering: &Steering,
) -> Result<Vec<Arrival>, PlacementError> {
    let board = board.clone().without_colours();
    let mut arrivals = Vec::new();
    for route in board.routes(piece, steering).map_err(PlacementError::Search)? {
        let Route { placement, spin, start, keys, .. } = route;
        let landing = board.clone().play_with(placement.mv(), steering)?;
        arrivals.push(Arrival {
            mv: placement.mv(),
            cells: placement.cells(),
            spin,
            cleared: Cleared(landing),
            path: keys.iter().map(ToString::to_string).collect(),
            start,
        });
    }
    Ok(arrivals)
}

/// The number of ways to play `queue` in its order, with rows clearing as they fill.
///
/// # Errors
/// If the queue is too long, or takes the board past a limit.
pub(crate) fn count(
    board: &Board,
    queue: &[Piece],
    steering: &Steering,
    context: &Context<'_>,
) -> Result<Outcome<Count>, PlacementError> {
    if queue.len() > MAX_PIECES {
        return Err(PlacementError::TooLong);
    }
    let Some((&first, later)) = queue.split_first() else {
        return Ok(Outcome::Found(Count { count: 1 }));
    };
    let board = board.clone().without_colours();
    let counts = context.budget.pool().map(&board.placements_with(first, steering), |&mv| {
        Counter { steering, meter: context.budget.meter() }.after(&board, mv, later)
    });
    match counts.into_iter().sum() {
        Ok(count) => Ok(Outcome::Found(Count { count })),
        Err(Stop::GaveUp(why)) => Ok(Outcome::unless_gave_up(Err(why))),
        Err(Stop::Refused(error)) => Err(error.into()),
    }
}

enum Stop {
    GaveUp(GaveUp),
    Refused(MoveError),
}

struct Counter<'a> {
    steering: &'a Steering,
    meter: Meter<'a>,
}

impl Counter<'_> {
    fn after(&mut self, board: &Board, mv: Move, queue: &[Piece]) -> Result<u64, Stop> {
        let Some((&next, later)) = queue.split_first() else { return Ok(1) };
        self.meter.check().map_err(Stop::GaveUp)?;
        let mut board = board.clone();
        board.play_with(mv, self.steering).map_err(Stop::Refused)?;
        // Each piece raises the stack by at most four rows.
        if board.height() + 4 * queue.len() as u32 <= BitBoard::ROWS
            && let Ok(small) = BitBoard::try_from(&board)
        {
            return self.on_bitboard(small, queue).map_err(Stop::GaveUp);
        }
        let moves = board.placements_with(next, self.steering);
        moves.into_iter().map(|mv| self.after(&board, mv, later)).sum()
    }

    fn on_bitboard(&mut self, board: BitBoard, queue: &[Piece]) -> Result<u64, GaveUp> {
        if queue.len() <= PIECES_AT_ONCE {
            let count = board.count_plays(queue, self.steering);
            self.meter.spend(count as usize)?;
            return Ok(count);
        }
        let placements = board.placements(queue[0], self.steering);
        placements.map(|placement| self.on_bitboard(board.after(placement), &queue[1..])).sum()
    }
}
