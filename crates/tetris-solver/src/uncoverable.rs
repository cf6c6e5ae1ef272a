//! The gaps that no piece of some kinds can ever cover.
//!
//! Rows may clear before a piece is played, so its rows need only lie in order, not touch. But a hard
//! drop passes through each of them, so there it needs gaps above all its lower cells too.

use tetris_engine::movegen::{Bits, Frame};
use tetris_geometry::{Piece, Shape, Turns};

use crate::field::{Field, Remainder};

impl<B: Bits> Field<B> {
    /// `kinds` says, by index, which pieces there are. The stack must have no empty row.
    #[inline(never)]
    pub(crate) fn uncoverable(&self, stack: &Remainder<B>, kinds: [bool; 7]) -> B {
        B::at_full_speed(
            #[cfg_attr(optimised, inline(always))]
            || self.gaps_left_by(stack, kinds),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn gaps_left_by(&self, stack: &Remainder<B>, kinds: [bool; 7]) -> B {
        let mut gaps = self.gaps(stack);
        let two = self.left_of_pairs(&gaps);
        let three = two.clone().down(1).and(&two);
        let four = three.clone().down(1).and(&three);
        let runs = [gaps.clone(), two, three, four];
        // Each orientation is spelled out so that its shape folds into the code.
        macro_rules! cover {
            ($($piece:ident: $($turns:ident)+;)+) => {$(
                if kinds[Piece::$piece.index()] && !gaps.is_empty() {
                    $(gaps = gaps.without(&self.cover(const { Piece::$piece.shape(Turns::$turns) }, &runs));)+
                }
            )+};
        }
        cover! {
            L: Zero One Two Three;
            J: Zero One Two Three;
            T: Zero One Two Three;
            S: Zero One;
            Z: Zero One;
            I: Zero One;
            O: Zero;
        }
        gaps
    }

    /// The gaps that `shape` could cover. `runs` has the left ends of 1 to 4 gaps side by side.
    #[cfg_attr(optimised, inline(always))]
    fn cover(&self, shape: &Shape, runs: &[B; 4]) -> B {
        let rows = shape.rows();
        let between_walls = self.left_of((self.width() + 1).saturating_sub(shape.columns().len()));
        // For each of the piece's rows, where the left edge of its box can be.
        let mut fits: [B; 4] = std::array::from_fn(|_| self.below(0));
        let mut passing = 0;
        for (row, &cells) in rows.iter().enumerate() {
            passing |= cells;
            let starts = |cells: u8| {
                runs[cells.count_ones() as usize - 1].clone().down(cells.trailing_zeros() as usize)
            };
            let free = if self.has_only_hard_drops() { starts(passing) } else { starts(cells) };
            fits[row] = match row.checked_sub(1) {
                None => free.and(between_walls),
                Some(lower) => self.over(&fits[lower]).and(&free),
            };
        }
        let mut covered = self.below(0);
        for (row, &cells) in rows.iter().enumerate().rev() {
            if row + 1 < rows.len() {
                fits[row] =
                    self.with_shadow(fits[row + 1].clone().down(self.width())).and(&fits[row]);
            }
            for column in (0..4).filter(|column| cells >> column & 1 == 1) {
                covered = fits[row].clone().up(column).or(&covered);
            }
        }
        covered
    }

    /// All that lies over `cells`.
    #[cfg_attr(optimised, inline(always))]
    fn over(&self, cells: &B) -> B {
        self.smear(cells.clone().up(self.width()), B::up)
    }
}
