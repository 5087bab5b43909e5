//! The turn from one camera to another.

use std::f32::consts::TAU;

use super::Camera;
use super::dim::{Rotation, integrate_rotation, turn_between};

/// An angle, which may grow past half a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turn(f32);

impl Turn {
    /// The short way round.
    pub(super) fn new(from: &Camera, to: &Camera) -> Self {
        Self(turn_between(from.rotation(), to.rotation()))
    }

    /// The same way round as before, to a camera that has turned a little since.
    pub(super) fn followed(self, from: &Camera, to: &Camera) -> Self {
        Self(self.0 + libm::remainderf(Self::new(from, to).0 - self.0, TAU))
    }

    pub(super) fn rotation(self, from: &Camera, share: f32) -> Rotation {
        integrate_rotation(from.rotation(), self.0 * share)
    }
}
