//! Sets of cells, and the two kinds that are machine integers.

use std::hash::Hash;

/// A set of numbered cells. Operations take `self` so that a set on the heap is reused.
pub trait Bits: Clone + Eq + Hash + Send + Sync {
    /// The bits from `start` to before `end`, in a set with room for `size`.
    fn range(start: usize, end: usize, size: usize) -> Self;
    /// The bits of `words`, lowest first, in a set with room for `size`.
    fn from_words(words: &[u64], size: usize) -> Self;
    /// The bits from `64 * index` on.
    fn word(&self, index: usize) -> u64;
    /// The intersection.
    fn and(self, other: &Self) -> Self;
    /// The union.
    fn or(self, other: &Self) -> Self;
    /// The difference.
    fn without(self, other: &Self) -> Self;
    /// The sum of the two as numbers, which must fit.
    fn plus(self, other: &Self) -> Self;
    /// Moves every bit to a higher index. Those that pass the size may or may not be lost.
    fn up(self, by: usize) -> Self;
    /// Moves every bit to a lower index.
    fn down(self, by: usize) -> Self;
    /// Whether no bit is set.
    fn is_empty(&self) -> bool;
    /// The number of bits.
    fn count(&self) -> usize;
    /// Sets a bit.
    fn insert(&mut self, index: usize);
    /// Whether any of `len` bits from `start` is set.
    fn any_in(&self, start: usize, len: usize) -> bool;
    /// The index of the highest bit.
    fn highest(&self) -> Option<usize>;
    /// Removes the highest bit and returns its index.
    fn pop_highest(&mut self) -> Option<usize>;
    /// The memory that the set owns, for budgets.
    fn heap_bytes(&self) -> usize;

    /// Runs a hot loop over such sets. What is inlined into it may use the processor's newer instructions.
    #[inline(always)]
    fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
        tetris_cpu::with_bit_instructions(work)
    }

    /// Whether a bit is set.
    #[inline(always)]
    fn contains(&self, index: usize) -> bool {
        self.word(index / 64) >> (index % 64) & 1 == 1
    }

    /// Whether `other` has every bit of this set.
    #[inline(always)]
    fn is_within(&self, other: &Self) -> bool {
        self.clone().without(other).is_empty()
    }

    /// Moves every bit up, or down if `by` is negative.
    #[inline(always)]
    fn shifted(self, by: isize) -> Self {
        if by < 0 { self.down(by.unsigned_abs()) } else { self.up(by.unsigned_abs()) }
    }
}

// An integer is used only for sizes below its own, so every index here is in range.
macro_rules! integer_bits {
    ($integer:ty) => {
        impl Bits for $integer {
            #[inline(always)]
            fn range(start: usize, end: usize, _: usize) -> Self {
                (1 << end) - (1 << start)
            }
            #[inline(always)]
            fn from_words(words: &[u64], _: usize) -> Self {
                let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
                (word(1) << 64 | word(0)) as Self
            }
            #[inline(always)]
            fn word(&self, index: usize) -> u64 {
                self.down(index.saturating_mul(64).min(128)) as u64
            }
            #[inline(always)]
            fn and(self, other: &Self) -> Self {
                self & other
            }
            #[inline(always)]
            fn or(self, other: &Self) -> Self {
                self | other
            }
            #[inline(always)]
            fn without(self, other: &Self) -> Self {
                self & !other
            }
            #[inline(always)]
            fn plus(self, other: &Self) -> Self {
                self + other
            }
            #[inline(always)]
            fn up(self, by: usize) -> Self {
                self.unbounded_shl(by as u32)
            }
            #[inline(always)]
            fn down(self, by: usize) -> Self {
                self.unbounded_shr(by as u32)
            }
            #[inline(always)]
            fn is_empty(&self) -> bool {
                *self == 0
            }
            #[inline(always)]
            fn count(&self) -> usize {
                self.count_ones() as usize
            }
            #[inline(always)]
            fn insert(&mut self, index: usize) {
                *self |= 1 << index;
            }
            #[inline(always)]
            fn any_in(&self, start: usize, len: usize) -> bool {
                self >> start & ((1 << len) - 1) != 0
            }
            #[inline(always)]
            fn highest(&self) -> Option<usize> {
                self.checked_ilog2().map(|index| index as usize)
            }
            #[inline(always)]
            fn pop_highest(&mut self) -> Option<usize> {
                let index = self.highest()?;
                *self ^= 1 << index;
                Some(index)
            }
            #[inline(always)]
            fn heap_bytes(&self) -> usize {
                0
            }
        }
    };
}
integer_bits!(u64);
integer_bits!(u128);
