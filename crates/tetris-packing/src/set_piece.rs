//! One entry of a set of pieces.

use crate::{InputError, Polyform, Region};

/// One entry of a set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SetPiece {
    pub(crate) letter: char,
    pub(crate) shape: Polyform,
    pub(crate) count: usize,
    /// Whether it may turn over in a flat region.
    pub(crate) flips: bool,
}

impl SetPiece {
    pub(crate) fn new(letter: char, shape: Polyform) -> Self {
        Self { letter, shape, count: 1, flips: false }
    }

    pub(crate) fn flipping(self) -> Self {
        Self { flips: true, ..self }
    }
}

/// Reads how many times a piece or a set is used.
pub(crate) fn times(text: &str) -> Result<u16, InputError> {
    let is_in_range = |times: &u16| (1..=Region::MAX_CELLS as u16).contains(times);
    text.trim().parse().ok().filter(is_in_range).ok_or(InputError::Copies)
}
