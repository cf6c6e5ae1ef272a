//! Tests that prove a stack cannot be cleared.
//!
//! Each must hold although a cleared row can uncover a hole or join cells that were apart. They
//! rest on what a clear cannot change: a gap's column, and which gaps lie side by side.

use tetris_geometry::Piece;

use crate::bits::Bits;
use crate::field::{Field, Stack};
use crate::{Movement, Reason};

/// What the unplayed pieces can do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Supply {
    to_play: usize,
    /// Whether there is any of each piece.
    pub(crate) kinds: [bool; 7],
    straights: usize,
    /// The greatest surplus in even or odd columns that they can fill, in pairs of cells.
    most_surplus: usize,
    /// Whether the surplus must be odd, if the pieces settle that.
    odd_surplus: Option<bool>,
    /// How many pieces are still to be played once the first I can be.
    from_first_straight: usize,
}

impl Supply {
    /// `counts` has each piece that may be played, of which `to_play` will be.
    pub(crate) fn new(counts: [usize; 7], to_play: usize, from_first_straight: usize) -> Self {
        let count = |piece: Piece| counts[piece.index()];
        // L and J always have a surplus of one pair, T of none or one, and I of none or two.
        let (hooks, all) = (count(Piece::L) + count(Piece::J), counts.iter().sum::<usize>());
        let hooks_played = match hooks {
            _ if all == to_play || hooks == 0 => Some(hooks),
            _ => (hooks == all).then_some(to_play),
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
    #[inline(always)]
    pub(crate) fn refute(&self, stack: &Stack<B>, supply: &Supply) -> Option<Reason> {
        if stack.empty_rows > 0 {
            // It is not yet known which rows will be filled.
            return None;
        }
        let gaps = self.below(stack.lines_left).without(&stack.cells);
        let even = gaps.clone().and(&self.even_columns).count();
        let surplus = even.abs_diff(2 * supply.to_play);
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

    /// No piece can span two columns that have no gaps side by side.
    #[inline(always)]
    fn has_bad_compartment(&self, gaps: &B, left_of_pairs: &B, supply: &Supply) -> bool {
        let mut walls = self.below(1).without(&self.with_shadow(left_of_pairs.clone()));
        // The right edge is always a wall, and all the gaps lie left of it.
        walls.pop_highest();
        let (mut right_wall, mut gaps_before_it, mut straights) =
            (self.width, 4 * supply.to_play, 0);
        while let Some(column) = walls.pop_highest() {
            let gaps_before = gaps.clone().and(&self.left_of[column + 1]).count();
            if !gaps_before.is_multiple_of(4) {
                return true;
            }
            straights += usize::from(column + 2 == right_wall) * (gaps_before_it - gaps_before) / 4;
            (right_wall, gaps_before_it) = (column + 1, gaps_before);
        }
        straights + usize::from(right_wall == 1) * gaps_before_it / 4 > supply.straights
    }

    /// Until a row clears, only an I fills a deep pit, and no hard drop fills a covered gap. If every
    /// row has such a gap, none clears before an I is played, and they all must wait until then.
    #[inline(always)]
    fn is_stuck(&self, stack: &Stack<B>, gaps: B, left_of_pairs: B, supply: &Supply) -> bool {
        if supply.from_first_straight == supply.to_play {
            return false;
        }
        let mut within_reach = left_of_pairs.clone().up(1).or(&left_of_pairs);
        for _ in 0..2 {
            let next =
                within_reach.clone().up(self.width).or(&within_reach.clone().down(self.width));
            within_reach = next.and(&gaps).or(&within_reach);
        }
        if self.movement == Movement::Hard {
            within_reach = within_reach.without(&self.with_shadow(stack.cells.clone()));
        }
        let waiting = gaps.without(&within_reach);
        self.rows_without_gaps(&self.below(stack.lines_left).without(&waiting)).is_empty()
            && waiting.count() > 4 * supply.from_first_straight
    }
}
