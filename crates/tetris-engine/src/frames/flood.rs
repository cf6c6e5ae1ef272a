//! Spreading the corners that a piece has reached, by tucks and by turns with kicks.

use tetris_geometry::{KickTable, Piece, Rotation, Turns};

use super::{Bits, Frame};

/// `reached`, and the corners of `fits` that one shift or soft drop leads to.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tuck<F: Frame + ?Sized>(
    frame: &F,
    piece: Piece,
    turns: Turns,
    reached: &F::Cells,
    fits: &F::Cells,
) -> F::Cells {
    // A shift past a wall wraps to the other side of the next row. For any piece but the upright
    // I that is harmless: it starts or ends in the last column, where the piece never fits.
    let sideways = if piece.shape(turns).width() == 1 {
        let inner = frame.left_of(frame.width() - 1);
        reached.clone().and(inner).up(1).or(&reached.clone().down(1).and(inner))
    } else {
        reached.clone().up(1).or(&reached.clone().down(1))
    };
    let further = sideways.or(&reached.clone().down(frame.width())).and(fits).or(reached);
    if frame.rows() > 64 { fall(frame, further, fits) } else { further }
}

/// Soft drops to any depth in a few steps, which keeps a deep shaft from taking one a row.
#[inline(never)]
fn fall<F: Frame + ?Sized>(frame: &F, mut reached: F::Cells, fits: &F::Cells) -> F::Cells {
    // The corners that fit, as do the `rows - 1` above each.
    let mut shaft = fits.clone();
    let mut rows = 1;
    while rows < frame.rows() {
        reached = reached.clone().down(rows * frame.width()).and(&shaft).or(&reached);
        shaft = shaft.clone().down(rows * frame.width()).and(&shaft);
        rows *= 2;
    }
    reached
}

/// A frame that the move generator can run on.
pub(crate) trait Flooding: Frame {
    /// A round of the generator's slowest stage. A frame can run it with constants of its own.
    #[inline(never)]
    fn flood(&self, flood: &mut Flood<Self::Cells>, piece: Piece, kicks: &KickTable) {
        flood.spread(self, piece, kicks);
    }
}

pub(super) const ALL_ORIENTATIONS: u8 = 0b1111;

/// Sets of corners for each orientation. Two with the same shape stay apart, as their kicks differ.
pub(crate) struct Flood<B> {
    pub(super) fits: [B; 4],
    /// No tuck leads out of these.
    pub(super) reached: [B; 4],
    /// The flood may stop once these are reached, in any orientation with the same shape.
    pub(super) wanted: [B; 4],
    /// Orientations this far apart have the same shape.
    pub(super) shapes: usize,
    /// A bit for each orientation that something new may turn into. The flood ends with none.
    pub(super) pending: u8,
}

impl<B: Bits> Flood<B> {
    /// One round: turns into each pending orientation, and tucks on from there.
    ///
    /// The orientations and rotations are spelt out, so that with a constant piece and table each
    /// kick becomes a shift by a constant.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn spread<F>(&mut self, frame: &F, piece: Piece, kicks: &KickTable)
    where
        F: Frame<Cells = B> + ?Sized,
    {
        let turning = Turning { frame, piece, kicks };
        self.turn_into(Turns::Zero, &turning);
        self.turn_into(Turns::One, &turning);
        self.turn_into(Turns::Two, &turning);
        self.turn_into(Turns::Three, &turning);
    }

    #[cfg_attr(optimised, inline(always))]
    fn turn_into<F>(&mut self, to: Turns, turning: &Turning<'_, F>)
    where
        F: Frame<Cells = B> + ?Sized,
    {
        let own_bit = 1 << to.index();
        let is_pending = self.pending & own_bit != 0;
        self.pending &= !own_bit;
        let fits = &self.fits[to.index()];
        if !is_pending || self.reached[to.index()] == *fits {
            return;
        }
        let mut further = turning
            .turn(self, to, Rotation::Clockwise)
            .or(&turning.turn(self, to, Rotation::Anticlockwise))
            .or(&turning.turn(self, to, Rotation::Half))
            .or(&self.reached[to.index()]);
        if further == self.reached[to.index()] {
            return;
        }
        while further != self.reached[to.index()] {
            self.reached[to.index()] = further;
            further = tuck(turning.frame, turning.piece, to, &self.reached[to.index()], fits);
        }
        self.pending = if self.has_all_wanted() { 0 } else { ALL_ORIENTATIONS ^ own_bit };
    }

    #[cfg_attr(optimised, inline(always))]
    fn has_all_wanted(&self) -> bool {
        (0..self.shapes.min(4)).all(|turns| {
            let twin = (turns + self.shapes) % 4;
            self.wanted[turns].clone().without(&self.reached[turns]).is_within(&self.reached[twin])
        })
    }
}

struct Turning<'a, F: ?Sized> {
    frame: &'a F,
    piece: Piece,
    kicks: &'a KickTable,
}

impl<F: Frame + ?Sized> Turning<'_, F> {
    /// The corners of `to` that a rotation leads to. Each piece takes its first kick that fits.
    #[cfg_attr(optimised, inline(always))]
    fn turn(&self, flood: &Flood<F::Cells>, to: Turns, rotation: Rotation) -> F::Cells {
        let frame = self.frame;
        let width = frame.width() as isize;
        let from = rotation.reversed().apply(to);
        let width_before = self.piece.shape(from).width() as isize;
        let width_after = self.piece.shape(to).width() as isize;
        let left_of = |column: isize| frame.left_of(column.clamp(0, width) as usize);
        let fits = &flood.fits[to.index()];

        let mut untried = flood.reached[from.index()].clone();
        let mut turned = frame.below(0);
        for kick in self.kicks.kicks(self.piece, from, rotation) {
            let right = isize::from(kick.right);
            let up = isize::from(kick.up);
            let shift = up * width + right;
            let mut kicked = fits.clone().shifted(-shift).and(&untried);
            // A short kick through a wall wraps into the last columns, where nothing fits. A longer
            // one would wrap past them.
            if right <= -width_after || right >= width_before {
                kicked = kicked.and(left_of(width - right)).without(left_of(-right));
            }
            untried = untried.without(&kicked);
            turned = turned.or(&kicked.shifted(shift));
        }
        turned
    }
}
