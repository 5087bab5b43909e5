//! What a game does to a body at one instant.

use bevy_ecs::prelude::*;

use super::components::engine_pose;
use super::dim::{Isometry, Spin, Vector};
use super::engine::BodyMut;
use super::{Clock, Physics};
use crate::Error;

impl Physics {
    /// Changes gravity, and wakes every body.
    pub fn set_gravity(&mut self, gravity: Vector) {
        if let Err(error) = self.world.set_gravity(gravity) {
            log::error!("set_gravity: {error}");
        }
    }

    /// Makes any of carom's calls on the body that an entity is, or is part of. Its components follow
    /// at the next sync.
    pub fn edit<T>(
        &mut self,
        entity: Entity,
        change: impl FnOnce(&mut BodyMut<'_>) -> carom::Result<T>,
    ) -> Option<T> {
        self.act(entity, "edit", change)
    }

    fn act<T>(
        &mut self,
        entity: Entity,
        call: &'static str,
        change: impl FnOnce(&mut BodyMut<'_>) -> carom::Result<T>,
    ) -> Option<T> {
        let id = self.links.body_of(entity).ok_or_else(|| Error::new("it has no body"));
        let outcome = id.and_then(|id| {
            if self.links.touched.last() != Some(&id) {
                self.links.touched.push(id);
            }
            Ok(change(&mut self.world.body_mut(id)?)?)
        });
        outcome.map_err(|error| self.refusals.push((entity, call, error))).ok()
    }

    /// The steps for which a force that is added now has to act.
    fn duration(&self) -> f32 {
        match self.clock {
            Clock::Step => 1.0,
            Clock::Frame(steps) => steps,
        }
    }

    /// Puts a body at a pose in the world with no sweep, also a kinematic one.
    pub fn teleport(&mut self, entity: Entity, pose: impl Into<Isometry>) {
        let pose = engine_pose(pose.into());
        let id =
            self.act(entity, "teleport", |body| body.set_pose(pose).map(|()| body.view().id()));
        if let Some(link) = id.and_then(|id| self.links.body_mut(id)) {
            link.goal = None;
        }
    }

    /// Pushes a body's centre of mass: for this step from the fixed schedule, and for this frame from
    /// any other. A steady force is added again each time.
    pub fn add_force(&mut self, entity: Entity, force: Vector) {
        let force = force * self.duration();
        self.act(entity, "add_force", |body| body.add_force(force));
    }

    /// The same at a point in the world.
    pub fn add_force_at(&mut self, entity: Entity, force: Vector, point: Vector) {
        let force = force * self.duration();
        self.act(entity, "add_force_at", |body| body.add_force_at(force, point));
    }

    /// Turns a body, for as long as [`add_force`](Self::add_force) pushes.
    pub fn add_torque(&mut self, entity: Entity, torque: Spin) {
        let torque = torque * self.duration();
        self.act(entity, "add_torque", |body| body.add_torque(torque));
    }

    /// Changes a body's momentum at once.
    pub fn apply_impulse(&mut self, entity: Entity, impulse: Vector) {
        self.act(entity, "apply_impulse", |body| body.apply_impulse(impulse));
    }

    /// The same by a blow at a point in the world.
    pub fn apply_impulse_at(&mut self, entity: Entity, impulse: Vector, point: Vector) {
        self.act(entity, "apply_impulse_at", |body| body.apply_impulse_at(impulse, point));
    }

    /// Changes a body's angular momentum at once.
    pub fn apply_angular_impulse(&mut self, entity: Entity, impulse: Spin) {
        self.act(entity, "apply_angular_impulse", |body| body.apply_angular_impulse(impulse));
    }

    /// Sends a character up at `speed`, also from the air.
    pub fn jump(&mut self, entity: Entity, speed: f32) {
        self.act(entity, "jump", |body| body.jump(speed));
    }

    /// Jumps only from the ground, or within the coyote time. Returns whether it did.
    pub fn try_jump(&mut self, entity: Entity, speed: f32) -> bool {
        self.act(entity, "try_jump", |body| body.try_jump(speed)) == Some(true)
    }

    /// Leaves a jump that is still rising this `share` of its speed. Returns whether there was one.
    pub fn cut_jump(&mut self, entity: Entity, share: f32) -> bool {
        self.act(entity, "cut_jump", |body| body.cut_jump(share)) == Some(true)
    }

    /// Jumps up and away from the wall that a character touches. Returns whether there was one.
    pub fn wall_jump(&mut self, entity: Entity, speed: f32, away: f32) -> bool {
        self.act(entity, "wall_jump", |body| body.wall_jump(speed, away)) == Some(true)
    }

    /// Has a character fall through the one-way platform that it stands on.
    pub fn drop_through(&mut self, entity: Entity) {
        self.act(entity, "drop_through", |body| body.drop_through());
    }
}
