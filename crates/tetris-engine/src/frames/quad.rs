//! Four sets of cells in the lanes of a vector, each of which shifts by an amount of its own.
//!
//! Vector units shift words, not sets of two words. So each word holds only seven bytes of its set,
//! and a shift takes two steps. A shuffle moves the set by whole bytes, and fills each word's spare
//! byte with the one that comes next. Each word then moves down by up to seven bits, on its own.

use std::array::from_fn;

use tetris_geometry::Turns;

/// The bytes of a set that one word holds.
const BYTES: usize = 7;
/// The cells that a set has room for.
pub(super) const CELLS: usize = 2 * 8 * BYTES;
const HELD: u64 = (1 << (8 * BYTES)) - 1;

/// Four sets of cells, one for each number of turns.
pub(crate) trait Quad: Copy {
    fn of(sets: &Sets) -> Self;
    /// The same two words in every lane.
    fn repeat(words: [u64; 2]) -> Self;
    fn words(self) -> [[u64; 2]; 4];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// Each byte becomes the one of its lane that `picks` names there, or 0.
    fn shuffled(self, picks: &Sets) -> Self;
    /// Each word moves down by its number of `bits`. Those that drop out may come in at the top.
    fn lowered(self, bits: &Sets) -> Self;
    /// Each set moves to the lane that has so many turns more.
    fn turned(self, turns: usize) -> Self;

    /// It leaves stray bits in the spare bytes, for `and` with another set to remove.
    #[cfg_attr(optimised, inline(always))]
    fn shifted(self, shift: &Shift) -> Self {
        self.shuffled(&shift.picks).lowered(&shift.bits)
    }

    #[cfg_attr(optimised, inline(always))]
    fn splat(cells: u128) -> Self {
        Self::repeat(words_of(cells))
    }

    #[cfg_attr(optimised, inline(always))]
    fn set(self, turns: Turns) -> u128 {
        let [low, high] = self.words()[turns.index()];
        u128::from(high) << (8 * BYTES) | u128::from(low)
    }

    /// The cells of all four.
    #[cfg_attr(optimised, inline(always))]
    fn count(self) -> usize {
        self.words().as_flattened().iter().map(|word| word.count_ones() as usize).sum()
    }
}

#[cfg_attr(optimised, inline(always))]
fn words_of(cells: u128) -> [u64; 2] {
    [cells as u64 & HELD, (cells >> (8 * BYTES)) as u64 & HELD]
}

/// A [`Quad`] in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(crate) struct Sets(pub(crate) [[u64; 2]; 4]);

impl Sets {
    pub(super) fn new(sets: [u128; 4]) -> Self {
        Self(sets.map(words_of))
    }
}

/// A move of each lane's cells by an amount of its own.
pub(crate) struct Shift {
    /// For each byte, the one of its lane that the shuffle puts there.
    pub(super) picks: Sets,
    /// For each word, the bits that it then moves down.
    bits: Sets,
}

impl Shift {
    /// A positive amount moves cells to higher bits. Those that pass an end of the set are lost.
    pub(super) fn new(amounts: [isize; 4]) -> Self {
        Self::picking(amounts, |byte| byte)
    }

    /// Cells that pass one end come back at the other.
    pub(super) fn circular(amounts: [isize; 4]) -> Self {
        Self::picking(amounts, |byte| byte.rem_euclid(2 * BYTES as isize))
    }

    fn picking(amounts: [isize; 4], wrap: fn(isize) -> isize) -> Self {
        let word_from =
            |first: isize| u64::from_le_bytes(from_fn(|nth| pick(wrap(first + nth as isize))));
        let words_from = |first: isize| [word_from(first), word_from(first + BYTES as isize)];
        Self {
            picks: Sets(amounts.map(|up| words_from((-up).div_euclid(8)))),
            bits: Sets(amounts.map(|up| [(-up).rem_euclid(8) as u64; 2])),
        }
    }
}

/// What tells a shuffle to take this byte of a set, or a zero if the set has no such byte.
fn pick(byte: isize) -> u8 {
    const ZERO: u8 = 0x80;
    match usize::try_from(byte) {
        Ok(byte) if byte < 2 * BYTES => (byte / BYTES * 8 + byte % BYTES) as u8,
        _ => ZERO,
    }
}
