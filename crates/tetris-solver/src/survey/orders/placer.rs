//! Whether a piece can get to its spot now, and the board once it is there.

use rustc_hash::FxHashMap;
use tetris_engine::movegen::{AnyWidth, Bits, Frame};
use tetris_engine::{ScoreTable, Steering};
use tetris_geometry::{Grid, Piece};

use crate::scorekeeper::Effect;
use crate::spot::Spot;

/// The most boards for which the steered placements of a piece are kept.
const REMEMBERED_BOARDS: usize = 1 << 15;

#[derive(Clone)]
pub(super) struct Position<B> {
    pub(super) cells: B,
    /// A bit for each row that has cleared, numbered as the spots' are.
    pub(super) cleared: u128,
}

impl<B: Bits> Position<B> {
    /// The full rows of `board` count as cleared.
    pub(super) fn of(board: &Grid, frame: &AnyWidth<B>) -> Self {
        let mut cells = frame.below(0);
        for (cell, _) in board.blocks() {
            cells.insert(cell.row as usize * frame.width() + usize::from(cell.column));
        }
        let cleared = board.full_rows().fold(0, |rows, row| rows | 1 << row);
        Self { cells: frame.clear_rows(cells).0, cleared }
    }
}

pub(super) struct Placer<B> {
    pub(super) frame: AnyWidth<B>,
    steering: Steering,
    /// For a board and a piece, the corners of each shape that only steering gets it to.
    steered: FxHashMap<(B, Piece), [B; 4]>,
}

impl<B: Bits> Placer<B> {
    pub(super) fn new(frame: AnyWidth<B>, steering: Steering) -> Self {
        Self { frame, steering, steered: FxHashMap::default() }
    }

    /// If `spot` rests now and its piece can get there: its row if it must be steered, and its corner.
    /// It must not be split unless some row has cleared.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn way_to(
        &mut self,
        spot: Spot,
        from: &Position<B>,
        shadow: &B,
    ) -> Option<(Option<u8>, usize)> {
        let mut row = spot.rows.trailing_zeros();
        if from.cleared != 0 {
            if spot.skipped_rows() & !from.cleared != 0 {
                return None;
            }
            row -= (from.cleared & ((1 << row) - 1)).count_ones();
        }
        let corner = row as usize * self.frame.width() + usize::from(spot.column);
        let cells = self.frame.piece_at(spot.piece, spot.turns, corner);
        if row > 0 && cells.clone().down(self.frame.width()).and(&from.cells).is_empty() {
            None
        } else if cells.and(shadow).is_empty() {
            Some((None, corner))
        } else {
            self.can_steer_to(spot, corner, &from.cells).then_some((Some(row as u8), corner))
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn can_steer_to(&mut self, spot: Spot, corner: usize, cells: &B) -> bool {
        if self.steering.kicks().is_none() {
            return false;
        }
        if self.steered.len() * (1 + cells.heap_bytes() / 16) >= REMEMBERED_BOARDS {
            self.steered.clear();
        }
        let frame = &self.frame;
        let steered = self.steered.entry((cells.clone(), spot.piece)).or_insert_with(
            #[cfg_attr(optimised, inline(always))]
            || {
                let mut steered = std::array::from_fn(|_| frame.below(0));
                frame.resting_places(
                    cells,
                    spot.piece,
                    &self.steering,
                    frame.rows(),
                    |turns, resting| {
                        steered[turns.index()] = resting.steered;
                    },
                );
                steered
            },
        );
        steered[spot.turns.index()].contains(corner)
    }

    /// The position after a piece is played, and the number of rows that it clears.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn after(
        &self,
        spot: Spot,
        corner: usize,
        from: &Position<B>,
    ) -> (Position<B>, usize) {
        let filled = self.frame.piece_at(spot.piece, spot.turns, corner).or(&from.cells);
        let full = self.frame.full_rows(&filled);
        if full.is_empty() {
            return (Position { cells: filled, cleared: from.cleared }, 0);
        }
        let mut cleared = from.cleared;
        let mut own_rows = spot.rows;
        let mut row_start = corner - usize::from(spot.column);
        while own_rows != 0 {
            let lowest = own_rows & own_rows.wrapping_neg();
            if full.contains(row_start + self.frame.width() - 1) {
                cleared |= lowest;
            }
            own_rows ^= lowest;
            row_start += self.frame.width();
        }
        let (cells, lines) = self.frame.clear_rows(filled);
        (Position { cells, cleared }, lines)
    }

    #[cold]
    pub(super) fn effect_of(
        &self,
        spot: Spot,
        corner: usize,
        from: &Position<B>,
        table: Option<ScoreTable>,
    ) -> Effect {
        let (after, lines) = self.after(spot, corner, from);
        Effect {
            lines: lines as u32,
            spin: self.frame.best_spin(
                &from.cells,
                spot.piece,
                spot.turns,
                corner,
                &self.steering,
                table,
            ),
            empties_board: after.cells.is_empty(),
        }
    }
}
