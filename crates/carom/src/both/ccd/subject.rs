//! What the proof and its policy know of a pair.

use super::body::{ColliderState, Path};
use super::dim::{Spin, Vector, spin_cross, spin_length};
use super::narrow_phase::Contact;
use crate::base::tuning::Tolerance;

/// A pair of colliders under test.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) indices: [u32; 2],
    pub(super) colliders: [&'a ColliderState; 2],
    pub(super) paths: [&'a Path; 2],
    pub(super) contact: Option<&'a Contact>,
    pub(super) tolerance: Tolerance,
    pub(super) passage: Passage,
}

/// How a ball moves through the axes of a holder: its centre's velocity at first and the most that
/// it accelerates, and its spin. All are in world axes, at first.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) velocity: Vector,
    pub(super) bend: f32,
    pub(super) spin: Spin,
    pub(super) holder_spin: f32,
    pub(super) radius: f32,
}

impl Passage {
    /// The most that any of its points moves.
    #[inline(always)]
    pub(super) fn travel(&self, time: f32) -> f32 {
        (self.velocity.length() + 0.5 * self.bend * time + spin_length(self.spin) * self.radius)
            * time
    }

    /// The most that any of them moves against a `normal` that turns with the holder. The centre is
    /// at least at `rate t - bend t² / 2`, and the rest move along it by `|spin × normal| radius`.
    #[inline(always)]
    pub(super) fn approach(&self, normal: Vector, time: f32) -> f32 {
        let tilt = spin_cross(self.spin, normal).length()
            + spin_length(self.spin) * self.holder_spin * time;
        (0.5 * self.bend * time + tilt * self.radius - self.velocity.dot(normal)).max(0.0) * time
    }
}
