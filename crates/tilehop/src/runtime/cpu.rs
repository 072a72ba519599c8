//! The instructions of particular processors, for scalar code. [`lanes`](super::lanes) has the vector ones.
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
