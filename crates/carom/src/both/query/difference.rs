//! The Minkowski difference of two convex pieces, known through its support points.

use super::dim::{DVector, Vector};
use super::math::Frame;
use super::shape::{Convex, Core};
use crate::base::lanes::{Simd, with_simd};

/// Iterations stop when their bounds agree to this share of the cores' size. It is below the
/// rounding of the `f32` input, and far above that of the `f64` arithmetic.
const PRECISION: f64 = 2e-8;

/// Every point of `b`'s core less every point of `a`'s, in the axes of `a`. The point of it that
/// is nearest to the origin is the shortest step from one core to the other.
#[derive(Clone, Copy)]
pub(crate) struct Difference<'a> {
    pub(crate) a: &'a Convex,
    pub(crate) b: &'a Convex,
    /// Where `b` lies.
    pub(crate) frame: &'a Frame,
}

/// A point of the difference, and the point of `a` that made it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vertex {
    pub(crate) at: DVector,
    pub(crate) on_a: DVector,
}

/// A signed distance, in the axes of `a`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub(crate) distance: f64,
    pub(crate) normal: DVector,
    pub(crate) on_a: DVector,
}

impl Gap {
    #[inline(always)]
    pub(crate) fn on_b(&self) -> DVector {
        self.on_a + self.normal * self.distance
    }

    /// The same gap with the pieces swapped. `frame` is the old first's, in the axes of the new.
    #[inline(always)]
    pub(super) fn reversed(&self, frame: &Frame) -> Self {
        Self { normal: -frame.vector(self.normal), on_a: frame.point(self.on_b()), ..*self }
    }
}

impl Difference<'_> {
    #[inline(always)]
    pub(crate) fn radius(&self) -> f64 {
        f64::from(self.a.radius) + f64::from(self.b.radius)
    }

    #[inline(always)]
    pub(crate) fn support_with<S: Simd>(&self, simd: S, direction: DVector) -> Vertex {
        let on_a = self.a.core.support_with(simd, -direction);
        let on_b = self.b.core.support_with(simd, self.frame.local_vector(direction));
        Vertex { at: self.frame.point(on_b) - on_a, on_a }
    }

    pub(super) fn support(&self, direction: DVector) -> Vertex {
        with_simd!(simd => self.support_with(simd, direction))
    }

    /// The gap between the pieces along the unit `axis`, which points from `a` toward `b`. It is
    /// never more than their signed distance.
    pub(crate) fn gap_along(&self, axis: DVector) -> f64 {
        self.support(-axis).at.dot(axis) - self.radius()
    }

    /// A length too small to matter, judged from the coordinates that went into `vertex`.
    #[inline(always)]
    pub(crate) fn precision(&self, vertex: Vertex) -> f64 {
        let on_b = vertex.at + vertex.on_a - self.frame.offset;
        PRECISION * (vertex.on_a.abs().max_element() + on_b.abs().max_element()) + 1e-30
    }
}

impl Convex {
    /// Whether a point in the piece's axes is within `distance` of it.
    pub(crate) fn reaches(&self, point: DVector, distance: f32) -> bool {
        let b = &Convex { core: Core::Point(Vector::ZERO), radius: 0.0 };
        Difference { a: self, b, frame: &Frame::IDENTITY.shifted(point) }.is_within(distance.into())
    }
}
