//! Demaine, Hohenberger and Liben-Nowell's puzzle, for pieces that slide and turn.

use tetris_geometry::Piece::{I, J, L, O, Z};
use tetris_geometry::{Cell, Move, Turns};

use super::layout::Layout;

const FIRST_NOTCH: u32 = 4;
const ROWS_A_NOTCH: u32 = 6;
const UPRIGHT: Move = Move::new(I, Turns::One, 2);
const SQUARE: Move = Move::new(O, Turns::Zero, 0);
/// These three lie between two notches.
const FILLERS: [Move; 3] =
    [Move::new(J, Turns::Two, 0), Move::new(Z, Turns::Zero, 0), Move::new(J, Turns::Zero, 0)];

pub(super) const LAYOUT: Layout = Layout {
    bucket_columns: 6,
    last_columns: 3,
    height: |target| 6 * target + 22,
    fills_bucket,
    fills_last: fills_lock,
    pieces: |buckets, target| buckets * (5 * target + 16) + 1 + pieces_in_well(target),
    item,
    lid: UPRIGHT,
    finish: |target| {
        let key = Move::new(L, Turns::Zero, 0);
        [vec![key], vec![UPRIGHT; pieces_in_well(target as u64) as usize]].concat()
    },
};

fn pieces_in_well(target: u64) -> u64 {
    3 * target / 2 + 5
}

fn fills_bucket(Cell { column, row }: Cell) -> bool {
    match column {
        0 | 1 => row < FIRST_NOTCH,
        2 => false,
        3 | 4 => row % ROWS_A_NOTCH != FIRST_NOTCH,
        _ => true,
    }
}

/// The lock covers the well, and only an L opens it.
fn fills_lock(Cell { column, row }: Cell, height: u32) -> bool {
    match height - row {
        1 => false,
        2 => column > 0,
        _ => column < 2,
    }
}

/// An item fills one notch more than its value, each with a J that slides in.
fn item(item: usize, earlier: &[usize]) -> Vec<Move> {
    let filled: usize = earlier.iter().map(|item| item + 1).sum();
    let into_notch = |nth: usize| {
        Move::new(J, Turns::Two, 2).at_row(FIRST_NOTCH + ROWS_A_NOTCH * (filled + nth) as u32)
    };
    let mut moves = vec![UPRIGHT, into_notch(0), SQUARE];
    for nth in 1..=item {
        moves.extend(FILLERS);
        moves.extend([into_notch(nth), SQUARE]);
    }
    moves.extend([SQUARE; 2]);
    moves
}

/// The least factor for the items that makes T even, and keeps every other sum of some of them at
/// least `margin` away from T.
pub(super) fn least_factor(items: &[usize], target: usize, margin: usize) -> usize {
    let mut is_sum = vec![false; target + margin];
    is_sum[0] = true;
    for &item in items {
        for sum in (item..is_sum.len()).rev() {
            is_sum[sum] |= is_sum[sum - item];
        }
    }
    let others = (0..is_sum.len()).filter(|&sum| is_sum[sum] && sum != target);
    let nearest = others.map(|sum| sum.abs_diff(target)).fold(margin, usize::min);
    let factor = margin.div_ceil(nearest);
    factor + factor * target % 2
}
