#![doc = include_str!("../README.md")]
#![allow(unsafe_code)]

/// Whether the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT, as most have since 2013.
#[inline]
pub fn has_bit_instructions() -> bool {
    #[cfg(target_arch = "x86_64")]
    return *x86::HAS_BIT_INSTRUCTIONS;
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Whether it has those, and AVX-512's instructions for bytes and words.
#[inline]
pub fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    return *x86::HAS_AVX512;
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Runs `work`. What is inlined into it may count and shift bits with newer instructions.
#[inline]
pub fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    match if_bit_instructions(work) {
        Ok(result) => result,
        Err(work) => work(),
    }
}

/// As [`with_bit_instructions`], for a caller with another way for older processors. The work is
/// then compiled only once.
///
/// # Errors
/// If the processor lacks them. The error is the work, which has not been run.
#[inline]
pub fn if_bit_instructions<T, W: FnOnce() -> T>(work: W) -> Result<T, W> {
    #[cfg(target_arch = "x86_64")]
    if has_bit_instructions() {
        // SAFETY: the processor has every feature that the function enables.
        return Ok(unsafe { x86::with_bit_instructions(work) });
    }
    Err(work)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    fn is_held_to(kernel: &str) -> bool {
        std::env::var_os("TETRIS_KERNEL").is_some_and(|it| it == kernel)
    }

    pub(super) static HAS_AVX512: LazyLock<bool> = LazyLock::new(|| {
        *HAS_BIT_INSTRUCTIONS && !is_held_to("avx2") && is_x86_feature_detected!("avx512bw")
    });

    pub(super) static HAS_BIT_INSTRUCTIONS: LazyLock<bool> = LazyLock::new(|| {
        !is_held_to("portable")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
