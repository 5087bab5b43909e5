//! A world as it is shown, between two steps.

use carom::BodyId;

use super::dim::engine::{BodyRef, ColliderRef, Placed, Pose, Trace, Vector, World};
use super::set::Set;
use crate::error::Result;

/// The instant that is shown, which may lie within the latest step.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub set: &'a Set,
    pub traces: &'a [Trace; 2],
    /// How much of that step has passed, up to 1.
    pub blend: f32,
}

impl<'a> Moment<'a> {
    pub fn world(&self) -> &'a World {
        &self.set.world
    }

    pub fn time(&self) -> f64 {
        self.world().time() - f64::from((1.0 - self.blend) * self.world().timestep())
    }

    /// Where a body is along its true path, bounces and all.
    pub fn pose(&self, body: BodyRef<'_>) -> Pose {
        let within = self.traces[0].pose_at(body.id(), self.blend * self.world().timestep());
        within.filter(|_| self.blend < 1.0).unwrap_or_else(|| body.pose())
    }

    pub fn position(&self, body: BodyId) -> Option<Vector> {
        Some(self.pose(self.world().body(body)?).position)
    }

    /// Where the shape that a collider was given is shown.
    pub fn collider_pose(&self, collider: ColliderRef<'_>) -> Pose {
        self.carried(collider.body(), collider.pose())
    }

    /// A collider as it collides, which may be as a bounding volume, where it is shown.
    pub fn placed(&self, collider: ColliderRef<'a>) -> Placed<'a> {
        let placed = collider.placed();
        placed.shape().at(self.carried(collider.body(), placed.pose()))
    }

    fn carried(&self, body: BodyRef<'_>, pose: Pose) -> Pose {
        match self.pose(body) {
            shown if shown == body.pose() => pose,
            shown => shown * (body.pose().inverse() * pose),
        }
    }

    /// A copy of the world with every body where it is shown, to pick in.
    pub fn frozen(&self) -> Result<World> {
        let mut frozen = self.world().clone();
        for body in self.world().bodies().filter(|&body| self.pose(body) != body.pose()) {
            frozen.body_mut(body.id())?.set_pose(self.pose(body))?;
        }
        Ok(frozen)
    }
}
