//! Adding and removing bodies. Each call checks all of its input first.

use smallvec::SmallVec;

use super::body::{
    Body, BodyKind, BodyState, Character, ColliderState, Mass, Presence, checked_spin,
};
use super::dim::{NO_SPIN, Vector};
use super::math::{DPose, checked_position};
use super::shape::MassProperties;
use super::{Call, World};
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite, non_negative, positive_amount};
use crate::base::id::{BodyId, ColliderId};

impl World {
    /// Adds a body. Queries see it at once.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        let draft = self.draft(|| Call::Add(body.clone()));
        let mut pose = DPose::new(self.origin, body.pose.checked()?);
        pose.position =
            checked_position("position", body.absolute_position.unwrap_or(pose.position))?;
        finite("velocity", body.velocity.to_array())?;
        checked_spin("angular_velocity", body.spin)?;
        finite("gravity_scale", [body.gravity_scale])?;
        finite("z_order", [body.z_order])?;
        finite("walk", body.walk.to_array())?;
        let gait = body.gait.checked()?;
        body.gravity.iter().try_for_each(|gravity| gravity.check())?;
        non_negative("damping", body.damping)?;
        non_negative("angular_damping", body.angular_damping)?;
        let total = body.mass.map(|mass| positive_amount("mass", mass)).transpose()?;
        let given_mass =
            total.map(|total| Box::new(Mass { total: Some(total), ..Mass::default() }));
        let ignored =
            body.ignored.iter().map(|&other| self.body_index(other)).collect::<Result<Vec<_>>>()?;
        let colliders =
            body.colliders.into_iter().map(|collider| ColliderState::new(collider, body.kind));
        let colliders = colliders.collect::<Result<SmallVec<[_; 1]>>>()?;
        let mass = mass_of(body.kind, given_mass.as_deref(), colliders.iter())?;

        self.note_draft(draft);
        let moves = body.kind != BodyKind::Static;
        let state = BodyState {
            velocity: if moves { body.velocity } else { Vector::ZERO },
            spin: if moves { body.spin } else { NO_SPIN },
            gravity_scale: body.gravity_scale,
            damping: body.damping,
            angular_damping: body.angular_damping,
            lock_rotation: body.lock_rotation,
            unstoppable: body.unstoppable,
            presence: if body.disabled { Presence::Disabled } else { Presence::Present },
            mass: given_mass,
            z_order: body.z_order,
            user_data: body.user_data,
            ..BodyState::new(body.kind, pose)
        };
        let index = self.state.bodies.insert(state, pose);
        if moves && !body.disabled {
            self.state.bodies.list_awake(index);
        }
        if body.kind == BodyKind::Character {
            let (walk, drift) = (body.walk, body.velocity);
            let character = Character { gait, walk, drift, ..Character::default() };
            self.state.bodies.set_character(index, Some(character));
        }
        let own_gravity = body.gravity.map(|gravity| (index, (gravity, self.origin)));
        self.state.bodies.fields.own_gravity.extend(own_gravity);
        colliders.into_iter().for_each(|collider| _ = self.attach(index, collider));
        ignored.into_iter().for_each(|other| self.state.bodies.set_ignored([index, other], true));
        self.settle(index, mass);
        self.lock_axes(index, body.locked_axes);
        Ok(BodyId(self.state.bodies.states.id(index)))
    }

    /// Removes a body with its joints, and wakes what touched it. The next step ends its contacts.
    pub fn remove(&mut self, body: BodyId) -> Result<()> {
        self.note(|| Call::Remove(body));
        let body = self.body_index(body)?;
        self.unsettled.remove(&body);
        self.disturb(body);
        while let Some(&joint) = self.state.joints.on(body).last() {
            self.detach_joint(joint);
        }
        while let Some(collider) = self.state.bodies.states[body].colliders.pop() {
            self.detach(collider);
        }
        let bodies = &mut self.state.bodies;
        while let Some(&other) = bodies.states[body].ignored.last() {
            bodies.set_ignored([body, other], false);
        }
        bodies.set_character(body, None);
        bodies.fields.own_gravity.remove(&body);
        bodies.unlist_awake(body);
        bodies.states.remove(body);
        Ok(())
    }

    /// Makes two bodies pass through each other with no events, or undoes that.
    pub fn ignore_pair(&mut self, a: BodyId, b: BodyId, ignored: bool) -> Result<()> {
        self.note(|| Call::IgnorePair(a, b, ignored));
        let pair = [self.body_index(a)?, self.body_index(b)?];
        if a == b {
            return Err(Error::invalid("b", "is the same body as `a`"));
        }
        let [of_a, of_b] = pair.each(|body| &self.state.bodies.states[body].ignored);
        let was_ignored = if of_a.len() <= of_b.len() {
            of_a.contains(&pair[1])
        } else {
            of_b.contains(&pair[0])
        };
        if was_ignored == ignored {
            return Ok(());
        }
        self.state.bodies.set_ignored(pair, ignored);
        for body in pair {
            self.state.wake(body);
            self.place(body);
        }
        Ok(())
    }

    pub(super) fn body_index(&self, body: BodyId) -> Result<u32> {
        self.state.bodies.states.find(body.0).ok_or(Error::Stale { argument: "body" })
    }

    pub(super) fn collider_index(&self, collider: ColliderId) -> Result<u32> {
        self.state.bodies.colliders.find(collider.0).ok_or(Error::Stale { argument: "collider" })
    }

    /// Wakes a body that is about to change or has just changed, and all that sleeps beside it or
    /// is joined to it.
    pub(super) fn disturb(&mut self, body: u32) {
        self.state.wake(body);
        self.state.wake_neighbours(body);
        self.disturb_joints(body);
    }

    /// Gives a body its mass after a change to its colliders, and takes note of them.
    pub(super) fn settle(&mut self, body: u32, mass: Option<MassProperties>) {
        self.state.bodies.set_mass(body, mass);
        self.move_axis_lock(body);
        self.place(body);
        self.state.wake_neighbours(body);
    }

    /// Takes note of where a body's colliders are.
    pub(super) fn place(&mut self, body: u32) {
        for place in 0..self.state.bodies.states[body].colliders.len() {
            self.place_collider(self.state.bodies.states[body].colliders[place]);
        }
    }

    pub(super) fn place_collider(&mut self, collider: u32) {
        let state = &mut self.state;
        if state.bodies.colliders[collider].enabled {
            state.bodies.colliders[collider].edited = true;
            if state.bodies.colliders[collider].field().is_some() {
                state.bodies.fields.colliders.insert(collider);
            }
            state.broad.place(&state.bodies, collider, &state.tuning);
        }
        state.contacts.any_edits = true;
    }
}

pub(super) fn mass_of<'a>(
    kind: BodyKind,
    given: Option<&Mass>,
    colliders: impl Iterator<Item = &'a ColliderState> + Clone,
) -> Result<Option<MassProperties>> {
    (kind == BodyKind::Dynamic)
        .then(|| given.copied().unwrap_or_default().of(colliders))
        .transpose()
}
