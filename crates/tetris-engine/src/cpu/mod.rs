//! Picks the engine's kernels at run time. With `tetris-cpu`, this is the workspace's only `unsafe`.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod quads;

use crate::Playable;
use crate::frames::quad::Quad;
use crate::lane_kernel::{COLUMNS, Ends, LaneMoves, play_steps};
use crate::window::{Run, Window, remove_rows_by_shifting};

/// Work on vectors, whichever kind the processor has.
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(crate) trait QuadJob {
    type Output;

    fn run<Q: Quad>(self) -> Self::Output;
}

/// The instructions to use. None is turned on unless the processor was found to have it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(crate) struct Kernel {
    bits: bool,
    pext: bool,
    avx512: bool,
}

impl Kernel {
    pub(crate) const PORTABLE: Self = Self { bits: false, pext: false, avx512: false };

    #[inline]
    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        return *x86::FASTEST;
        #[cfg(not(target_arch = "x86_64"))]
        Self::PORTABLE
    }

    /// Each kernel that the processor can run, also one that is slow on it.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let best = Self::fastest();
        let with_pext = Self { pext: best.bits, ..best };
        let avx2 = Self { pext: false, avx512: false, ..best };
        [Self::PORTABLE, avx2, with_pext].into_iter()
    }

    #[inline]
    pub(crate) fn play(
        self,
        window: &mut Window,
        on_floor: bool,
        moves: &mut impl Iterator<Item: Playable>,
    ) -> Run {
        #[cfg(target_arch = "x86_64")]
        if self.pext {
            // SAFETY: the flag means that the processor has every feature that the function enables.
            return unsafe { x86::play(window, on_floor, moves) };
        } else if self.bits {
            // SAFETY: as above.
            return unsafe { x86::play_without_pext(window, on_floor, moves) };
        }
        window.play(on_floor, moves, remove_rows_by_shifting)
    }

    /// `None` if there are no vectors to run it on.
    #[inline]
    pub(crate) fn run<J: QuadJob>(self, job: J) -> Option<J::Output> {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            // SAFETY: as above.
            return Some(unsafe { quads::run_on_avx512(job) });
        } else if self.bits {
            // SAFETY: as above.
            return Some(unsafe { quads::run_on_avx2(job) });
        }
        drop(job);
        None
    }

    pub(crate) fn play_lanes(self, start: &[u16; COLUMNS], steps: &[LaneMoves]) -> Ends {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            // SAFETY: as above.
            return unsafe { x86::play_lanes_avx512(start, steps) };
        } else if self.bits {
            // SAFETY: as above.
            return unsafe { x86::play_lanes_avx2(start, steps) };
        }
        play_steps(start, steps)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pext_u64};
    use std::sync::LazyLock;

    use super::{
        COLUMNS, Ends, Kernel, LaneMoves, Playable, Run, Window, play_steps,
        remove_rows_by_shifting,
    };

    pub(super) static FASTEST: LazyLock<Kernel> = LazyLock::new(|| {
        let bits = tetris_cpu::has_bit_instructions();
        Kernel {
            bits,
            pext: has_quick_pext(bits, __cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax),
            avx512: tetris_cpu::has_avx512(),
        }
    });

    /// Before Zen 3 (family 0x19), AMD and Hygon run PEXT in microcode, slower than shifting.
    fn has_quick_pext(has_bit_instructions: bool, vendor: [u8; 4], signature: u32) -> bool {
        let is_amd = [*b"Auth", *b"Hygo"].contains(&vendor);
        let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
        has_bit_instructions && (!is_amd || family >= 0x19)
    }

    #[target_feature(enable = "bmi1,bmi2,lzcnt")]
    pub(super) fn play(
        window: &mut Window,
        on_floor: bool,
        moves: &mut impl Iterator<Item: Playable>,
    ) -> Run {
        window.play(on_floor, moves, |[under, a, b, c], full| {
            // A row's bits are the lowest of the next row, less its own lowest.
            let keep = !(full << 1).wrapping_sub(full >> 3);
            [_pext_u64(under, keep), _pext_u64(a, keep), _pext_u64(b, keep), _pext_u64(c, keep)]
        })
    }

    #[target_feature(enable = "bmi1,bmi2,lzcnt")]
    pub(super) fn play_without_pext(
        window: &mut Window,
        on_floor: bool,
        moves: &mut impl Iterator<Item: Playable>,
    ) -> Run {
        window.play(on_floor, moves, remove_rows_by_shifting)
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn play_lanes_avx2(start: &[u16; COLUMNS], steps: &[LaneMoves]) -> Ends {
        play_steps(start, steps)
    }

    #[target_feature(enable = "avx512bw")]
    pub(super) fn play_lanes_avx512(start: &[u16; COLUMNS], steps: &[LaneMoves]) -> Ends {
        play_steps(start, steps)
    }

    #[cfg(test)]
    mod tests {
        use rstest::rstest;

        use super::has_quick_pext;

        #[rstest]
        #[case::haswell(b"Genu", 0x0003_06F0, true)]
        #[case::zen_2(b"Auth", 0x0087_0F10, false)]
        #[case::zen_3(b"Auth", 0x00A2_0F10, true)]
        fn pext_is_used_only_where_it_is_there_and_quick(
            #[case] vendor: &[u8; 4],
            #[case] signature: u32,
            #[case] is_quick: bool,
        ) {
            assert_eq!(has_quick_pext(true, *vendor, signature), is_quick);
            assert!(!has_quick_pext(false, *vendor, signature));
        }
    }
}
