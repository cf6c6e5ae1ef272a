//! Our own puzzle, whose proof holds for hard drops.

use tetris_geometry::Piece::{I, J, L, O, Z};
use tetris_geometry::{Move, Turns};

use super::layout::Layout;

const OPENER: Move = Move::new(J, Turns::Three, 0);
/// These three raise a bucket by four rows, and leave its floor in the same shape.
const UNIT: [Move; 3] =
    [Move::new(O, Turns::Zero, 0), Move::new(L, Turns::One, 1), Move::new(L, Turns::Zero, 0)];
const CLOSERS: [Move; 2] = [Move::new(L, Turns::Two, 0), Move::new(Z, Turns::One, 1)];
/// The heights of a bucket's columns. The last is its wall.
const FLOOR: [u32; 4] = [1, 3, 4, u32::MAX];

pub(super) const LAYOUT: Layout = Layout {
    bucket_columns: 4,
    last_columns: 1,
    height: |target| 4 * target + 16,
    fills_bucket: |cell| cell.row < FLOOR[usize::from(cell.column)],
    fills_last: |_, _| false,
    pieces: |buckets, target| buckets * (3 * target + 10) + target + 4,
    item: |item, _| [&[OPENER][..], &UNIT.repeat(item), &CLOSERS].concat(),
    lid: OPENER,
    finish: |target| vec![Move::new(I, Turns::One, 0); target + 4],
};
