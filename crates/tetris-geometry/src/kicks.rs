//! Turning a falling piece under the Super Rotation System (SRS).

use crate::{Piece, Turns};

/// The direction of a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spin {
    /// To the right.
    Clockwise,
    /// To the left.
    Anticlockwise,
}

impl Spin {
    /// Both directions.
    pub const ALL: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    /// The orientation after this turn.
    pub const fn apply(self, turns: Turns) -> Turns {
        let quarters = match self {
            Self::Clockwise => 1,
            Self::Anticlockwise => 3,
        };
        Turns::ALL[(turns.index() + quarters) % 4]
    }

    /// The other direction.
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }
}

type Offset = (i8, i8);

// Clockwise kicks out of turns 0 to 3, which SRS calls south, west, north and east.
const COMMON_KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
];
const I_KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
];

// Where the bounding box lies in the square that SRS turns.
const COMMON_CORNERS: [Offset; 4] = [(0, 0), (0, 0), (0, 1), (1, 0)];
const I_CORNERS: [Offset; 4] = [(0, 1), (1, 0), (0, 2), (2, 0)];

/// How far (right, up) the bottom left of the bounding box moves when `piece` turns out of `from`.
///
/// The first offset at which the piece fits is the one taken. O never moves.
pub const fn kicks(piece: Piece, from: Turns, spin: Spin) -> [(i8, i8); 5] {
    let (table, corners) = match piece {
        Piece::O => return [(0, 0); 5],
        Piece::I => (I_KICKS, I_CORNERS),
        _ => (COMMON_KICKS, COMMON_CORNERS),
    };
    let (from, to) = (from.index(), spin.apply(from).index());
    let (mut offsets, sign) = match spin {
        Spin::Clockwise => (table[from], 1),
        Spin::Anticlockwise => (table[to], -1),
    };
    let mut index = 0;
    while index < offsets.len() {
        let (right, up) = offsets[index];
        offsets[index] = (
            sign * right + corners[to].0 - corners[from].0,
            sign * up + corners[to].1 - corners[from].1,
        );
        index += 1;
    }
    offsets
}
