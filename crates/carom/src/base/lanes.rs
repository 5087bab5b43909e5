//! Eight `f32` lanes on every CPU, and the run-time choice of the instructions that carry them.
//!
//! Kernels keep to operations that round alike at every level: no fused multiply-add, no
//! approximate reciprocal and no sum across lanes.

pub(crate) use fearless_simd::prelude::*;

/// How many values one operation handles.
pub(crate) const WIDTH: usize = 8;

/// Eight values in registers.
pub(crate) type Wide<S> = fearless_simd::f32x8<S>;

/// Eight values in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub(crate) [f32; WIDTH]);

impl Lanes {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, values: Wide<S>) {
        values.store_array(&mut self.0);
    }
}

/// Runs `$body` with `$simd` bound to the best level that this CPU has.
///
/// Whatever takes the token must be `#[inline(always)]`, or it is compiled for the baseline. On
/// x86-64 there are two copies, AVX2 and SSE2: the other levels add build time and no speed at
/// eight lanes.
macro_rules! with_simd {
    ($simd:ident => $body:expr) => {{
        let level = $crate::base::lanes::level();
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            (None, Some($simd)) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            (None, None) => unreachable!("every x86-64 CPU has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}
pub(crate) use with_simd;

#[inline(always)]
pub(crate) fn level() -> fearless_simd::Level {
    #[cfg(test)]
    if forced::is_baseline() {
        return fearless_simd::Level::baseline();
    }
    fearless_simd::Level::new()
}

/// Lets a test run on the baseline instructions of the target.
#[cfg(test)]
pub(crate) mod forced {
    use std::cell::Cell;

    thread_local!(static BASELINE: Cell<bool> = const { Cell::new(false) });

    pub(super) fn is_baseline() -> bool {
        BASELINE.get()
    }

    /// Holds for the calling thread only, so that other tests keep the best level.
    pub(crate) fn set_baseline(forced: bool) {
        BASELINE.set(forced);
    }
}
