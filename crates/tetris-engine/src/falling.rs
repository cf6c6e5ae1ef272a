//! One falling piece, one action at a time: what fits, where a turn goes, and what is a T-spin.

use tetris_geometry::{Cell, Kick, KickTable, Move, Piece, Rotation, TSpin, Turns, Width};

use crate::{Refusal, ScoreTable, Steering};

/// What a falling piece needs to know of a board.
pub(crate) trait Terrain {
    fn width(&self) -> Width;
    fn is_filled(&self, cell: Cell) -> bool;
}

/// An orientation, and the bottom left of the bounding box. It may lie outside the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    pub(crate) turns: Turns,
    pub(crate) column: i32,
    pub(crate) row: i32,
}

impl Pose {
    pub(crate) fn of(mv: Move, row: u32) -> Self {
        Self { turns: mv.turns, column: mv.column.into(), row: row as i32 }
    }

    pub(crate) fn moved(self, right: i8, up: i8) -> Self {
        Self { column: self.column + i32::from(right), row: self.row + i32::from(up), ..self }
    }

    /// The move to a pose that lies in the field, with its row.
    pub(crate) fn to_move(self, piece: Piece) -> Move {
        Move::new(piece, self.turns, self.column as u16).at_row(self.row as u32)
    }
}

pub(crate) struct Falling<'a, T> {
    pub(crate) terrain: &'a T,
    pub(crate) piece: Piece,
    pub(crate) kicks: &'a KickTable,
}

impl<'a, T: Terrain> Falling<'a, T> {
    /// The piece of a move that is no hard drop, once it is seen to rest in `pose`.
    pub(crate) fn at_rest(
        terrain: &'a T,
        piece: Piece,
        pose: Pose,
        steering: &'a Steering,
    ) -> Result<Self, Refusal> {
        let falling = Self { terrain, piece, kicks: steering.kicks().unwrap_or(&KickTable::EMPTY) };
        if !falling.fits(pose) {
            Err(Refusal::Overlaps)
        } else if !falling.rests(pose) {
            Err(Refusal::Floats)
        } else if steering.kicks().is_none() {
            Err(Refusal::NotDropped)
        } else {
            Ok(falling)
        }
    }

    /// Whether the place is filled, or lies beyond a wall or the floor.
    fn is_solid(&self, column: i32, row: i32) -> bool {
        let is_inside = row >= 0 && (0..self.terrain.width().get().into()).contains(&column);
        !is_inside || self.terrain.is_filled(Cell::new(column as u16, row as u32))
    }

    pub(crate) fn fits(&self, pose: Pose) -> bool {
        let is_solid = |cell: &Cell| {
            self.is_solid(pose.column + i32::from(cell.column), pose.row + cell.row as i32)
        };
        !self.piece.shape(pose.turns).cells().iter().any(is_solid)
    }

    pub(crate) fn rests(&self, pose: Pose) -> bool {
        !self.fits(pose.moved(0, -1))
    }

    /// Where a rotation takes the piece, and by which kick.
    pub(crate) fn turned(&self, pose: Pose, rotation: Rotation) -> Option<(Pose, Kick)> {
        let unkicked = Pose { turns: rotation.apply(pose.turns), ..pose };
        let kicks = self.kicks.kicks(self.piece, pose.turns, rotation);
        let mut tries = kicks.iter().map(|&kick| (unkicked.moved(kick.right, kick.up), kick));
        tries.find(|&(pose, _)| self.fits(pose))
    }

    /// The poses from which one turn leads to `pose`, each with the kick that it takes.
    pub(crate) fn turns_into(&self, pose: Pose) -> impl Iterator<Item = (Pose, Kick)> {
        Rotation::ALL.into_iter().flat_map(move |rotation| {
            let unturned = Pose { turns: rotation.reversed().apply(pose.turns), ..pose };
            let kicks = self.kicks.kicks(self.piece, unturned.turns, rotation);
            let starts =
                kicks.iter().map(move |&kick| (unturned.moved(-kick.right, -kick.up), kick));
            starts.filter(move |&(start, kick)| {
                self.fits(start) && self.turned(start, rotation) == Some((pose, kick))
            })
        })
    }

    /// The spin of a piece that has just turned into `pose` by `kick`.
    pub(crate) fn spin_after(&self, pose: Pose, kick: Kick) -> TSpin {
        if self.piece != Piece::T {
            return TSpin::None;
        }
        let centre = Piece::T.centre(pose.turns);
        let column = pose.column + i32::from(centre.column);
        let row = pose.row + centre.row as i32;
        // Clockwise from the bottom right. The stem of turn 0 points between the first two, and
        // each further turn moves it on by one.
        let diagonals = [(1, -1), (-1, -1), (-1, 1), (1, 1)];
        let mut is_filled = diagonals.map(|(right, up)| self.is_solid(column + right, row + up));
        is_filled.rotate_left(pose.turns.index());
        match is_filled {
            [true, true, true, _] | [true, true, _, true] => TSpin::Full,
            [true, _, true, true] | [_, true, true, true] if kick.makes_full_spin => TSpin::Full,
            [true, _, true, true] | [_, true, true, true] => TSpin::Mini,
            _ => TSpin::None,
        }
    }

    /// The best spin with which the piece can arrive in `pose`. A `table` may count fewer.
    pub(crate) fn best_spin<E>(
        &self,
        pose: Pose,
        table: Option<ScoreTable>,
        mut is_reached: impl FnMut(Pose) -> Result<bool, E>,
    ) -> Result<TSpin, E> {
        let mut best = TSpin::None;
        // With fewer than three diagonal cells filled, no kick can make a spin.
        if self.spin_after(pose, Kick::default()) == TSpin::None {
            return Ok(best);
        }
        for (start, kick) in self.turns_into(pose) {
            let spin = match table {
                Some(ScoreTable::Jstris) if Rotation::Half.apply(start.turns) == pose.turns => {
                    TSpin::None
                }
                Some(ScoreTable::Jstris) => {
                    self.spin_after(pose, Kick { makes_full_spin: false, ..kick })
                }
                _ => self.spin_after(pose, kick),
            };
            if spin > best && is_reached(start)? {
                best = spin;
            }
        }
        Ok(best)
    }
}
