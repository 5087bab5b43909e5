//! Asking for memory before it is needed.
//!
//! A large world does not fit the cache, and its pairs and impacts name bodies in no order that
//! the CPU could guess.

const LINE: usize = 64;

/// Starts to fetch all of `value`, and does not wait for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let first = std::ptr::from_ref(value).cast::<i8>();
    let last = size_of::<T>().saturating_sub(align_of::<T>());
    for line in 0..=last.div_ceil(LINE) {
        prefetch_line(first.wrapping_add(last.min(line * LINE)));
    }
}

/// [`prefetch`] for an item that may not exist.
#[inline(always)]
pub(crate) fn prefetch_at<T>(values: &[T], index: usize) {
    if let Some(value) = values.get(index) {
        prefetch(value);
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code, reason = "no safe form is stable, and a plain read would stall")]
fn prefetch_line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch_line(_: *const i8) {}
