//! Sets of cells in one word, two words, or as many as it takes.

use std::hash::Hash;

pub(crate) trait Bits: Clone + Eq + Hash {
    /// The bits from `start` to before `end`, in a set with room for `size`.
    fn range(start: usize, end: usize, size: usize) -> Self;
    fn and(self, other: &Self) -> Self;
    fn or(self, other: &Self) -> Self;
    fn without(self, other: &Self) -> Self;
    /// The sum of the two as numbers, which must fit.
    fn plus(self, other: &Self) -> Self;
    /// Moves every bit to a higher index. Those that pass the size may or may not be lost.
    fn up(self, by: usize) -> Self;
    fn down(self, by: usize) -> Self;
    fn is_empty(&self) -> bool;
    fn count(&self) -> usize;
    fn insert(&mut self, index: usize);
    fn any_in(&self, start: usize, len: usize) -> bool;
    fn pop_highest(&mut self) -> Option<usize>;
    fn heap_bytes(&self) -> usize;

    /// Moves every bit up, or down if `by` is negative.
    fn shifted(self, by: isize) -> Self {
        if by < 0 { self.down(by.unsigned_abs()) } else { self.up(by.unsigned_abs()) }
    }
}

// A word is used only for sizes below its own, so every shift here is in range.
macro_rules! word_bits {
    ($word:ty) => {
        impl Bits for $word {
            fn range(start: usize, end: usize, _: usize) -> Self {
                (1 << end) - (1 << start)
            }
            fn and(self, other: &Self) -> Self {
                self & other
            }
            fn or(self, other: &Self) -> Self {
                self | other
            }
            fn without(self, other: &Self) -> Self {
                self & !other
            }
            fn plus(self, other: &Self) -> Self {
                self + other
            }
            fn up(self, by: usize) -> Self {
                self.unbounded_shl(by as u32)
            }
            fn down(self, by: usize) -> Self {
                self.unbounded_shr(by as u32)
            }
            fn is_empty(&self) -> bool {
                *self == 0
            }
            fn count(&self) -> usize {
                self.count_ones() as usize
            }
            fn insert(&mut self, index: usize) {
                *self |= 1 << index;
            }
            fn any_in(&self, start: usize, len: usize) -> bool {
                self >> start & ((1 << len) - 1) != 0
            }
            fn pop_highest(&mut self) -> Option<usize> {
                let index = self.checked_ilog2()?;
                *self ^= 1 << index;
                Some(index as usize)
            }
            fn heap_bytes(&self) -> usize {
                0
            }
        }
    };
}
word_bits!(u64);
word_bits!(u128);

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Wide(Box<[u64]>);

impl Clone for Wide {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Wide {
    fn zip(mut self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word = join(*word, *other));
        self
    }

    fn word(&self, index: Option<usize>) -> u128 {
        index.and_then(|index| self.0.get(index)).map_or(0, |&word| word.into())
    }
}

/// The words that a range of bits touches, with its bits in each.
fn masks(start: usize, end: usize) -> impl Iterator<Item = (usize, u64)> {
    let from = |bit: usize, word: usize| {
        u64::MAX.unbounded_shl(bit.saturating_sub(64 * word).min(64) as u32)
    };
    (start / 64..end.div_ceil(64)).map(move |word| (word, from(start, word) & !from(end, word)))
}

// Inlining these into the search would gain nothing, and double the time to compile it.
impl Bits for Wide {
    #[inline(never)]
    fn range(start: usize, end: usize, size: usize) -> Self {
        let mut words = vec![0; size.div_ceil(64)];
        masks(start, end).for_each(|(word, mask)| words[word] = mask);
        Self(words.into())
    }

    #[inline(never)]
    fn and(self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(never)]
    fn or(self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(never)]
    fn without(self, other: &Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(never)]
    fn plus(mut self, other: &Self) -> Self {
        let mut carry = false;
        for (word, &other) in self.0.iter_mut().zip(&other.0) {
            (*word, carry) = word.carrying_add(other, carry);
        }
        self
    }

    #[inline(never)]
    fn up(mut self, by: usize) -> Self {
        for index in (0..self.0.len()).rev() {
            let [high, low] = [0, 1].map(|lower| self.word(index.checked_sub(by / 64 + lower)));
            self.0[index] = ((high << 64 | low) << (by % 64) >> 64) as u64;
        }
        self
    }

    #[inline(never)]
    fn down(mut self, by: usize) -> Self {
        for index in 0..self.0.len() {
            let [low, high] = [0, 1].map(|higher| self.word(Some(index + by / 64 + higher)));
            self.0[index] = ((high << 64 | low) >> (by % 64)) as u64;
        }
        self
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn insert(&mut self, index: usize) {
        self.0[index / 64].insert(index % 64);
    }

    fn any_in(&self, start: usize, len: usize) -> bool {
        masks(start, start + len).any(|(word, mask)| self.0[word] & mask != 0)
    }

    fn pop_highest(&mut self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].pop_highest()?)
    }

    fn heap_bytes(&self) -> usize {
        // The allocator adds a header.
        8 * self.0.len() + 16
    }
}
