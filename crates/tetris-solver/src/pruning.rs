//! Tests that prove a stack cannot be cleared.
//!
//! Each must hold although a cleared row can uncover a hole or join cells that were apart. They
//! rest on what a clear cannot change: a gap's column, and which gaps lie side by side.

use tetris_engine::movegen::{Bits, Frame};
use tetris_geometry::Piece;

use crate::Reason;
use crate::field::{Field, Remainder};

/// What the unplayed pieces can do.
///
/// A piece's *surplus* is half the difference between its cells in even and in odd columns. It is
/// always 1 for L and J, 0 or 1 for T, 0 or 2 for I, and 0 for the others.
#[derive(Clone, Copy, Default)]
pub(crate) struct Supply {
    to_play: usize,
    /// Whether there is any of each piece.
    pub(crate) kinds: [bool; 7],
    straights: usize,
    /// The greatest surplus that the pieces can have together.
    most_surplus: usize,
    /// Whether their surplus must be odd, if the pieces settle that.
    odd_surplus: Option<bool>,
    /// How many pieces are still to be played once the first I can be.
    from_first_straight: usize,
}

impl Supply {
    /// `counts` has each piece that may be played, of which `to_play` will be.
    pub(crate) fn new(counts: [usize; 7], to_play: usize, from_first_straight: usize) -> Self {
        let count = |piece: Piece| counts[piece.index()];
        let hooks = count(Piece::L) + count(Piece::J);
        let all: usize = counts.iter().sum();
        // With a piece left in hold, the number of L and J played is known only if all or none are.
        let hooks_played = if all == to_play || hooks == 0 {
            Some(hooks)
        } else {
            (hooks == all).then_some(to_play)
        };
        Self {
            to_play,
            kinds: counts.map(|count| count > 0),
            straights: count(Piece::I),
            most_surplus: hooks + count(Piece::T) + 2 * count(Piece::I),
            odd_surplus: hooks_played.filter(|_| count(Piece::T) == 0).map(|hooks| hooks % 2 == 1),
            from_first_straight,
        }
    }
}

impl<B: Bits> Field<B> {
    /// Why the supply cannot clear the stack, if one of the tests shows it.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn refute(&self, stack: &Remainder<B>, supply: &Supply) -> Option<Reason> {
        if !self.knows_gaps(stack) {
            return None;
        }
        let gaps = self.gaps(stack);
        let in_even_columns = gaps.clone().and(&self.even_columns).count();
        let surplus = in_even_columns.abs_diff(2 * supply.to_play);
        if surplus > supply.most_surplus
            || supply.odd_surplus.is_some_and(|odd| odd != (surplus % 2 == 1))
        {
            return Some(Reason::Parity);
        }
        let left_of_pairs = self.left_of_pairs(&gaps);
        if self.has_bad_compartment(&gaps, &left_of_pairs, supply) {
            return Some(Reason::WalledOff);
        }
        self.is_stuck(stack, gaps, left_of_pairs, supply).then_some(Reason::Exhausted)
    }

    /// No piece can span two columns that have no gaps side by side: a wall stands between them.
    /// The gaps between two walls must make whole pieces, and in a single column those are all I.
    #[cfg_attr(optimised, inline(always))]
    fn has_bad_compartment(&self, gaps: &B, left_of_pairs: &B, supply: &Supply) -> bool {
        let mut left_of_walls = self.below(1).without(&self.with_shadow(left_of_pairs.clone()));
        // The right edge is always a wall, and all the gaps lie left of it.
        left_of_walls.pop_highest();
        let mut right_wall = self.width();
        let mut gaps_before_right_wall = 4 * supply.to_play;
        let mut straights = 0;
        while let Some(column) = left_of_walls.pop_highest() {
            let wall = column + 1;
            let gaps_before_wall = gaps.clone().and(self.left_of(wall)).count();
            if !gaps_before_wall.is_multiple_of(4) {
                return true;
            }
            let pieces_between = (gaps_before_right_wall - gaps_before_wall) / 4;
            straights += usize::from(wall + 1 == right_wall) * pieces_between;
            right_wall = wall;
            gaps_before_right_wall = gaps_before_wall;
        }
        straights + usize::from(right_wall == 1) * gaps_before_right_wall / 4 > supply.straights
    }

    /// Until a row clears, only an I fills a deep pit, and no hard drop fills a covered gap. If every
    /// row has such a gap, none clears before an I is played, and they all must wait until then.
    #[cfg_attr(optimised, inline(always))]
    fn is_stuck(&self, stack: &Remainder<B>, gaps: B, left_of_pairs: B, supply: &Supply) -> bool {
        if supply.from_first_straight == supply.to_play {
            return false;
        }
        // Any other piece has two cells side by side, and reaches at most two rows from them.
        let mut within_reach = left_of_pairs.clone().up(1).or(&left_of_pairs);
        for _ in 0..2 {
            let above = within_reach.clone().up(self.width());
            let below = within_reach.clone().down(self.width());
            within_reach = above.or(&below).and(&gaps).or(&within_reach);
        }
        if self.has_only_hard_drops() {
            within_reach = within_reach.without(&self.with_shadow(stack.cells.clone()));
        }
        let waiting = gaps.without(&within_reach);
        self.full_rows(&self.below(stack.lines_left).without(&waiting)).is_empty()
            && waiting.count() > 4 * supply.from_first_straight
    }
}
