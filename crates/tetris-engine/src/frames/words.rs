//! Sets of cells in several words: an array of them, or as many as it takes on the heap.

use std::hash::Hash;

use super::Bits;

/// A set in words, lowest first.
#[derive(Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Words<S>(pub(crate) S);

// A derived `clone_from` would allocate afresh.
impl<S: Clone> Clone for Words<S> {
    #[cfg_attr(optimised, inline(always))]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[cfg_attr(optimised, inline(always))]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

/// A set of any size.
pub(crate) type Wide = Words<Heap>;

/// Where the words of a set are kept.
pub(crate) trait Storage:
    AsRef<[u64]> + AsMut<[u64]> + Clone + Eq + Hash + Send + Sync
{
    /// Whether the words are an allocation of their own.
    const IS_ON_HEAP: bool;

    /// Zeros for at least `size` bits.
    fn zeros(size: usize) -> Self;
}

impl<const N: usize> Storage for [u64; N] {
    const IS_ON_HEAP: bool = false;

    #[cfg_attr(optimised, inline(always))]
    fn zeros(_: usize) -> Self {
        [0; N]
    }
}

/// As many words as it takes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heap(Box<[u64]>);

impl Clone for Heap {
    // For the reason, see `Words::in_place`.
    #[inline(never)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline(never)]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl AsRef<[u64]> for Heap {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl AsMut<[u64]> for Heap {
    #[inline]
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl Storage for Heap {
    const IS_ON_HEAP: bool = true;

    fn zeros(size: usize) -> Self {
        Self(vec![0; size.div_ceil(64)].into())
    }
}

impl<S: Storage> Words<S> {
    /// The set after `change`. A search inlines hundreds of operations into one function. An array's
    /// fold to a few instructions, but the heap's are loops, which would take minutes to compile.
    #[cfg_attr(optimised, inline(always))]
    fn in_place(mut self, change: impl FnOnce(&mut [u64])) -> Self {
        #[inline(never)]
        fn call(words: &mut [u64], change: impl FnOnce(&mut [u64])) {
            change(words);
        }
        if S::IS_ON_HEAP {
            call(self.0.as_mut(), change);
        } else {
            change(self.0.as_mut());
        }
        self
    }

    #[cfg_attr(optimised, inline(always))]
    fn join(self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let others = other.0.as_ref();
        self.in_place(
            #[cfg_attr(optimised, inline(always))]
            move |words| {
                for (word, &other) in words.iter_mut().zip(others) {
                    *word = join(*word, other);
                }
            },
        )
    }
}

/// The words that a range of bits touches, with its bits in each.
#[inline]
fn masks(start: usize, end: usize) -> impl Iterator<Item = (usize, u64)> {
    let from = |bit: usize, word: usize| {
        u64::MAX.unbounded_shl(bit.saturating_sub(64 * word).min(64) as u32)
    };
    (start / 64..end.div_ceil(64)).map(move |word| (word, from(start, word) & !from(end, word)))
}

impl<S: Storage> Bits for Words<S> {
    /// These operations are not inlined, so a second copy of the loop would gain nothing.
    #[inline(always)]
    fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn range(start: usize, end: usize, size: usize) -> Self {
        let mut words = S::zeros(size);
        for (word, mask) in masks(start, end) {
            words.as_mut()[word] = mask;
        }
        Self(words)
    }

    #[inline]
    fn from_words(given: &[u64], size: usize) -> Self {
        let mut words = S::zeros(size);
        for (word, &given) in words.as_mut().iter_mut().zip(given) {
            *word = given;
        }
        Self(words)
    }

    #[cfg_attr(optimised, inline(always))]
    fn word(&self, index: usize) -> u64 {
        self.0.as_ref().get(index).copied().unwrap_or(0)
    }

    #[cfg_attr(optimised, inline(always))]
    fn and(self, other: &Self) -> Self {
        self.join(other, |a, b| a & b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn or(self, other: &Self) -> Self {
        self.join(other, |a, b| a | b)
    }

    #[cfg_attr(optimised, inline(always))]
    fn without(self, other: &Self) -> Self {
        self.join(other, |a, b| a & !b)
    }

    #[inline]
    fn plus(mut self, other: &Self) -> Self {
        let mut carry = false;
        for (word, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            (*word, carry) = word.carrying_add(other, carry);
        }
        self
    }

    #[cfg_attr(optimised, inline(always))]
    fn up(self, by: usize) -> Self {
        self.in_place(
            #[cfg_attr(optimised, inline(always))]
            move |words| shift_up(words, by),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn down(self, by: usize) -> Self {
        self.in_place(
            #[cfg_attr(optimised, inline(always))]
            move |words| shift_down(words, by),
        )
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn count(&self) -> usize {
        let count = || self.0.as_ref().iter().map(Bits::count).sum();
        if S::IS_ON_HEAP { tetris_cpu::with_bit_instructions(count) } else { count() }
    }

    #[inline]
    fn insert(&mut self, index: usize) {
        self.0.as_mut()[index / 64].insert(index % 64);
    }

    fn any_in(&self, start: usize, len: usize) -> bool {
        masks(start, start + len).any(|(word, mask)| self.word(word) & mask != 0)
    }

    #[inline]
    fn highest(&self) -> Option<usize> {
        let word = self.0.as_ref().iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.word(word).highest()?)
    }

    #[inline]
    fn pop_highest(&mut self) -> Option<usize> {
        let index = self.highest()?;
        self.0.as_mut()[index / 64] ^= 1 << (index % 64);
        Some(index)
    }

    fn heap_bytes(&self) -> usize {
        // The allocator adds a header.
        if S::IS_ON_HEAP { size_of_val(self.0.as_ref()) + 16 } else { 0 }
    }
}

#[cfg_attr(optimised, inline(always))]
fn shift_up(words: &mut [u64], by: usize) {
    if by >= 64 {
        move_words_up(words, by / 64);
    }
    let mut carried = 0;
    for word in words {
        let spilled = word.unbounded_shr(64 - by as u32 % 64);
        *word = *word << (by % 64) | carried;
        carried = spilled;
    }
}

#[cfg_attr(optimised, inline(always))]
fn shift_down(words: &mut [u64], by: usize) {
    if by >= 64 {
        move_words_down(words, by / 64);
    }
    let mut carried = 0;
    for word in words.iter_mut().rev() {
        let spilled = word.unbounded_shl(64 - by as u32 % 64);
        *word = *word >> (by % 64) | carried;
        carried = spilled;
    }
}

#[inline]
fn move_words_up(words: &mut [u64], by: usize) {
    for index in (0..words.len()).rev() {
        words[index] = index.checked_sub(by).map_or(0, |lower| words[lower]);
    }
}

#[inline]
fn move_words_down(words: &mut [u64], by: usize) {
    for index in 0..words.len() {
        words[index] = words.get(index + by).copied().unwrap_or(0);
    }
}
