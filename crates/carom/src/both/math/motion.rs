//! Straight motion with constant spin.

use std::f32::consts::TAU;

use super::Frame;
use super::dim::{
    DSpin, DVector, NO_SPIN, Rotation, Spin, dspin_cross, dspin_length, dturn, spin_dot,
    spin_length, turn_between, widen_spin,
};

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
        self.velocity + dspin_cross(self.spin, point - self.pivot_at(time))
    }

    /// The same motion, counted from `base`.
    #[inline(always)]
    pub(crate) fn seen_from(&self, base: DVector) -> Self {
        Self { frame: self.frame.shifted(-base), pivot: self.pivot - base, ..*self }
    }

    /// The motion that starts at `time` and runs backward.
    pub(crate) fn reversed_from(&self, time: f64) -> Self {
        let (frame, pivot) = (self.frame_at(time), self.pivot_at(time));
        Self { frame, pivot, velocity: -self.velocity, spin: -self.spin }
    }
}

/// Of all the steady turns between two rotations, the nearest to `near`. Close to a whole number of
/// turns, the least tilt needs quite another axis, so it may still be far from that.
#[inline]
pub(crate) fn steady_turn([from, to]: [Rotation; 2], near: Spin) -> Spin {
    let shortest = turn_between(from, to);
    let angle = spin_length(shortest);
    if spin_length(near) < 0.25 * TAU || angle == 0.0 {
        return shortest;
    }
    shortest * (1.0 + ((spin_dot(near, shortest) / angle - angle) / TAU).round() * TAU / angle)
}
