//! Four sets of 128 cells, in one AVX-512 register or two of AVX2.
//!
//! Both types are private, and the three functions that run a job alone name them. So wherever a
//! method runs, the processor has its instructions. That is what makes each block here safe.
#![expect(clippy::undocumented_unsafe_blocks, reason = "the one reason stands above")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::QuadJob;
use crate::bitboard::quad::{Funnel, Quad, Sets};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_on_avx2<J: QuadJob>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_on_early_avx512<J: QuadJob>(job: J) -> J::Output {
    job.run::<Avx512<false>>()
}

#[target_feature(enable = "avx512vbmi2,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_on_avx512<J: QuadJob>(job: J) -> J::Output {
    job.run::<Avx512<true>>()
}

/// Early processors with AVX-512 have no funnel shift, and cannot count the bits of a vector.
#[derive(Clone, Copy)]
struct Avx512<const HAS_FUNNEL: bool>(__m512i);

impl<const HAS_FUNNEL: bool> Quad for Avx512<HAS_FUNNEL> {
    #[inline(always)]
    fn of(sets: &Sets) -> Self {
        Self(unsafe { transmute::<Sets, __m512i>(*sets) })
    }

    #[inline(always)]
    fn splat(cells: u128) -> Self {
        Self(unsafe { _mm512_broadcast_i32x4(transmute::<u128, __m128i>(cells)) })
    }

    #[inline(always)]
    fn sets(self) -> [u128; 4] {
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
    fn count(self) -> usize {
        if HAS_FUNNEL {
            unsafe { _mm512_reduce_add_epi64(_mm512_popcnt_epi64(self.0)) as usize }
        } else {
            count_each(self.sets())
        }
    }

    #[inline(always)]
    fn shuffled(self, picks: &Sets) -> Self {
        Self(unsafe { _mm512_shuffle_epi8(self.0, Self::of(picks).0) })
    }

    #[inline(always)]
    fn funnelled(self, higher: Self, bits: &Funnel) -> Self {
        let down = Self::of(&bits.down).0;
        if HAS_FUNNEL {
            return Self(unsafe { _mm512_shrdv_epi64(self.0, higher.0, down) });
        }
        // The bits that would drop out make way for those that come in, which then turn to the top.
        let dropping = Self::of(&bits.dropping);
        let mixed = self.without(dropping).or(higher.and(dropping));
        Self(unsafe { _mm512_rorv_epi64(mixed.0, down) })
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
        Self(unsafe { transmute::<Sets, [__m256i; 2]>(*sets) })
    }

    #[inline(always)]
    fn splat(cells: u128) -> Self {
        Self([unsafe { _mm256_broadcastsi128_si256(transmute::<u128, __m128i>(cells)) }; 2])
    }

    #[inline(always)]
    fn sets(self) -> [u128; 4] {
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
    fn count(self) -> usize {
        count_each(self.sets())
    }

    #[inline(always)]
    fn shuffled(self, picks: &Sets) -> Self {
        let (Self([a, b]), Self([c, d])) = (self, Self::of(picks));
        Self(unsafe { [_mm256_shuffle_epi8(a, c), _mm256_shuffle_epi8(b, d)] })
    }

    #[inline(always)]
    fn funnelled(self, higher: Self, bits: &Funnel) -> Self {
        let (Self([a, b]), Self([c, d])) = (self, Self::of(&bits.down));
        let lower = Self(unsafe { [_mm256_srlv_epi64(a, c), _mm256_srlv_epi64(b, d)] });
        let (Self([a, b]), Self([c, d])) = (higher, Self::of(&bits.up));
        lower.or(Self(unsafe { [_mm256_sllv_epi64(a, c), _mm256_sllv_epi64(b, d)] }))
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

#[inline(always)]
fn count_each([a, b, c, d]: [u128; 4]) -> usize {
    (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
}
