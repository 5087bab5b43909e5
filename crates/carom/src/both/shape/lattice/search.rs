//! What a query looks for in a lattice. All is counted in cells.

use super::dim::{DIM, Vector};
use super::line::{Line, least, most};
use super::math::{Aabb, BoxCast};
use crate::base::each::Each;

/// Covers the roundings in placing a piece and in counting a query in cells, as a share of a
/// coordinate.
pub(super) const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A box that moves is followed cell by cell if it reaches no further than this from its centre.
const SLENDER: f32 = 0.5;

/// The children of a node of a tree that halves every axis.
pub(super) const CHILDREN: usize = 1 << DIM;

/// Their boxes, axis by axis, so that all are ranked at once.
#[derive(Clone, Copy)]
pub(super) struct Boxes([[[f32; CHILDREN]; DIM]; 2]);

impl Boxes {
    pub(super) const EMPTY: Self = Self([[[f32::INFINITY; _]; _], [[f32::NEG_INFINITY; _]; _]]);

    #[inline(always)]
    pub(super) fn get(&self, child: usize) -> Aabb {
        let corner = |end: usize| std::array::from_fn(|axis| self.0[end][axis][child]);
        Aabb::new(corner(0), corner(1))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, child: usize, Aabb { min, max }: Aabb) {
        for axis in 0..DIM {
            (self.0[0][axis][child], self.0[1][axis][child]) = (min[axis], max[axis]);
        }
    }

    /// Those of the first `count` children that have one.
    #[inline(always)]
    pub(super) fn of(count: usize, bounds: impl Fn(usize) -> Option<Aabb>) -> Self {
        let mut boxes = Self::EMPTY;
        (0..count).for_each(|child| boxes.set(child, bounds(child).unwrap_or(Aabb::EMPTY)));
        boxes
    }
}

pub(super) trait Probe {
    /// At most the least distance or time at which it meets a box, if it ever does.
    fn rank(&self, bounds: Aabb) -> Option<f32>;

    /// The same for each child. It is infinite where there is none.
    fn ranks(&self, boxes: &Boxes) -> [f32; CHILDREN];

    /// A box that meets all that ranks within `limit`. It may be infinite.
    fn window(&self, limit: f32) -> Aabb;

    /// The line that it keeps close to, if it is a ray or nearly one.
    fn line(&self) -> Option<Line> {
        None
    }
}

/// Ranks by the distance from a region. `weights` are the lengths of a cell.
pub(super) struct Near {
    pub(super) region: Aabb,
    pub(super) weights: Vector,
}

impl Probe for Near {
    #[inline(always)]
    fn rank(&self, Aabb { min, max }: Aabb) -> Option<f32> {
        let apart = (min - self.region.max).max(self.region.min - max).max(Vector::ZERO);
        Some((apart * self.weights).length() * (1.0 - ROUNDING))
    }

    #[inline(always)]
    fn ranks(&self, Boxes([min, max]): &Boxes) -> [f32; CHILDREN] {
        let mut squares = [0.0_f32; CHILDREN];
        for axis in 0..DIM {
            let (low, high) = (self.region.min[axis], self.region.max[axis]);
            for (child, square) in squares.iter_mut().enumerate() {
                let apart = most(most(min[axis][child] - high, low - max[axis][child]), 0.0);
                *square += (apart * self.weights[axis]).powi(2);
            }
        }
        squares.map(|square| square.sqrt() * (1.0 - ROUNDING))
    }

    #[inline(always)]
    fn window(&self, limit: f32) -> Aabb {
        let reach = limit * (1.0 + ROUNDING) / self.weights;
        Aabb { min: self.region.min - reach, max: self.region.max + reach }
    }
}

/// Ranks by the time at which a moving box arrives.
pub(super) struct Cast {
    cast: BoxCast,
    /// The time to cross a cell. It is finite, so that no product with it is NaN.
    pace: Vector,
}

impl Cast {
    #[inline(always)]
    pub(super) fn new(cast: BoxCast) -> Self {
        Self { cast, pace: cast.velocity.recip().clamp(Vector::MIN, Vector::MAX) }
    }
}

