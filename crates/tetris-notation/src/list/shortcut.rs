//! The one shortcut through long lists: more moves with the gap that the grammar has just accepted.
//!
//! It has no rules of its own. It remembers what the grammar made of each spelling of a move, and
//! stops at the first byte that is neither such a move nor the gap.

use tetris_geometry::{Move, Width};

use super::Notation;
use super::grammar::{Token, token};

const SLOTS: usize = 4096;
/// With this, each move of either notation has a slot of its own up to column 31.
const MULTIPLIER: u64 = 0xfac1_0ad8_1c81_dc49;
const WORD: usize = size_of::<u64>();

/// The text between two moves, such as `, `. It is never empty, and has no letter or digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    bytes: [u8; Self::MAX_LEN],
    len: usize,
}

impl Gap {
    pub(super) const MAX_LEN: usize = 24;

    pub(super) fn new(text: &[u8]) -> Option<Self> {
        let is_plain = !text.is_empty() && !text.iter().any(u8::is_ascii_alphanumeric);
        let mut bytes = [0; Self::MAX_LEN];
        bytes.get_mut(..text.len()).filter(|_| is_plain)?.copy_from_slice(text);
        Some(Self { bytes, len: text.len() })
    }

    /// Whether `text` ends in this gap. One of up to a word is compared without a call.
    #[inline(always)]
    fn ends(&self, text: &[u8]) -> bool {
        match (text.last_chunk(), WORD.checked_sub(self.len)) {
            (Some(&last), Some(spare)) => {
                u64::from_le_bytes(last) >> (8 * spare) == first_word(&self.bytes)
            }
            _ => text.ends_with(self.as_bytes()),
        }
    }

