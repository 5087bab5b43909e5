//! Eight boxes side by side, and the three questions that are put to all eight at once.

use glam::Vec4;

use super::dim::{DIM, Vector};
use super::math::{Aabb, BoxCast};
use super::unpack;
use crate::base::each::Each;
use crate::base::lanes::*;

/// The share by which times, distances and coordinates are widened so that rounding never turns a
/// touch into a miss. It covers the box test and a watertight triangle test behind it (Ize, 2013).
pub(super) const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Eight boxes. A lane that holds [`Aabb::EMPTY`] fails every test.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoxLanes {
    /// The least corners, then the greatest.
    pub(super) corners: [[Lanes; DIM]; 2],
}

impl BoxLanes {
    pub(super) const EMPTY: Self = Self {
        corners: [[Lanes([f32::INFINITY; WIDTH]); DIM], [Lanes([f32::NEG_INFINITY; WIDTH]); DIM]],
    };

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Aabb {
        let corner = |side: usize| std::array::from_fn(|axis| self.corners[side][axis].0[lane]);
        Aabb { min: Vector::from_array(corner(0)), max: Vector::from_array(corner(1)) }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, bounds: Aabb) {
        for axis in 0..DIM {
            self.corners[0][axis].0[lane] = bounds.min[axis];
            self.corners[1][axis].0[lane] = bounds.max[axis];
        }
    }
}

/// Eight boxes, however they are stored.
pub(super) trait EightBoxes {
    /// One coordinate of the least corners (`side` 0) or of the greatest (`side` 1).
    fn plane<S: Simd>(&self, simd: S, side: usize, axis: usize) -> Wide<S>;

    /// A bit for each box that shares a point with the finite `region`.
    #[inline(always)]
    fn overlapping<S: Simd>(&self, simd: S, region: &Aabb) -> Hits {
        let mut apart = self.plane(simd, 0, 0).simd_gt(region.max[0])
            | self.plane(simd, 1, 0).simd_lt(region.min[0]);
        for axis in 1..DIM {
            apart |= self.plane(simd, 0, axis).simd_gt(region.max[axis])
                | self.plane(simd, 1, axis).simd_lt(region.min[axis]);
        }
        Hits(!(apart.to_bitmask() as u8) as u32)
    }
}

impl EightBoxes for BoxLanes {
    #[inline(always)]
    fn plane<S: Simd>(&self, simd: S, side: usize, axis: usize) -> Wide<S> {
        self.corners[side][axis].load(simd)
    }
}

/// A part of space that is searched for the boxes in it.
pub(super) trait Region {
    /// A bit for each box that may share a point with it.
    fn meets<S: Simd>(&self, simd: S, boxes: &impl EightBoxes) -> Hits;
}

impl Region for Aabb {
    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, boxes: &impl EightBoxes) -> Hits {
        boxes.overlapping(simd, self)
    }
}

/// The lanes that passed a test, one bit each. Iterates from the lowest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hits(pub(super) u32);

impl Hits {
    #[inline(always)]
    pub(super) fn among_first(self, lanes: usize) -> Self {
        Self(self.0 & ((1 << lanes.min(WIDTH)) - 1))
    }
}

impl Iterator for Hits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % WIDTH)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// A search that ranks boxes by a time or a distance.
pub(super) trait Probe {
    /// A lower bound on each box's rank, and the boxes that are met within the finite `limit`.
    fn rank<S: Simd>(&self, simd: S, boxes: &impl EightBoxes, limit: f32) -> (Wide<S>, Hits);
}

/// Ranks boxes by when a moving box first touches them.
#[derive(Clone, Copy, Debug)]
pub(super) struct CastProbe {
    /// On each axis, the side of a box that is met first.
    near_side: [bool; DIM],
    /// The faces of the moving box that enter a slab, and those that leave it.
    leading: Vector,
    trailing: Vector,
    /// Time for each unit of distance, rounded down and rounded up. Infinite on a still axis.
    least_pace: Vector,
    most_pace: Vector,
}

impl CastProbe {
    /// `margin` is added to the moving box, on top of what its own rounding needs.
    #[inline(always)]
    pub(super) fn new(cast: BoxCast, margin: f32) -> Self {
        // With a reach above zero, `0 * infinity` arises only for a box that is not truly touched.
        let reach = cast.half_extents
            + ROUNDING * (cast.center.abs() + cast.half_extents)
            + (margin + f32::MIN_POSITIVE);
        let forward = reach.copysign(cast.velocity);
        let pace = cast.velocity.recip();
        Self {
            near_side: cast.velocity.to_array().each(f32::is_sign_negative),
            leading: cast.center + forward,
            trailing: cast.center - forward,
            least_pace: pace * (1.0 - ROUNDING),
            most_pace: pace * (1.0 + ROUNDING),
        }
    }

    /// A ray among boxes with no coordinate beyond `extent`. That bounds how far it travels, so
    /// thickening it covers every rounding, and one pace serves for entering and for leaving. The
    /// ray and the boxes may each have been rounded twice before.
    #[inline(always)]
    pub(super) fn of_ray([origin, direction]: [Vec4; 2], extent: f32) -> Self {
        let reach = 2.0 * ROUNDING * origin.abs() + (2.0 * ROUNDING * extent + f32::MIN_POSITIVE);
        let (forward, pace) = (reach.copysign(direction), unpack(direction.recip()));
        Self {
            near_side: unpack(direction).to_array().each(f32::is_sign_negative),
            leading: unpack(origin + forward),
            trailing: unpack(origin - forward),
            least_pace: pace,
            most_pace: pace,
        }
    }
}

impl Probe for CastProbe {
    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, boxes: &impl EightBoxes, limit: f32) -> (Wide<S>, Hits) {
        let (mut enter, mut leave) = (Wide::splat(simd, 0.0), Wide::splat(simd, limit));
        for axis in 0..DIM {
            let near = boxes.plane(simd, usize::from(self.near_side[axis]), axis);
            let far = boxes.plane(simd, usize::from(!self.near_side[axis]), axis);
            enter = ((near - self.leading[axis]) * self.least_pace[axis]).max(enter);
            leave = ((far - self.trailing[axis]) * self.most_pace[axis]).min(leave);
        }
        (enter, Hits(enter.simd_le(leave).to_bitmask() as u32))
    }
}

/// Ranks boxes by their distance from a region, with the gap on each axis weighted.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearestProbe {
    pub(super) region: Aabb,
    pub(super) weights: Vector,
}

impl Probe for NearestProbe {
    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, boxes: &impl EightBoxes, limit: f32) -> (Wide<S>, Hits) {
        let mut squared = Wide::splat(simd, 0.0);
        for axis in 0..DIM {
            let above = boxes.plane(simd, 0, axis) - self.region.max[axis];
            let below = Wide::splat(simd, self.region.min[axis]) - boxes.plane(simd, 1, axis);
            let gap = above.max(below).max(0.0) * self.weights[axis];
            squared += gap * gap;
        }
        let distance = squared.sqrt() * (1.0 - ROUNDING);
        (distance, Hits(distance.simd_le(limit).to_bitmask() as u32))
    }
}
