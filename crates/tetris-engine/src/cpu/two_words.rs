//! A set of 128 cells in one vector register.
//!
//! As a `u128` each set takes two of the sixteen general registers, and the move generator has a
//! dozen in use. These instructions are SSE2, which every x86-64 processor has.

use std::arch::x86_64::{
    __m128i, _mm_and_si128, _mm_andnot_si128, _mm_cmpeq_epi8, _mm_cvtsi64_si128, _mm_movemask_epi8,
    _mm_or_si128, _mm_sll_epi64, _mm_slli_si128, _mm_srl_epi64, _mm_srli_si128,
};
use std::hash::{Hash, Hasher};

use crate::movegen::Bits;

#[derive(Clone, Copy)]
pub(crate) struct TwoWords(__m128i);

#[inline(always)]
pub(crate) const fn two_words(cells: u128) -> TwoWords {
    // SAFETY: both types are any 16 bytes.
    TwoWords(unsafe { std::mem::transmute::<u128, __m128i>(cells) })
}

impl TwoWords {
    #[inline(always)]
    fn number(self) -> u128 {
        // SAFETY: as above.
        unsafe { std::mem::transmute::<__m128i, u128>(self.0) }
    }
}

impl PartialEq for TwoWords {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: SSE2 is always there.
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, other.0)) == 0xffff }
    }
}

impl Eq for TwoWords {}

impl Hash for TwoWords {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number().hash(state);
    }
}

impl Bits for TwoWords {
    #[inline(always)]
    fn and(self, other: &Self) -> Self {
        // SAFETY: SSE2 is always there.
        Self(unsafe { _mm_and_si128(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: &Self) -> Self {
        // SAFETY: SSE2 is always there.
        Self(unsafe { _mm_or_si128(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: &Self) -> Self {
        // SAFETY: SSE2 is always there.
        Self(unsafe { _mm_andnot_si128(other.0, self.0) })
    }

    /// The words shift apart, so what the low one spills is shifted in from a copy.
    #[inline(always)]
    fn up(self, by: usize) -> Self {
        // SAFETY: SSE2 is always there.
        Self(unsafe {
            let count = |bits: usize| _mm_cvtsi64_si128(bits as i64);
            let low_in_high = _mm_slli_si128::<8>(self.0);
            match by {
                ..64 => _mm_or_si128(
                    _mm_sll_epi64(self.0, count(by)),
                    _mm_srl_epi64(low_in_high, count(64 - by)),
                ),
                _ => _mm_sll_epi64(low_in_high, count(by - 64)),
            }
        })
    }

    #[inline(always)]
    fn down(self, by: usize) -> Self {
        // SAFETY: SSE2 is always there.
        Self(unsafe {
            let count = |bits: usize| _mm_cvtsi64_si128(bits as i64);
            let high_in_low = _mm_srli_si128::<8>(self.0);
            match by {
                ..64 => _mm_or_si128(
                    _mm_srl_epi64(self.0, count(by)),
                    _mm_sll_epi64(high_in_low, count(64 - by)),
                ),
                _ => _mm_srl_epi64(high_in_low, count(by - 64)),
            }
        })
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        *self == two_words(0)
    }

    #[inline(always)]
    fn range(start: usize, end: usize, size: usize) -> Self {
        two_words(u128::range(start, end, size))
    }

    #[inline(always)]
    fn from_words(words: &[u64], size: usize) -> Self {
        two_words(u128::from_words(words, size))
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.number().word(index)
    }

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        two_words(self.number() + other.number())
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.number().count()
    }

    fn insert(&mut self, index: usize) {
        *self = self.or(&two_words(1 << index));
    }

    fn any_in(&self, start: usize, len: usize) -> bool {
        self.number().any_in(start, len)
    }

    fn highest(&self) -> Option<usize> {
        self.number().highest()
    }

    fn pop_highest(&mut self) -> Option<usize> {
        let index = self.highest()?;
        *self = self.without(&two_words(1 << index));
        Some(index)
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
