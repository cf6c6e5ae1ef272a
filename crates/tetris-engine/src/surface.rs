//! The placements of a board of any size, by running the move generator on its top rows.

use tetris_geometry::{KickTable, Move, Piece};

use crate::frames::{Bits, Frame, resting_places, rows_for_kicks};
use crate::movegen::{AnyWidth, FrameJob, with_frame};
use crate::{BitBoard, Board, Placement, Steering};

/// The rows to try first. They double for as long as a piece can get to the lowest of them.
const FIRST_DEPTH: u32 = 32;

impl Board {
    /// [`Board::placements_with`] under SRS.
    pub fn placements(&self, piece: Piece) -> Vec<Move> {
        self.placements_with(piece, &Steering::SRS)
    }

    /// Every resting place that `piece` can get to, sorted.
    ///
    /// A move has a row only if no hard drop lands there. Time grows with the depth of the open
    /// area. [`BitBoard::placements`] is the one for a search.
    pub fn placements_with(&self, piece: Piece, steering: &Steering) -> Vec<Move> {
        let Some(kicks) = steering.kicks() else { return self.drops(piece).collect() };
        let mut found = match BitBoard::try_from(self) {
            Ok(small) if self.height() + 4 <= BitBoard::ROWS => {
                small.placements(piece, steering).collect()
            }
            _ => self.placements_at_any_size(piece, kicks),
        };
        found.sort_unstable();
        found.into_iter().map(Placement::mv).collect()
    }

    fn placements_at_any_size(&self, piece: Piece, kicks: &KickTable) -> Vec<Placement> {
        let mut depth = FIRST_DEPTH;
        loop {
            let floor = self.height().saturating_sub(depth);
            let rows = rows_for_kicks((self.height() - floor) as usize, Some(kicks)) + 1;
            let found =
                with_frame(self.width(), rows, Surface { board: self, floor, piece, kicks });
            // If no piece gets within a kick of the false floor, that floor has changed nothing.
            let is_clear = |placement: &Placement| placement.row > floor + kicks.deepest_drop();
            if floor == 0 || found.iter().all(is_clear) {
                return found;
            }
            depth *= 2;
        }
    }
}

/// The rows of a board from `floor` up, searched as if there were nothing under them.
struct Surface<'a> {
    board: &'a Board,
    floor: u32,
    piece: Piece,
    kicks: &'a KickTable,
}

impl FrameJob for Surface<'_> {
    type Output = Vec<Placement>;

    fn run<B: Bits>(self, frame: AnyWidth<B>) -> Vec<Placement> {
        let Self { board, floor, piece, kicks } = self;
        let cells = board.cells_from(floor, &frame);
        let no_ceiling = frame.rows() + 4;
        let mut found = Vec::new();
        resting_places(&frame, &cells, piece, Some(kicks), no_ceiling, |turns, resting| {
            for (mut corners, is_steered) in [(resting.dropped, false), (resting.steered, true)] {
                while let Some(corner) = corners.pop_highest() {
                    let column = (corner % frame.width()) as u16;
                    let row = floor + (corner / frame.width()) as u32;
                    found.push(Placement { piece, turns, column, is_steered, row });
                }
            }
        });
        found
    }
}
