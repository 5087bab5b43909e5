//! Straight motion with constant spin.

use super::Frame;
use super::dim::{
    DSpin, DVector, NO_SPIN, Vector, dspin_length, dswing, dturn, narrow, widen, widen_spin,
};
use super::index::Aabb;
use super::shape::{Convex, Core, Shape};

/// A frame that turns about a pivot while the pivot moves. All is in world axes, at time zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub(crate) frame: Frame,
    pub(crate) pivot: DVector,
    pub(crate) velocity: DVector,
    pub(crate) spin: DSpin,
}

impl Motion {
    #[inline(always)]
    pub(crate) fn spins(&self) -> bool {
        self.spin != widen_spin(NO_SPIN)
    }

    #[inline(always)]
    pub(crate) fn spin_rate(&self) -> f64 {
        dspin_length(self.spin)
    }

    #[inline(always)]
    pub(crate) fn pivot_at(&self, time: f64) -> DVector {
        self.pivot + self.velocity * time
    }

    #[inline]
    pub(crate) fn frame_at(&self, time: f64) -> Frame {
        if time == 0.0 || !self.spins() {
            return self.frame.shifted(self.velocity * time);
        }
        let turn = dturn(self.spin * time);
        let offset = self.pivot_at(time) + turn * (self.frame.offset - self.pivot);
        Frame { matrix: turn * self.frame.matrix, offset }
    }

    /// The velocity of the material that is at `point` at `time`.
    #[inline(always)]
    pub(crate) fn velocity_at(&self, point: DVector, time: f64) -> DVector {
        self.velocity + dswing(self.spin, point - self.pivot_at(time))
    }

    /// The motion that starts at `time` and runs backward.
    pub(crate) fn reversed_from(&self, time: f64) -> Self {
        let (frame, pivot) = (self.frame_at(time), self.pivot_at(time));
        Self { frame, pivot, velocity: -self.velocity, spin: -self.spin }
    }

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
