//! What a puzzle may be, which the messages about it name.

pub(crate) const MAX_CHOICES: usize = 100_000;
pub(crate) const MAX_KINDS: usize = 256;
pub(crate) const MAX_PIECE_CELLS: usize = 64;
pub(crate) const SET_NAMES: &[&str] = &[
    "tetrominoes",
    "one-sided-tetrominoes",
    "tetracubes",
    "tetracubes-one-screw",
    "pentominoes",
    "soma",
    "hexominoes",
    "trominoes",
];
