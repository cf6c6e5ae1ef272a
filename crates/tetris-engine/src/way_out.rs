//! Whether one steered move is legal on a board of any height.
//!
//! The search runs backwards from the piece's place to the open sky, so its cost depends on the
//! cave that the piece lies in and not on the stack.

use std::collections::{HashSet, VecDeque};

use tetris_geometry::{Move, TSpin, Turns};

use crate::falling::{Falling, Pose};
use crate::stack::Stack;
use crate::{Refusal, ScoreTable, Steering};

/// Bounds the time and memory that one search of poses can take in a huge cave.
pub(crate) const MAX_POSITIONS: usize = 1 << 20;

/// Checks a move that lies between the walls but not where a hard drop lands. Returns its best spin.
pub(crate) fn check(
    stack: &Stack,
    mv: Move,
    row: u32,
    steering: &Steering,
) -> Result<TSpin, Refusal> {
    if row > stack.height() {
        return Err(Refusal::Floats);
    }
    let target = Pose::of(mv, row);
    let falling = Falling::at_rest(stack, mv.piece, target, steering)?;
    // S04 and S24 cover the same cells but kick differently. Either will do.
    let same_cells = Turns::ALL.into_iter().filter(|&turns| mv.piece.shape(turns) == mv.shape());
    if !falling.has_way_out(same_cells.map(|turns| Pose { turns, ..target }))? {
        return Err(Refusal::Unreachable);
    }
    falling.best_spin(target, None, |start| falling.has_way_out([start]))
}

/// The best spin for which `table` gives points, of a piece that rests at `row`.
pub(crate) fn scored_spin(
    stack: &Stack,
    mv: Move,
    row: u32,
    steering: &Steering,
    table: ScoreTable,
) -> Result<TSpin, Refusal> {
    let target = Pose::of(mv, row);
    let falling = Falling::at_rest(stack, mv.piece, target, steering)?;
    falling.best_spin(target, Some(table), |start| falling.has_way_out([start]))
}

impl Falling<'_, Stack> {
    /// Whether a piece from the sky can get to any of `targets`.
    fn has_way_out(&self, targets: impl IntoIterator<Item = Pose>) -> Result<bool, Refusal> {
        let mut queue = VecDeque::from_iter(targets);
        let mut seen: HashSet<Pose> = queue.iter().copied().collect();
        while let Some(pose) = queue.pop_front() {
            let Some(under_roof) = self.risen(pose) else { return Ok(true) };
            if seen.len() > MAX_POSITIONS {
                return Err(Refusal::PathTooLong(MAX_POSITIONS));
            }
            // Rising to the roof adds no pose that single steps would miss, but it crosses a deep
            // shaft at once.
            let slides = [under_roof, pose.moved(0, 1), pose.moved(-1, 0), pose.moved(1, 0)];
            let slides = slides.into_iter().filter(|&start| self.fits(start));
            let turns = self.turns_into(pose).map(|(start, _)| start);
            queue.extend(slides.chain(turns).filter(|&start| seen.insert(start)));
        }
        Ok(false)
    }

    /// The highest pose from which the piece falls straight to `pose`, or `None` if that is the sky.
    fn risen(&self, pose: Pose) -> Option<Pose> {
        let cells = pose.to_move(self.piece).cells(pose.row as u32);
        let room = cells.into_iter().filter_map(|cell| self.terrain.gaps_above(cell)).min()?;
        Some(Pose { row: pose.row + room as i32, ..pose })
    }
}
