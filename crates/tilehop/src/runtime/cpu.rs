//! The instructions of particular processors. All `unsafe` code is here, but for the mapping of files.
#![allow(unsafe_code)]

/// The instructions that a hot loop is compiled for. Each loop is written once, in portable Rust,
/// and [`Instructions::run`] picks one of its compilations when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instructions {
    /// Private, so that only `detect` can set it.
    avx2: bool,
}

impl Instructions {
    /// What every processor of the target architecture has.
    #[cfg(test)]
    pub const PORTABLE: Self = Self { avx2: false };

    /// The best that this processor has.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Self { avx2 }
    }

    /// Runs `work`. Only what is inlined into it gains, so it and its callees are `inline(always)`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `avx2` is true only when `detect` has found all four features.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}

/// Starts to fetch `items[index]` into the cache, so that several misses overlap.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Bit i is the sign of `bytes[i]`. The compiler does not find this one instruction by itself.
#[inline(always)]
pub(crate) fn signs(bytes: [i8; 16]) -> u16 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    return unsafe { std::arch::x86_64::_mm_movemask_epi8(bytemuck::cast(bytes)) } as u16;
    #[cfg(not(target_arch = "x86_64"))]
    portable_signs(bytes)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable_signs(bytes: [i8; 16]) -> u16 {
    // The product gathers the top bit of each of a word's bytes in its top byte.
    let gather = |word: u64| {
        ((u64::from_le(word) & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    };
    u16::from_le_bytes(bytemuck::cast::<_, [u64; 2]>(bytes).map(gather))
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn signs_are_the_same_on_every_processor(bytes: [i8; 16]) {
            let plain: u16 = (0..16).map(|at| u16::from(bytes[at] < 0) << at).sum();
            assert_eq!([signs(bytes), portable_signs(bytes)], [plain; 2]);
        }
    }
}
