//! A ray against a segment, with no cracks at shared ends.

use super::dim::{DVector, Vector, widen};
use crate::base::each::Each;

/// A ray, prepared for many segments. Which side of it a corner lies on is worked out from that
/// corner alone, so two segments that share it always agree.
#[derive(Clone, Copy)]
pub(crate) struct Shear {
    origin: DVector,
    direction: DVector,
    scale: Vector,
}

impl Shear {
    #[inline(always)]
    pub(crate) fn new(origin: DVector, direction: DVector) -> Self {
        Self { origin, direction, scale: Vector::ONE }
    }

    /// The same ray, for segments whose ends have yet to be multiplied by `scale`.
    #[inline(always)]
    pub(crate) fn scaled(self, scale: Vector) -> Self {
        Self { scale, ..self }
    }

    /// The distance to a segment.
    #[inline(always)]
    pub(crate) fn distance(&self, ends: &[Vector]) -> Option<f64> {
        let [a, b] = [ends[0], ends[1]].each(|end| widen(end * self.scale) - self.origin);
        let [side_a, side_b] = [a, b].each(|end| self.direction.perp_dot(end));
        if side_a.min(side_b) > 0.0 || side_a.max(side_b) < 0.0 || side_a == side_b {
            return None;
        }
        let distance = a.lerp(b, side_a / (side_a - side_b)).dot(self.direction);
        (distance >= 0.0).then_some(distance)
    }

    /// A segment's normal, of any length, that faces the origin.
    #[inline(always)]
    pub(crate) fn normal(&self, ends: &[Vector]) -> DVector {
        let normal = (widen(ends[1]) - widen(ends[0])).perp();
        normal * -normal.dot(self.direction).signum()
    }
}
