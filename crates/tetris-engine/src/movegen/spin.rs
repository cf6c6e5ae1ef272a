//! The spins of the places that the move generator finds.

use std::convert::Infallible;

use tetris_geometry::{Cell, Piece, TSpin, Turns, Width};

use crate::falling::{Falling, Pose, Terrain};
use crate::frames::{Bits, Flooding, Frame, reachable};
use crate::{ScoreTable, Steering};

/// The best spin with which a piece can arrive at `corner`, where it rests on `cells`.
pub(crate) fn best_spin<F: Flooding>(
    frame: &F,
    cells: &F::Cells,
    piece: Piece,
    turns: Turns,
    corner: usize,
    steering: &Steering,
    table: Option<ScoreTable>,
) -> TSpin {
    let Some(kicks) = steering.kicks().filter(|_| piece == Piece::T) else { return TSpin::None };
    let width = frame.width();
    let mut reached = None;
    let is_reached = |pose: Pose| {
        // A piece may start anywhere above the stack.
        if pose.row as usize >= frame.height_of(cells) {
            return Ok::<_, Infallible>(true);
        }
        let corners = reached.get_or_insert_with(|| reachable(frame, cells, piece, kicks));
        Ok(corners[pose.turns.index()].contains(pose.row as usize * width + pose.column as usize))
    };
    let target = Pose { turns, column: (corner % width) as i32, row: (corner / width) as i32 };
    let terrain = &Blocks { frame, cells };
    let Ok(spin) = Falling { terrain, piece, kicks }.best_spin(target, table, is_reached);
    spin
}

struct Blocks<'a, F: Frame> {
    frame: &'a F,
    cells: &'a F::Cells,
}

impl<F: Frame> Terrain for Blocks<'_, F> {
    fn width(&self) -> Width {
        Width::new(self.frame.width()).expect("a frame is made for a width")
    }

    fn is_filled(&self, cell: Cell) -> bool {
        self.cells.contains(cell.row as usize * self.frame.width() + usize::from(cell.column))
    }
}