    /// Its text.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// The first bytes of `text` as a number, the first one lowest.
#[inline(always)]
fn first_word(text: &[u8]) -> u64 {
    match text.first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => text.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// A move of some length and the gap after it, as far as they lie in one word.
///
/// The *key* of a move is its bytes and then a 1. XOR turns a word into that key exactly if the
/// gap follows the move, so one comparison checks both:
///
/// ```text
/// text     T   2   4   ,     SP
/// flip     0   0   0   ,^1   SP
/// key      T   2   4   1     0
/// ```
#[derive(Clone, Copy)]
struct Unit {
    len: usize,
    mask: u64,
    flip: u64,
}

impl Unit {
    /// It turns every word into something that is no key.
    const NONE: Self = Self { len: 0, mask: 0, flip: 2 };

    /// The move must be shorter than a word.
    #[inline(always)]
    fn new(move_len: usize, gap: &Gap) -> Self {
        let len = move_len + gap.len;
        let mask = u64::MAX >> (8 * WORD.saturating_sub(len));
        Self { len, mask, flip: (first_word(&gap.bytes) ^ 1) << (8 * move_len) }
    }

    #[inline(always)]
    fn key(self, word: u64) -> u64 {
        word & self.mask ^ self.flip
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot<T> {
    key: u64,
    value: T,
}

#[inline(always)]
fn slot_of(key: u64) -> usize {
    (key.wrapping_mul(MULTIPLIER) >> (u64::BITS - SLOTS.ilog2())) as usize
}

/// The moves that have been met so far, each as a value of the caller's choice.
#[derive(Clone, Debug)]
pub struct Shortcut<T> {
    notation: Notation,
    width: Width,
    value_of: fn(Move) -> Option<T>,
    /// The bytes of every hard drop, if they are all the same. On a narrow field a column is one digit.
    usual_len: Option<usize>,
    slots: [Slot<T>; SLOTS],
}

impl<T: Copy + Default> Shortcut<T> {
    /// It stops at a move for which `value_of` gives nothing.
    pub fn new(notation: Notation, width: Width, value_of: fn(Move) -> Option<T>) -> Box<Self> {
        let len = if notation == Notation::Fixed { 2 } else { 3 };
        let usual_len = (width <= Width::STANDARD).then_some(len);
        // A free slot has a key that belongs in another slot, so that nothing matches it.
        let slots = [Slot { key: 0, value: T::default() }; SLOTS];
        let mut shortcut = Box::new(Self { notation, width, value_of, usual_len, slots });
        shortcut.slots[slot_of(0)].key = 1;
        shortcut
    }
}

impl<T: Copy> Shortcut<T> {
    /// The moves at the start of `text`, for as long as `gap` follows each.
    #[inline]
    pub fn run<'a, 't>(&'a mut self, text: &'t [u8], gap: &'a Gap) -> Run<'a, 't, T> {
        let usual = self.usual_len.map(|len| Unit::new(len, gap)).filter(|unit| unit.len <= WORD);
        Run { shortcut: self, gap, usual: usual.unwrap_or(Unit::NONE), rest: text }
    }

    /// The number of moves in `text`, if it is all moves and each takes four bytes with its `gap`.
    #[inline]
    pub fn count_in_fours(&self, text: &[u8], gap: &Gap) -> Option<usize> {
        (self.usual_len? + gap.len == 4 && text.len() % 4 == 4 - gap.len)
            .then_some(text.len() / 4 + 1)
    }

    /// Puts [those moves](Self::count_in_fours) in their places, and says whether all had been met before.
    /// With no branch on each, it takes half the time of a [run](Self::run).
    #[inline(always)]
    pub fn read_in_fours<'p>(
        &self,
        text: &[u8],
        gap: &Gap,
        mut places: impl Iterator<Item = &'p mut T>,
    ) -> bool
    where
        T: 'p,
    {
        let (with_gaps, last) = text.as_chunks::<4>();
        let flip = Unit::new(last.len(), gap).flip;
        let mut misfit = 0;
        let mut look_up = |key| {
            let slot = &self.slots[slot_of(key)];
            misfit |= slot.key ^ key;
            slot.value
        };
        for (&bytes, place) in with_gaps.iter().zip(&mut places) {
            *place = look_up(u64::from(u32::from_le_bytes(bytes)) ^ flip);
        }
        if let Some(place) = places.next() {
            *place = look_up(first_word(last) | 1 << (8 * last.len()));
        }
        misfit == 0
    }

    /// The move that is all of `text`.
    #[inline]
    pub fn only_move(&mut self, text: &[u8]) -> Option<T> {
        if text.len() >= WORD || self.usual_len.is_some_and(|len| len != text.len()) {
            return None;
        }
        self.look_up(first_word(text) | 1 << (8 * text.len()), text.len())
    }

    /// The move at the start of `text`, and its length with the `gap` that must follow it.
    #[inline(never)]
    fn first_move(&mut self, text: &[u8], gap: &Gap) -> Option<(T, u8)> {
        let word = first_word(text);
        let move_len = self.usual_len.or_else(|| bytes_before(gap.bytes[0], word))?;
        let unit = Unit::new(move_len, gap);
        let whole = text.get(..unit.len)?;
        if unit.len > WORD && !gap.ends(whole) {
            return None;
        }
        Some((self.look_up(unit.key(word), move_len)?, unit.len as u8))
    }

    #[inline(always)]
    fn look_up(&mut self, key: u64, move_len: usize) -> Option<T> {
        if key >> (8 * move_len) != 1 || move_len == 0 {
            return None;
        }
        if self.slots[slot_of(key)].key != key {
            let value = self.ask_grammar(&key.to_le_bytes()[..move_len])?;
            self.slots[slot_of(key)] = Slot { key, value };
        }
        Some(self.slots[slot_of(key)].value)
    }

    #[cold]
    fn ask_grammar(&self, text: &[u8]) -> Option<T> {
        match token(text, self.notation, self.width) {
            (Token::Move(mv), len) if len == text.len() => (self.value_of)(mv),
            _ => None,
        }
    }
}

/// An iterator over moves that each have the same gap after them.
pub struct Run<'a, 't, T> {
    shortcut: &'a mut Shortcut<T>,
    gap: &'a Gap,
    /// Every move with its gap, if they have one length and fit in a word.
    usual: Unit,
    rest: &'t [u8],
}

impl<'t, T> Run<'_, 't, T> {
    /// The text after the last gap that was read.
    pub fn rest(&self) -> &'t [u8] {
        self.rest
    }

    /// Whether [`Run::known`] can give any move.
    pub fn has_usual_moves(&self) -> bool {
        self.usual.len > 0
    }

    /// Lends `read` the next moves, up to one that has an unusual length or has not been met before.
    #[inline(always)]
    pub fn known<R>(&mut self, read: impl FnOnce(&mut Known<'_, 't, T>) -> R) -> R {
        let mut known = Known { slots: &self.shortcut.slots, usual: self.usual, rest: self.rest };
        let result = read(&mut known);
        self.rest = known.rest;
        result
    }
}

/// An iterator that calls no function, so that a loop around it keeps its own values in registers.
pub struct Known<'a, 't, T> {
    slots: &'a [Slot<T>; SLOTS],
    usual: Unit,
    rest: &'t [u8],
}

impl<'a, T> Iterator for Known<'a, '_, T> {
    /// A copy would be packed into one word with the `Option`, only to be taken apart again.
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        let key = self.usual.key(u64::from_le_bytes(*self.rest.first_chunk()?));
        let slot = &self.slots[slot_of(key)];
        if slot.key != key {
            return None;
        }
        // The unit fits in a word, and saying so spares a bounds check.
        self.rest = &self.rest[self.usual.len.min(WORD)..];
        Some(&slot.value)
    }
}

impl<T: Copy> Iterator for Run<'_, '_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        if let Some(value) = self.known(|known| known.next().copied()) {
            return Some(value);
        }
        std::hint::cold_path();
        let (value, len) = self.shortcut.first_move(self.rest, self.gap)?;
        self.rest = &self.rest[len.into()..];
        Some(value)
    }
}

/// How many bytes of `word` come before the first `wanted`, found without a branch for each.
#[inline(always)]
fn bytes_before(wanted: u8, word: u64) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; WORD]);
    let differences = word ^ (ONES * u64::from(wanted));
    // Subtracting 1 sets a top bit that was clear in the first byte that is 0, and in none below it.
    let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
    (zeros != 0).then(|| zeros.trailing_zeros() as usize / 8)
}
