//! Four sets of cells, in one AVX-512 register or two of AVX2.
//!
//! Both types are private, and the two functions that run a job alone name them. So wherever a
//! method runs, the processor has its instructions. That is what makes each block here safe.
#![expect(clippy::undocumented_unsafe_blocks, reason = "the one reason stands above")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::QuadJob;
use crate::frames::quad::{Quad, Sets};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_on_avx2<J: QuadJob>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_on_avx512<J: QuadJob>(job: J) -> J::Output {
    job.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Quad for Avx512 {
    #[inline(always)]
    fn of(sets: &Sets) -> Self {
        Self(unsafe { transmute::<[[u64; 2]; 4], __m512i>(sets.0) })
    }

    #[inline(always)]
    fn repeat(words: [u64; 2]) -> Self {
        Self(unsafe { _mm512_broadcast_i32x4(transmute::<[u64; 2], __m128i>(words)) })
    }

    #[inline(always)]
    fn words(self) -> [[u64; 2]; 4] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn shuffled(self, picks: &Sets) -> Self {
        Self(unsafe { _mm512_shuffle_epi8(self.0, Self::of(picks).0) })
    }

    #[inline(always)]
    fn lowered(self, bits: &Sets) -> Self {
        // The compiler checks the range of a shift, but not of a rotation.
        Self(unsafe { _mm512_rorv_epi64(self.0, Self::of(bits).0) })
    }

    #[inline(always)]
    fn turned(self, turns: usize) -> Self {
        Self(unsafe {
            match turns {
                1 => _mm512_alignr_epi64::<6>(self.0, self.0),
                2 => _mm512_alignr_epi64::<4>(self.0, self.0),
                _ => _mm512_alignr_epi64::<2>(self.0, self.0),
            }
        })
    }
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

impl Quad for Avx2 {
    #[inline(always)]
    fn of(sets: &Sets) -> Self {
        Self(unsafe { transmute::<[[u64; 2]; 4], [__m256i; 2]>(sets.0) })
    }

    #[inline(always)]
    fn repeat(words: [u64; 2]) -> Self {
        Self([unsafe { _mm256_broadcastsi128_si256(transmute::<[u64; 2], __m128i>(words)) }; 2])
    }

    #[inline(always)]
    fn words(self) -> [[u64; 2]; 4] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn and(self, Self([c, d]): Self) -> Self {
        let Self([a, b]) = self;
        Self(unsafe { [_mm256_and_si256(a, c), _mm256_and_si256(b, d)] })
    }

    #[inline(always)]
    fn or(self, Self([c, d]): Self) -> Self {
        let Self([a, b]) = self;
        Self(unsafe { [_mm256_or_si256(a, c), _mm256_or_si256(b, d)] })
    }

    #[inline(always)]
    fn without(self, Self([c, d]): Self) -> Self {
        let Self([a, b]) = self;
        Self(unsafe { [_mm256_andnot_si256(c, a), _mm256_andnot_si256(d, b)] })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        unsafe {
            let either = _mm256_or_si256(self.0[0], self.0[1]);
            _mm256_testz_si256(either, either) == 1
        }
    }

    #[inline(always)]
    fn shuffled(self, picks: &Sets) -> Self {
        let Self([a, b]) = self;
        let Self([c, d]) = Self::of(picks);
        Self(unsafe { [_mm256_shuffle_epi8(a, c), _mm256_shuffle_epi8(b, d)] })
    }

    #[inline(always)]
    fn lowered(self, bits: &Sets) -> Self {
        let Self([a, b]) = self;
        let Self([c, d]) = Self::of(bits);
        Self(unsafe { [_mm256_srlv_epi64(a, c), _mm256_srlv_epi64(b, d)] })
    }

    #[inline(always)]
    fn turned(self, turns: usize) -> Self {
        let Self([a, b]) = self;
        let [first_and_second, third_and_zeroth] = unsafe {
            [_mm256_permute2x128_si256::<0x21>(a, b), _mm256_permute2x128_si256::<0x21>(b, a)]
        };
        Self(match turns {
            1 => [third_and_zeroth, first_and_second],
            2 => [b, a],
            _ => [first_and_second, third_and_zeroth],
        })
    }
}
