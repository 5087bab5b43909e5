//! How far a piece or a shape reaches, in a frame or through a motion.

use super::dim::{NO_SPIN, Vector, narrow, widen, widen_spin};
use super::math::{Aabb, Frame, Motion};
use super::shape::{Convex, Core, Shape};

impl Frame {
    /// A box that holds `piece`.
    #[inline]
    pub(crate) fn piece_bounds(&self, piece: &Convex) -> Aabb {
        let corners: &[_] = match &piece.core {
            Core::Point(point) => std::slice::from_ref(point),
            Core::Segment(ends) => ends,
            Core::Triangle(corners) => corners,
            _ => return self.bounds(piece.local_bounds()),
        };
        Aabb::from_points(corners.iter().map(|&corner| narrow(self.point(widen(corner)))))
            .grown(piece.radius)
    }
}

impl Motion {
    /// The same motion less any spin that leaves `piece` as it is.
    #[inline(always)]
    pub(crate) fn as_felt_by(&self, piece: &Convex) -> Self {
        match piece.core {
            Core::Point(center) if self.frame.point(widen(center)) == self.pivot => {
                Self { spin: widen_spin(NO_SPIN), ..*self }
            }
            _ => *self,
        }
    }

    /// A box that holds `shape` however far it turns, while its pivot stands still.
    #[inline]
    pub(crate) fn turning_bounds(&self, shape: &Shape) -> Aabb {
        if !self.spins() {
            return self.frame.bounds(shape.local_bounds());
        }
        let sphere = shape.bounding_sphere();
        let offset = self.frame.point(widen(sphere.center)).distance(self.pivot) as f32;
        Aabb::around(narrow(self.pivot), Vector::splat(offset + sphere.radius))
    }

    /// How far the core of `piece` reaches from the pivot.
    #[inline]
    pub(crate) fn reach(&self, piece: &Convex) -> f64 {
        let sphere = piece.sphere();
        let core_radius = f64::from(sphere.radius) * (1.0 + 1e-6) - f64::from(piece.radius);
        self.frame.point(widen(sphere.center)).distance(self.pivot) + core_radius.max(0.0)
    }
}
