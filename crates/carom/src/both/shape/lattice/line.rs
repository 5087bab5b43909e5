//! A ray's march through a grid, slab by slab along the axis on which it runs most.
//!
//! The ray has a thickness, so one that runs exactly on a line of the grid is offered the cells on
//! both sides. The cells are only candidates: their pieces are tested exactly.

use super::dim::{DIM, DVector, widen};
use super::math::{Aabb, BoxCast};
use crate::base::each::Each;

/// The first and the last time of a stretch of a line.
pub(super) type Span = [f64; 2];

pub(super) struct Line {
    start: DVector,
    velocity: DVector,
    /// The time to cross a cell. It is finite, so that no product with it is NaN.
    pace: DVector,
    reach: DVector,
}

/// Blocks of `side` cells, `counts` of them on each axis from the cell `corner` on.
#[derive(Clone, Copy)]
pub(super) struct Blocks {
    pub(super) corner: DVector,
    pub(super) side: f64,
    pub(super) counts: [u32; DIM],
}

impl Line {
    #[inline(always)]
    pub(super) fn new(cast: BoxCast) -> Self {
        let (velocity, most) = (widen(cast.velocity), DVector::splat(1e100));
        let pace = velocity.recip().clamp(-most, most);
        Self { start: widen(cast.center), velocity, pace, reach: widen(cast.half_extents) }
    }

    /// The same axes, with the one on which it runs most first.
    #[inline(always)]
    pub(super) fn by_speed<const N: usize>(&self, mut axes: [usize; N]) -> [usize; N] {
        for place in 1..N {
            if self.velocity[axes[place]].abs() > self.velocity[axes[0]].abs() {
                axes.swap(0, place);
            }
        }
        axes
    }

    /// When it is within a box, up to `limit`.
    #[inline(always)]
    pub(super) fn within(&self, bounds: Aabb, limit: f32) -> Option<Span> {
        let low = (widen(bounds.min) - self.reach - self.start) * self.pace;
        let high = (widen(bounds.max) + self.reach - self.start) * self.pace;
        let enter = low.min(high).max(DVector::ZERO).max_element();
        let leave = least(low.max(high).min_element(), limit.into());
        (enter <= leave).then_some([enter, leave])
    }

    /// The part of a span in which it is no higher than `top`.
    #[inline(always)]
    pub(super) fn under(&self, top: f32, [from, to]: Span) -> Option<Span> {
        let time = (f64::from(top) + self.reach.y - self.start.y) * self.pace.y;
        let span = if self.pace.y < 0.0 { [most(from, time), to] } else { [from, least(to, time)] };
        (span[0] <= span[1]).then_some(span)
    }

    /// The least and the greatest product with `weights` of any of its points in a span.
    #[inline(always)]
    pub(super) fn range_along(&self, weights: DVector, [from, to]: Span) -> [f64; 2] {
        let (start, rate, reach) =
            (self.start.dot(weights), self.velocity.dot(weights), self.reach.dot(weights));
        [
            start + least(rate * from, rate * to) - reach,
            start + most(rate * from, rate * to) + reach,
        ]
    }

    /// The cell that it keeps to throughout a span, if it does, on every axis but y.
    #[inline(always)]
    pub(super) fn only_column(&self, [from, to]: Span) -> Option<[u32; DIM]> {
        let [a, b] = [self.start + self.velocity * from, self.start + self.velocity * to];
        let [low, high] = [a.min(b) - self.reach, a.max(b) + self.reach];
        let cell =
            |at: DVector| std::array::from_fn(|axis| if axis == 1 { 0 } else { at[axis] as u32 });
        (cell(low) == cell(high)).then(|| cell(low))
    }

    /// How many cells it crosses on an axis.
    #[inline(always)]
    pub(super) fn travel(&self, axis: usize, [from, to]: Span) -> f64 {
        self.velocity[axis].abs() * (to - from)
    }

    /// Visits the blocks that it passes on the given axes, each with a span that holds its visit.
    /// `visit` returns the time after which none is wanted.
    #[inline(always)]
    pub(super) fn march<const N: usize>(
        &self,
        axes: [usize; N],
        Blocks { corner, side, counts }: Blocks,
        [from, mut to]: Span,
        mut visit: impl FnMut([u32; DIM], Span) -> f32,
    ) {
        let (start, per_cell) = (self.start - corner, side.recip());
        let crossed = |axis: usize, span: Span| {
            let [a, b] = span.each(|time| start[axis] + self.velocity[axis] * time);
            let (low, high) = (least(a, b) - self.reach[axis], most(a, b) + self.reach[axis]);
            // The conversions round down, and stop at zero.
            (low * per_cell) as u32..counts[axis].min((high * per_cell + 1.0) as u32)
        };
        let (major, slabs) = (axes[0], crossed(axes[0], [from, to]));
        let (pace, reach) = (self.pace[major], self.reach[major]);
        for step in 0..slabs.len() as u32 {
            let mut block = [0; DIM];
            block[major] = if pace > 0.0 { slabs.start + step } else { slabs.end - 1 - step };
            let low = f64::from(block[major]) * side - start[major];
            let [a, b] = [(low - reach) * pace, (low + side + reach) * pace];
            let span = [most(least(a, b), from), least(most(a, b), to)];
            if span[0] > to {
                return;
            }
            let minor = |place: usize| if place < N { crossed(axes[place], span) } else { 0..1 };
            let thirds = minor(2);
            for second in minor(1) {
                for third in thirds.clone() {
                    for (place, at) in [second, third].into_iter().enumerate().take(N - 1) {
                        block[axes[1 + place]] = at;
                    }
                    to = least(to, visit(block, span).into());
                }
            }
        }
    }
}

// No number here is NaN, and the standard forms pay to look for it.
#[inline(always)]
pub(super) fn least<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn most<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}
