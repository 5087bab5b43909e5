//! A ray against a triangle, with no cracks at shared edges (Woop, Benthin and Wald, 2013).

use super::dim::{DVector, Vector, widen};

/// A ray, prepared for many triangles. Each corner is projected along the ray on its own, so two
/// triangles that share an edge always agree on which side of it the ray passes.
pub(crate) struct Shear {
    origin: DVector,
    direction: DVector,
    across: [DVector; 2],
}

impl Shear {
    #[inline(always)]
    pub(crate) fn new(origin: DVector, direction: DVector) -> Self {
        // The two need not be unit: that scales all three areas of a triangle alike.
        let DVector { x, y, z } = direction;
        let aside =
            if x.abs() > z.abs() { DVector::new(-y, x, 0.0) } else { DVector::new(0.0, -z, y) };
        Self { origin, direction, across: [aside, direction.cross(aside)] }
    }

    /// The distance to a triangle.
    #[inline(always)]
    pub(crate) fn distance(&self, corners: &[Vector]) -> Option<f64> {
        let from_origin = |corner: usize| widen(corners[corner]) - self.origin;
        let [a, b, c] = [from_origin(0), from_origin(1), from_origin(2)];
        let project =
            |at: DVector| glam::DVec2::new(at.dot(self.across[0]), at.dot(self.across[1]));
        let [p, q, r] = [project(a), project(b), project(c)];
        let areas = DVector::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
        let whole = areas.element_sum();
        if (areas.min_element() < 0.0) & (areas.max_element() > 0.0) || whole == 0.0 {
            return None;
        }
        let distance = (a * areas.x + b * areas.y + c * areas.z).dot(self.direction) / whole;
        (distance >= 0.0).then_some(distance)
    }

    /// A triangle's normal, of any length, that faces the origin.
    #[inline(always)]
    pub(crate) fn normal(&self, corners: &[Vector]) -> DVector {
        let [a, b, c] = [widen(corners[0]), widen(corners[1]), widen(corners[2])];
        let normal = (b - a).cross(c - a);
        normal * -normal.dot(self.direction).signum()
    }
}
