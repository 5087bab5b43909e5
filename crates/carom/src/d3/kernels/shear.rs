//! A ray against a triangle, with no cracks at shared edges (Woop, Benthin and Wald, 2013).

use std::hint::select_unpredictable;

use glam::DVec2;

use super::dim::{DVector, Vector, widen};
use crate::base::each::Each;

/// A ray, prepared for many triangles. Each corner is projected along the ray on its own, so two
/// triangles that share an edge always agree on which side of it the ray passes.
#[derive(Clone, Copy)]
pub(crate) struct Shear {
    direction: DVector,
    /// The axis along which the ray runs most comes last. The fields below are in this order.
    axes: [usize; 3],
    origin: DVector,
    /// The step along the last axis for each unit of distance.
    rate: f64,
    slopes: DVec2,
    scale: Vector,
}

impl Shear {
    #[inline(always)]
    pub(crate) fn new(origin: DVector, direction: DVector) -> Self {
        let DVector { x, y, z } = direction.abs();
        let last = select_unpredictable((z >= x) & (z >= y), 2, usize::from(y > x));
        let axes = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][last];
        let [origin, along] = [origin, direction].each(|v| DVector::from(picked(v.as_ref(), axes)));
        let slopes = along.truncate() / along.z;
        Self { direction, axes, origin, rate: along.z, slopes, scale: Vector::ONE }
    }

    /// The same ray, for triangles whose corners have yet to be multiplied by `scale`.
    #[inline(always)]
    pub(crate) fn scaled(self, scale: Vector) -> Self {
        Self { scale: picked(scale.as_ref(), self.axes).into(), ..self }
    }

    /// The distance to a triangle.
    #[inline(always)]
    pub(crate) fn distance(&self, corners: &[Vector]) -> Option<f64> {
        let [a, b, c] =
            [self.offset(&corners[0]), self.offset(&corners[1]), self.offset(&corners[2])];
        let project = |at: DVector| at.truncate() - self.slopes * at.z;
        let [p, q, r] = [project(a), project(b), project(c)];
        let [u, v, w] = [q.perp_dot(r), r.perp_dot(p), p.perp_dot(q)];
        if ((u < 0.0) | (v < 0.0) | (w < 0.0)) & ((u > 0.0) | (v > 0.0) | (w > 0.0)) {
            return None;
        }
        // A triangle that is seen edge on gives NaN.
        let distance = (a.z * u + b.z * v + c.z * w) / ((u + v + w) * self.rate);
        (distance >= 0.0).then_some(distance.abs())
    }

    #[inline(always)]
    fn offset(&self, corner: &Vector) -> DVector {
        widen(Vector::from(picked(corner.as_ref(), self.axes)) * self.scale) - self.origin
    }

    /// A triangle's normal, of any length, that faces the origin.
    #[inline(always)]
    pub(crate) fn normal(&self, corners: &[Vector]) -> DVector {
        let [a, b, c] = [widen(corners[0]), widen(corners[1]), widen(corners[2])];
        let normal = (b - a).cross(c - a);
        normal * -normal.dot(self.direction).signum()
    }
}

#[inline(always)]
fn picked<T: Copy>(values: &[T; 3], [a, b, c]: [usize; 3]) -> [T; 3] {
    [values[a.min(2)], values[b.min(2)], values[c.min(2)]]
}
