//! The built-in kick tables, written as players publish them.
//!
//! There a piece turns inside a fixed square, 4 cells a side for I, 2 for O and 3 for the others,
//! and an offset moves that square. Each list has a row for each orientation that the piece turns
//! out of, in the order of [`Turns::ALL`]: south, west, north and east.

use crate::{Kick, KickTable, Piece, Rotation, Spin, Turns};

/// Right and up.
type Offset = (i8, i8);
type Rows = [&'static [Offset]; 4];

const CLOCKWISE: Rows = [
    &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
];
const ANTICLOCKWISE: Rows = [
    &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
];
const I_CLOCKWISE: Rows = [
    &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
];
const I_ANTICLOCKWISE: Rows = [
    &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
];
const IN_PLACE: Rows = [&[(0, 0)]; 4];

const JSTRIS_HALF: Rows =
    [&[(0, 0), (0, -1)], &[(0, 0), (-1, 0)], &[(0, 0), (0, 1)], &[(0, 0), (1, 0)]];

const TETRIO_HALF: Rows = [
    &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
    &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
];
const TETRIO_I_CLOCKWISE: Rows = [
    &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    &[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
    &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
];
const TETRIO_I_ANTICLOCKWISE: Rows = [
    &[(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    &[(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
    &[(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
    &[(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
];

const THREE_WIDE: &[Piece] = &[Piece::T, Piece::L, Piece::J, Piece::Z, Piece::S];

impl KickTable {
    /// The Super Rotation System, which has quarter turns only.
    pub const SRS: Self = Self::EMPTY
        .with(THREE_WIDE, Rotation::Clockwise, CLOCKWISE)
        .with(THREE_WIDE, Rotation::Anticlockwise, ANTICLOCKWISE)
        .with(&[Piece::I], Rotation::Clockwise, I_CLOCKWISE)
        .with(&[Piece::I], Rotation::Anticlockwise, I_ANTICLOCKWISE)
        .with(&[Piece::O], Rotation::Clockwise, IN_PLACE)
        .with(&[Piece::O], Rotation::Anticlockwise, IN_PLACE);

    /// SRS with the half turns of Jstris.
    pub const JSTRIS: Self = Self::SRS
        .with(THREE_WIDE, Rotation::Half, JSTRIS_HALF)
        .with(&[Piece::I], Rotation::Half, JSTRIS_HALF)
        .with(&[Piece::O], Rotation::Half, IN_PLACE);

    /// SRS with the half turns of TETR.IO, and that game's kicks for I.
    pub const TETRIO: Self = Self::JSTRIS
        .with(THREE_WIDE, Rotation::Half, TETRIO_HALF)
        .with(&[Piece::I], Rotation::Clockwise, TETRIO_I_CLOCKWISE)
        .with(&[Piece::I], Rotation::Anticlockwise, TETRIO_I_ANTICLOCKWISE);

    const fn with(mut self, pieces: &[Piece], rotation: Rotation, rows: Rows) -> Self {
        let mut index = 0;
        while index < 4 * pieces.len() {
            let piece = pieces[index / 4];
            let from = Turns::ALL[index % 4];
            let offsets = rows[from.index()];
            let mut kicks = [Kick::new(0, 0); Self::MAX_KICKS];
            let mut nth = 0;
            while nth < offsets.len() {
                kicks[nth] = box_kick(piece, from, rotation, offsets[nth]);
                kicks[nth].makes_full_spin = makes_full_spin(piece, from, rotation, nth);
                nth += 1;
            }
            assert!(self.set(piece, from, rotation, kicks.split_at(nth).0).is_ok());
            index += 1;
        }
        self
    }
}

/// Converts a move of the square into a move of the bounding box.
const fn box_kick(piece: Piece, from: Turns, rotation: Rotation, (right, up): Offset) -> Kick {
    let corners_in_square: [Offset; 4] = match piece {
        Piece::I => [(0, 1), (1, 0), (0, 2), (2, 0)],
        Piece::O => [(0, 0); 4],
        _ => [(0, 0), (0, 0), (0, 1), (1, 0)],
    };
    let before = corners_in_square[from.index()];
    let after = corners_in_square[rotation.apply(from).index()];
    Kick::new(right + after.0 - before.0, up + after.1 - before.1)
}

/// The last kick that stands a flat T upright, which is the one into a T-spin triple.
const fn makes_full_spin(piece: Piece, from: Turns, rotation: Rotation, nth: usize) -> bool {
    let stands_up = matches!(from, Turns::Zero | Turns::Two) && !matches!(rotation, Rotation::Half);
    matches!(piece, Piece::T) && stands_up && nth == 4
}

/// How far (right, up) the bottom left of the bounding box moves when `piece` turns out of `from`
/// under SRS. [`KickTable`] has the other systems.
///
/// The first offset at which the piece fits is the one taken. O never moves.
pub const fn kicks(piece: Piece, from: Turns, spin: Spin) -> [(i8, i8); 5] {
    let table = &KickTable::SRS;
    let listed = table.kicks(piece, from, spin.rotation());
    let mut offsets = [(0, 0); 5];
    let mut index = 0;
    while index < listed.len() {
        offsets[index] = (listed[index].right, listed[index].up);
        index += 1;
    }
    offsets
}
