//! Where a piece can come to rest, found for all places at once.
//!
//! A set here holds positions of the bottom left of the piece's bounding box.

use tetris_geometry::{Piece, Spin, Turns, kicks};

use crate::Movement;
use crate::bits::Bits;
use crate::field::{Field, Placement, Stack};

impl<B: Bits> Field<B> {
    /// Appends every placement under the ceiling, the lowest of each orientation last.
    #[inline(always)]
    pub(crate) fn placements(&self, stack: &Stack<B>, piece: Piece, found: &mut Vec<Placement>) {
        let shadow = self.with_shadow(stack.cells.clone());
        // With nothing overhanging, steering reaches no more than dropping does.
        let can_steer = self.movement == Movement::Srs && shadow != stack.cells;
        let reached = can_steer.then(|| self.steer(&stack.cells, &shadow, piece));
        let distinct = piece.distinct_turns();
        for &turns in distinct {
            let room = (stack.lines_left + stack.empty_rows + 1)
                .saturating_sub(piece.shape(turns).rows().len());
            let low_enough = self.below(room);
            let resting =
                |free: &B| free.clone().without(&free.clone().up(self.width)).and(&low_enough);
            let dropped = resting(&self.fits(&shadow, piece, turns));
            let mut push = |mut corners: B, steered| {
                while let Some(corner) = corners.pop_highest() {
                    found.push(Placement { piece, turns, steered, corner: corner as u32 });
                }
            };
            if let Some(reached) = &reached {
                let alike = reached[turns.index()..].iter().step_by(distinct.len());
                push(resting(&alike.fold(self.below(0), B::or)).without(&dropped), true);
            }
            push(dropped, false);
        }
    }

    #[inline(always)]
    fn fits(&self, obstacles: &B, piece: Piece, turns: Turns) -> B {
        let outline = self.outline(piece, turns);
        let clear = |free: B, &offset: &usize| free.without(&obstacles.clone().down(offset));
        outline.offsets.iter().fold(outline.between_walls.clone(), clear)
    }

    /// For each turn, the positions that SRS play reaches from the open sky.
    fn steer(&self, cells: &B, shadow: &B, piece: Piece) -> [B; 4] {
        let fits = Turns::ALL.map(|turns| self.fits(cells, piece, turns));
        let mut reached = Turns::ALL.map(|turns| self.fits(shadow, piece, turns));
        let mut unexplored = [true; 4];
        while let Some(from) = (0..4).find(|&from| unexplored[from]) {
            unexplored[from] = false;
            if reached == fits {
                break;
            }
            reached[from] = self.slide(reached[from].clone(), &fits[from]);
            for spin in Spin::ALL {
                let to = spin.apply(Turns::ALL[from]).index();
                if reached[to] != fits[to] {
                    let turned =
                        self.turn(reached[from].clone(), piece, Turns::ALL[from], spin, &fits[to]);
                    unexplored[to] |= !turned.clone().without(&reached[to]).is_empty();
                    reached[to] = turned.or(&reached[to]);
                }
            }
        }
        reached
    }

    fn slide(&self, mut reached: B, fits: &B) -> B {
        let inner = &self.left_of[self.width - 1];
        loop {
            let sideways = reached.clone().and(inner).up(1).or(&reached.clone().down(1).and(inner));
            let grown = sideways.or(&reached.clone().down(self.width)).and(fits).or(&reached);
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    fn turn(&self, mut untried: B, piece: Piece, from: Turns, spin: Spin, fits: &B) -> B {
        let mut turned = self.below(0);
        let between_walls = &self.outline(piece, spin.apply(from)).between_walls;
        for (right, up) in
            kicks(piece, from, spin).map(|(right, up)| (isize::from(right), isize::from(up)))
        {
            let by = up * self.width as isize + right;
            // A shift would wrap these columns into another row.
            let wrapping = match right {
                ..0 => self.left_of[right.unsigned_abs().min(self.width)].clone(),
                _ => self
                    .below(self.rows)
                    .without(&self.left_of[self.width.saturating_sub(right as usize)]),
            };
            let kicked = fits.clone().shifted(-by).and(&untried).without(&wrapping);
            untried = untried.without(&kicked);
            turned = turned.or(&kicked.shifted(by));
            if up > 0 {
                // A kick into the sky above the field succeeds too, and leads nowhere new.
                let high = between_walls.clone().shifted(-right).without(&wrapping);
                untried = untried
                    .without(&high.without(&self.below(self.rows.saturating_sub(up as usize))));
            }
        }
        turned
    }
}
