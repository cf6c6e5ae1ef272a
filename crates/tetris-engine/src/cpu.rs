//! Picks the window's kernel at run time. This is the workspace's only `unsafe`.
#![allow(unsafe_code)]

use tetris_geometry::Move;

use crate::window::{Run, Window, keep_rows_by_shifting};

/// A way to play moves in a window that this processor supports.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernel {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    bit_extraction: bool,
}

impl Kernel {
    pub(crate) const PORTABLE: Self = Self { bit_extraction: false };

    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if *x86::HAS_FAST_PEXT {
            return Self { bit_extraction: true };
        }
        Self::PORTABLE
    }

    #[inline]
    pub(crate) fn play(
        self,
        window: &mut Window,
        on_floor: bool,
        moves: &mut impl Iterator<Item = Move>,
    ) -> Run {
        #[cfg(target_arch = "x86_64")]
        if self.bit_extraction {
            // SAFETY: only `fastest` sets the flag, after finding every feature that `play` enables.
            return unsafe { x86::play(window, on_floor, moves) };
        }
        window.play(on_floor, moves, keep_rows_by_shifting)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pext_u64};
    use std::sync::LazyLock;

    use super::{Move, Run, Window};

    pub(super) static HAS_FAST_PEXT: LazyLock<bool> = LazyLock::new(|| {
        // Before Zen 3 (family 0x19), AMD and Hygon run PEXT in microcode, slower than shifting.
        let amd = [*b"Auth", *b"Hygo"].contains(&__cpuid(0).ebx.to_le_bytes());
        let family = |id: u32| (id >> 8 & 0xF) + (id >> 20 & 0xFF);
        is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && (!amd || family(__cpuid(1).eax) >= 0x19)
    });

    #[target_feature(enable = "bmi1,bmi2,lzcnt")]
    pub(super) fn play(
        window: &mut Window,
        on_floor: bool,
        moves: &mut impl Iterator<Item = Move>,
    ) -> Run {
        window.play(on_floor, moves, |[a, b, c], keep| {
            [_pext_u64(a, keep), _pext_u64(b, keep), _pext_u64(c, keep)]
        })
    }
}
