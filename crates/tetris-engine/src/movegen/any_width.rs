//! Frames of any size, and the choice of a set to hold one.

use tetris_geometry::{KickTable, Piece, TSpin, Turns, Width};

use super::spin::best_spin;
use crate::frames::{
    Bits, Flooding, Frame, Resting, Wide, hard_drops, resting_places, rows_for_kicks,
};
use crate::{Board, ScoreTable, Steering};

/// A frame whose size is chosen at run time, by [`with_frame`]. It finds where pieces can go.
#[derive(Clone, Debug)]
pub struct AnyWidth<B> {
    width: usize,
    rows: usize,
    /// For each number of columns up to the width, their cells.
    left_of: Vec<B>,
    /// Each orientation with its corner on bit 0.
    outlines: Vec<B>,
}

impl<B: Bits> AnyWidth<B> {
    /// `B` must have room for the frame, with a bit to spare if it is an integer.
    fn new(width: Width, rows: usize) -> Self {
        let width = width.columns();
        let size = width * rows;
        let none = B::range(0, 0, size);
        let mut first_column = none.clone();
        for row in 0..rows {
            first_column.insert(row * width);
        }
        let mut left_of = vec![none.clone()];
        for column in 0..width {
            left_of.push(first_column.clone().up(column).or(&left_of[column]));
        }

        let mut frame = Self { width, rows, left_of, outlines: Vec::new() };
        for piece in Piece::ALL {
            for turns in Turns::ALL {
                let mut outline = none.clone();
                for offset in frame.offsets(piece, turns).into_iter().filter(|&at| at < size) {
                    outline.insert(offset);
                }
                frame.outlines.push(outline);
            }
        }
        frame
    }

    /// The cells of a piece that lies within the frame.
    #[cfg_attr(optimised, inline(always))]
    pub fn piece_at(&self, piece: Piece, turns: Turns, corner: usize) -> B {
        self.outlines[piece.index() * 4 + turns.index()].clone().up(corner)
    }

    /// The blocks of a board of this width, which must have no more rows than the frame.
    pub fn cells_of(&self, board: &Board) -> B {
        board.cells_from(0, self)
    }

    /// Calls `visit` with each distinct shape of `piece`, and the places on `stack` where it can
    /// come to rest. Two turns that give the same shape count as the lesser.
    ///
    /// Only places wholly below row `ceiling` count. The frame must hold their corners, and the
    /// [`rows_to_steer`] for the stack.
    #[cfg_attr(optimised, inline(always))]
    pub fn resting_places(
        &self,
        stack: &B,
        piece: Piece,
        steering: &Steering,
        ceiling: usize,
        mut visit: impl FnMut(Turns, Resting<B>),
    ) {
        match steering.kicks() {
            None => hard_drops(self, stack, piece, ceiling, visit),
            Some(kicks) => self.steer(stack, piece, kicks, ceiling, &mut visit),
        }
    }

    /// This is large, so all the callers for one kind of set share one copy.
    #[inline(never)]
    fn steer(
        &self,
        stack: &B,
        piece: Piece,
        kicks: &KickTable,
        ceiling: usize,
        visit: &mut dyn FnMut(Turns, Resting<B>),
    ) {
        B::at_full_speed(
            #[cfg_attr(optimised, inline(always))]
            || resting_places(self, stack, piece, Some(kicks), ceiling, visit),
        );
    }

    /// The best spin with which a piece can arrive at one of its [resting places](Self::resting_places).
    /// With a `table`, only the spins count for which that gives points.
    ///
    /// It is quick unless the piece is a T with three filled cells diagonal to its centre.
    pub fn best_spin(
        &self,
        stack: &B,
        piece: Piece,
        turns: Turns,
        corner: usize,
        steering: &Steering,
        table: Option<ScoreTable>,
    ) -> TSpin {
        best_spin(self, stack, piece, turns, corner, steering, table)
    }
}

impl<B: Bits> Frame for AnyWidth<B> {
    type Cells = B;

    #[cfg_attr(optimised, inline(always))]
    fn width(&self) -> usize {
        self.width
    }

    #[cfg_attr(optimised, inline(always))]
    fn rows(&self) -> usize {
        self.rows
    }

    #[cfg_attr(optimised, inline(always))]
    fn left_of(&self, columns: usize) -> &B {
        &self.left_of[columns]
    }
}

impl<B: Bits> Flooding for AnyWidth<B> {}

/// The rows that a frame needs to steer pieces into a stack of this height.
pub fn rows_to_steer(height: usize, steering: &Steering) -> usize {
    rows_for_kicks(height, steering.kicks())
}

/// Work that can be done with any kind of set. It is a closure that is generic over the kind.
pub trait FrameJob {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn run<B: Bits + 'static>(self, frame: AnyWidth<B>) -> Self::Output;
}

/// Runs `job` on a frame of this size, with the narrowest kind of set that holds it.
pub fn with_frame<J: FrameJob>(width: Width, rows: usize, job: J) -> J::Output {
    match width.columns() * rows {
        ..64 => job.run(AnyWidth::<u64>::new(width, rows)),
        64..128 => job.run(AnyWidth::<u128>::new(width, rows)),
        _ => job.run(AnyWidth::<Wide>::new(width, rows)),
    }
}

impl Board {
    /// The cells from row `floor` up, as a set of `frame`, which must have room for them.
    pub(crate) fn cells_from<F: Frame>(&self, floor: u32, frame: &F) -> F::Cells {
        let mut cells = frame.below(0);
        for (row, slot) in self.stack.slots(floor..self.height()) {
            for column in 0..frame.width() {
                if self.stack.block(slot, column).is_some() {
                    cells.insert((row - floor) as usize * frame.width() + column);
                }
            }
        }
        cells
    }
}