impl Probe for Cast {
    #[inline(always)]
    fn rank(&self, Aabb { min, max }: Aabb) -> Option<f32> {
        let BoxCast { center, half_extents, .. } = self.cast;
        let low = (min - half_extents - center) * self.pace;
        let high = (max + half_extents - center) * self.pace;
        let enter = low.min(high).max(Vector::ZERO).max_element() * (1.0 - ROUNDING);
        (enter <= low.max(high).min_element()).then_some(enter)
    }

    #[inline(always)]
    fn ranks(&self, Boxes([min, max]): &Boxes) -> [f32; CHILDREN] {
        let (mut enters, mut leaves) = ([0.0; CHILDREN], [f32::INFINITY; CHILDREN]);
        for (axis, (mut near, mut far)) in min.iter().zip(max).enumerate() {
            let (center, pace) = (self.cast.center[axis], self.pace[axis]);
            let half = self.cast.half_extents[axis].copysign(pace);
            if pace < 0.0 {
                (near, far) = (far, near);
            }
            for child in 0..CHILDREN {
                enters[child] = most(enters[child], (near[child] - half - center) * pace);
                leaves[child] = least(leaves[child], (far[child] + half - center) * pace);
            }
        }
        std::array::from_fn(|child| match enters[child] * (1.0 - ROUNDING) {
            enter if enter <= leaves[child] => enter,
            _ => f32::INFINITY,
        })
    }

    #[inline(always)]
    fn window(&self, limit: f32) -> Aabb {
        let BoxCast { center, half_extents, velocity } = self.cast;
        let end = center + velocity * (limit * (1.0 + ROUNDING)).min(f32::MAX);
        Aabb { min: center.min(end) - half_extents, max: center.max(end) + half_extents }
    }

    #[inline(always)]
    fn line(&self) -> Option<Line> {
        (self.cast.half_extents.max_element() <= SLENDER).then(|| Line::new(self.cast))
    }
}

/// A search under way. `visit` returns the new limit, or a negative number to stop.
pub(super) struct Search<'a, P> {
    pub(super) probe: P,
    pub(super) limit: f32,
    pub(super) visit: &'a mut dyn FnMut(u32) -> f32,
}

impl<P: Probe> Search<'_, P> {
    #[inline(always)]
    pub(super) fn meets(&self, bounds: Aabb) -> bool {
        self.probe.rank(bounds).is_some_and(|rank| rank <= self.limit)
    }

    /// Visits a piece, if its box ranks within the limit.
    #[inline(always)]
    pub(super) fn offer(&mut self, piece: u32, bounds: Aabb) {
        if self.meets(bounds) {
            self.limit = self.limit.min((self.visit)(piece));
        }
    }

    /// Opens those children of a node whose boxes rank within the limit, low ranks first.
    #[inline(always)]
    pub(super) fn in_order(&mut self, boxes: &Boxes, mut open: impl FnMut(&mut Self, usize)) {
        let ranks = self.probe.ranks(boxes);
        let bit = |child: usize| u32::from(ranks[child] <= least(self.limit, f32::MAX)) << child;
        let mut left: u32 = (0..CHILDREN).map(bit).sum();
        while left != 0 {
            let (mut first, mut others) = (left.trailing_zeros() as usize, left & (left - 1));
            while others != 0 {
                let other = others.trailing_zeros() as usize;
                first = if ranks[other] < ranks[first] { other } else { first };
                others &= others - 1;
            }
            if ranks[first] > self.limit {
                return;
            }
            left &= !(1 << first);
            open(self, first);
        }
    }

    /// The first and the last of the cells within `bounds` that the probe may meet, on each axis.
    #[inline(always)]
    pub(super) fn window(&self, bounds: Aabb) -> Option<[[i32; DIM]; 2]> {
        let window = self.probe.window(self.limit);
        let (min, max) = (window.min.max(bounds.min), window.max.min(bounds.max - 1.0));
        let from = bounds.min.to_array().each(|corner| corner as i32);
        // Counted from a corner, a conversion rounds down.
        let cell = |at: Vector| std::array::from_fn(|i| from[i] + (at - bounds.min)[i] as i32);
        window.overlaps(bounds).then(|| [cell(min.min(bounds.max - 1.0)), cell(max)])
    }
}
