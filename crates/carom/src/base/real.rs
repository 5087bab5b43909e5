//! One number, or one in each lane, so that a formula is written once for both.
//!
//! Closures and `map` would not be inlined into dispatched code, so these are plain loops.

use std::ops::{Add, Div, Mul, Sub};

use super::lanes::*;

pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// A constant of the same kind.
    fn like(self, value: f32) -> Self;
    /// `other`, unless this is greater. Which of two zeros `max` gives differs between targets.
    fn at_least(self, other: Self) -> Self;
    fn at_most(self, other: Self) -> Self;
    fn root(self) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn like(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

impl Real for f64 {
    #[inline(always)]
    fn like(self, value: f32) -> Self {
        value.into()
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

/// There `max` and `min` are that very choice, in one instruction.
const IS_X86: bool = cfg!(target_arch = "x86_64");

impl<S: Simd> Real for Wide<S> {
    #[inline(always)]
    fn like(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        if IS_X86 { self.max(other) } else { self.simd_gt(other).select(self, other) }
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if IS_X86 { self.min(other) } else { self.simd_lt(other).select(self, other) }
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

#[inline(always)]
pub(crate) fn dot<R: Real, const N: usize>(a: [R; N], b: [R; N]) -> R {
    let mut sum = a[0] * b[0];
    for i in 1..N {
        sum = sum + a[i] * b[i];
    }
    sum
}

/// `base + vector * scale`.
#[inline(always)]
pub(crate) fn plus<R: Real, const N: usize>(mut base: [R; N], vector: [R; N], scale: R) -> [R; N] {
    for i in 0..N {
        base[i] = base[i] + vector[i] * scale;
    }
    base
}

#[inline(always)]
pub(crate) fn times<R: Real, const N: usize>(mut vector: [R; N], scale: R) -> [R; N] {
    for part in &mut vector {
        *part = *part * scale;
    }
    vector
}

#[inline(always)]
pub(crate) fn minus<R: Real, const N: usize>(mut a: [R; N], b: [R; N]) -> [R; N] {
    for i in 0..N {
        a[i] = a[i] - b[i];
    }
    a
}
