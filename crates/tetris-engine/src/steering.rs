//! Where a falling piece can go by shifts, soft drops and SRS turns.

use std::collections::{BTreeSet, HashSet, VecDeque};

use tetris_geometry::{Cell, Move, Piece, Spin, Turns, kicks};

use crate::Refusal;
use crate::stack::Stack;

/// Bounds the time and memory that one move can take in a huge cave.
const MAX_POSITIONS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pose {
    turns: Turns,
    column: i32,
    row: i32,
}

impl Pose {
    fn moved(self, right: i8, up: i8) -> Self {
        Self { column: self.column + i32::from(right), row: self.row + i32::from(up), ..self }
    }
}

struct Falling<'a> {
    stack: &'a Stack,
    piece: Piece,
}

impl Falling<'_> {
    fn fits(&self, pose: Pose) -> bool {
        let shape = self.piece.shape(pose.turns);
        let is_filled = |cell: &Cell| {
            let (column, row) = (pose.column as u16 + cell.column, pose.row as u32 + cell.row);
            self.stack.is_filled(Cell::new(column, row))
        };
        pose.row >= 0
            && pose.column >= 0
            && pose.column + i32::from(shape.width()) <= i32::from(self.stack.width().get())
            && !shape.cells().iter().any(is_filled)
    }

    fn drop_row(&self, pose: Pose) -> i32 {
        self.stack.drop_row(self.piece.shape(pose.turns), pose.column as usize) as i32
    }

    fn turned(&self, pose: Pose, spin: Spin) -> Option<Pose> {
        let turned = Pose { turns: spin.apply(pose.turns), ..pose };
        let tries = kicks(self.piece, pose.turns, spin).map(|(right, up)| turned.moved(right, up));
        tries.into_iter().find(|&pose| self.fits(pose))
    }

    fn after(&self, pose: Pose) -> impl Iterator<Item = Pose> {
        let slides = [pose.moved(0, -1), pose.moved(-1, 0), pose.moved(1, 0)];
        let turns = Spin::ALL.into_iter().filter_map(move |spin| self.turned(pose, spin));
        slides.into_iter().filter(|&pose| self.fits(pose)).chain(turns)
    }

    fn before(&self, pose: Pose) -> impl Iterator<Item = Pose> {
        let slides = [pose.moved(0, 1), pose.moved(-1, 0), pose.moved(1, 0)];
        let turns = Spin::ALL.into_iter().flat_map(move |spin| {
            let unturned = Pose { turns: spin.reversed().apply(pose.turns), ..pose };
            kicks(self.piece, unturned.turns, spin)
                .into_iter()
                .map(move |(right, up)| unturned.moved(-right, -up))
                .filter(move |&from| self.fits(from) && self.turned(from, spin) == Some(pose))
        });
        slides.into_iter().filter(|&pose| self.fits(pose)).chain(turns)
    }
}

/// Checks a move that lies between the walls but not where a hard drop lands.
///
/// The search runs backwards to the open sky, so it does not depend on the height of the stack.
pub(crate) fn check(stack: &Stack, mv: Move, row: u32) -> Result<(), Refusal> {
    if row > stack.height() {
        return Err(Refusal::Floats);
    }
    let falling = Falling { stack, piece: mv.piece };
    let target = Pose { turns: mv.turns, column: mv.column.into(), row: row as i32 };
    if !falling.fits(target) {
        return Err(Refusal::Overlaps);
    }
    if falling.fits(target.moved(0, -1)) {
        return Err(Refusal::Floats);
    }
    // S04 and S24 cover the same cells but kick differently. Either will do.
    let same_cells = Turns::ALL.into_iter().filter(|&turns| mv.piece.shape(turns) == mv.shape());
    let mut queue: VecDeque<Pose> = same_cells.map(|turns| Pose { turns, ..target }).collect();
    let mut seen: HashSet<Pose> = queue.iter().copied().collect();
    while let Some(pose) = queue.pop_front() {
        if pose.row >= falling.drop_row(pose) {
            return Ok(());
        }
        if seen.len() > MAX_POSITIONS {
            return Err(Refusal::PathTooLong(MAX_POSITIONS));
        }
        queue.extend(falling.before(pose).filter(|&pose| seen.insert(pose)));
    }
    Err(Refusal::Unreachable)
}

pub(crate) fn placements(stack: &Stack, piece: Piece) -> Vec<Move> {
    let falling = Falling { stack, piece };
    let sky = stack.height() as i32;
    let mut open: Vec<Pose> = Turns::ALL
        .into_iter()
        .flat_map(|turns| (0..stack.width().get()).map(move |column| (turns, column.into())))
        .map(|(turns, column)| Pose { turns, column, row: sky })
        .filter(|&pose| falling.fits(pose))
        .collect();
    // A turn can lower the box by four rows, so the search starts that far up.
    open.iter_mut().for_each(|pose| pose.row += 4);
    let mut seen: HashSet<Pose> = open.iter().copied().collect();
    let mut resting = BTreeSet::new();
    let distinct = piece.distinct_turns();
    while let Some(pose) = open.pop() {
        if !falling.fits(pose.moved(0, -1)) {
            let turns = distinct[pose.turns.index() % distinct.len()];
            let mv = Move::new(piece, turns, pose.column as u16);
            let steered = pose.row != falling.drop_row(pose);
            resting.insert(if steered { mv.at_row(pose.row as u32) } else { mv });
        }
        open.extend(falling.after(pose).filter(|&next| next.row <= sky + 4 && seen.insert(next)));
    }
    resting.into_iter().collect()
}
