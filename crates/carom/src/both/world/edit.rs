//! Adding, changing and removing bodies and colliders. Each call checks all of its input first.

use smallvec::SmallVec;

use super::World;
use super::body::{
    Body, BodyKind, BodyState, Character, Collider, ColliderState, Mass, checked_spin,
};
use super::dim::{NO_INERTIA, NO_SPIN, Vector};
use super::shape::{MassProperties, Shape};
use crate::base::error::{Error, Result, finite, non_negative, positive};
use crate::base::id::{BodyId, ColliderId, NONE};

impl World {
    /// Adds a body. Queries see it at once.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        let pose = body.pose.checked()?;
        finite("velocity", body.velocity.to_array())?;
        checked_spin("angular_velocity", body.spin)?;
        finite("gravity_scale", [body.gravity_scale])?;
        finite("z_order", [body.z_order])?;
        finite("walk", body.walk.to_array())?;
        let gait = body.gait.checked()?;
        non_negative("damping", body.damping)?;
        non_negative("angular_damping", body.angular_damping)?;
        let total = body.mass.map(|mass| positive("mass", mass)).transpose()?;
        let given_mass =
            total.map(|total| Box::new(Mass { total: Some(total), ..Mass::default() }));
        let ignored =
            body.ignored.iter().map(|&other| self.body_index(other)).collect::<Result<Vec<_>>>()?;
        let colliders =
            body.colliders.into_iter().map(|collider| ColliderState::new(collider, body.kind));
        let colliders = colliders.collect::<Result<SmallVec<[_; 1]>>>()?;
        let mass = mass_of(body.kind, given_mass.as_deref(), colliders.iter())?;

        let moves = body.kind != BodyKind::Static;
        let state = BodyState {
            kind: body.kind,
            velocity: if moves { body.velocity } else { Vector::ZERO },
            spin: if moves { body.spin } else { NO_SPIN },
            force: Vector::ZERO,
            torque: NO_SPIN,
            inverse_mass: 0.0,
            inverse_inertia: NO_INERTIA,
            local_center: Vector::ZERO,
            swing_radius: 0.0,
            outer_radius: 0.0,
            inner_radius: 0.0,
            gravity_scale: body.gravity_scale,
            damping: body.damping,
            angular_damping: body.angular_damping,
            lock_rotation: body.lock_rotation,
            unstoppable: body.unstoppable,
            quarantined: false,
            is_tangled: false,
            stalled_steps: 0,
            slot: NONE,
            island: NONE,
            rest_time: 0.0,
            previous: pose,
            colliders: SmallVec::new(),
            ignored: SmallVec::new(),
            mass: given_mass,
            character: None,
            z_order: body.z_order,
            serial: 0,
            user_data: body.user_data,
        };
        let index = self.state.bodies.insert(state, pose);
        if moves {
            self.state.bodies.list_awake(index);
        }
        if body.kind == BodyKind::Character {
            let (walk, drift) = (body.walk, body.velocity);
            let character = Character { gait, walk, drift, ..Character::default() };
            self.state.bodies.set_character(index, Some(character));
        }
        colliders.into_iter().for_each(|collider| _ = self.attach(index, collider));
        ignored.into_iter().for_each(|other| self.state.bodies.set_ignored([index, other], true));
        self.settle(index, mass);
        Ok(BodyId(self.state.bodies.states.id(index)))
    }

    /// Removes a body, and wakes what touched it. The next step ends its contacts.
    pub fn remove(&mut self, body: BodyId) -> Result<()> {
        let body = self.body_index(body)?;
        self.disturb(body);
        while let Some(collider) = self.state.bodies.states[body].colliders.pop() {
            self.detach(collider);
        }
        let bodies = &mut self.state.bodies;
        while let Some(&other) = bodies.states[body].ignored.last() {
            bodies.set_ignored([body, other], false);
        }
        bodies.set_character(body, None);
        bodies.unlist_awake(body);
        bodies.states.remove(body);
        Ok(())
    }

    /// Adds a collider to a body, whose mass follows.
    pub fn add_collider(
        &mut self,
        body: BodyId,
        collider: impl Into<Collider>,
    ) -> Result<ColliderId> {
        let body = self.body_index(body)?;
        let collider = ColliderState::new(collider.into(), self.state.bodies.states[body].kind)?;
        let mass = self.mass_with(body, NONE, Some(&collider))?;
        self.disturb(body);
        let index = self.attach(body, collider);
        self.settle(body, mass);
        Ok(ColliderId(self.state.bodies.colliders.id(index)))
    }

    /// Takes a collider off its body, whose mass follows. A body may be left with none.
    pub fn remove_collider(&mut self, collider: ColliderId) -> Result<()> {
        let index = self.collider_index(collider)?;
        let body = self.state.bodies.colliders[index].body;
        let mass = self.mass_with(body, index, None)?;
        self.disturb(body);
        self.state.bodies.states[body].colliders.retain(|held| *held != index);
        self.detach(index);
        self.settle(body, mass);
        Ok(())
    }

    /// Changes a collider in place, as in `world.edit_collider(id, |old| old.friction(0.0))`. It
    /// keeps its id, and contacts that still hold raise no events. The change is not swept.
    ///
    /// A character whose solid shape changes keeps its feet where they are. Where it has no room,
    /// as when it stands up under a low ceiling, the change is refused with [`Error::NoRoom`].
    pub fn edit_collider(
        &mut self,
        collider: ColliderId,
        edit: impl FnOnce(Collider) -> Collider,
    ) -> Result<()> {
        let index = self.collider_index(collider)?;
        let old = &self.state.bodies.colliders[index];
        let (body, enabled) = (old.body, old.enabled);
        let new = ColliderState::new(edit(old.given.clone()), old.kind)?;
        let mass = self.mass_with(body, index, Some(&new))?;
        let shift = self.room_for(index, &new)?;
        self.disturb(body);
        self.state.bodies.paths[body as usize].center += shift;
        self.state.bodies.states[body].previous.position += shift;
        self.state.bodies.colliders[index] = ColliderState { body, enabled, ..new };
        self.settle(body, mass);
        Ok(())
    }

    /// Gives a collider another shape: the short form of [`edit_collider`](Self::edit_collider).
    pub fn set_shape(&mut self, collider: ColliderId, shape: &Shape) -> Result<()> {
        self.edit_collider(collider, |old| old.shape(shape.clone()))
    }

    /// Makes two bodies pass through each other with no events, or undoes that.
    pub fn ignore_pair(&mut self, a: BodyId, b: BodyId, ignored: bool) -> Result<()> {
        let pair = [self.body_index(a)?, self.body_index(b)?];
        if a == b {
            return Err(Error::invalid("b", "is the same body as `a`"));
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

    fn attach(&mut self, body: u32, collider: ColliderState) -> u32 {
        let bodies = &mut self.state.bodies;
        let enabled = !bodies.states[body].quarantined;
        let index = bodies.colliders.insert(ColliderState { body, enabled, ..collider });
        bodies.states[body].colliders.push(index);
        index
    }

    fn detach(&mut self, collider: u32) {
        let state = &mut self.state;
        if std::mem::take(&mut state.bodies.colliders[collider].enabled) {
            state.broad.remove(collider);
        }
        // The vacant slot must not keep a large mesh alive.
        let vacant = &mut state.bodies.colliders[collider];
        (vacant.shape, vacant.given.shape) = (self.nothing.clone(), self.nothing.clone());
        state.bodies.colliders.remove(collider);
        state.contacts.any_edits = true;
    }

    /// The mass that a body would have without one of its colliders and with another.
    pub(super) fn mass_with(
        &self,
        body: u32,
        without: u32,
        with: Option<&ColliderState>,
    ) -> Result<Option<MassProperties>> {
        let bodies = &self.state.bodies;
        let state = &bodies.states[body];
        let kept = state.colliders.iter().filter(|&&index| index != without);
        mass_of(
            state.kind,
            state.mass.as_deref(),
            kept.map(|&index| &bodies.colliders[index]).chain(with),
        )
    }

    /// Wakes a body that is about to change or has just changed, and all that sleeps beside it.
    pub(super) fn disturb(&mut self, body: u32) {
        self.state.wake(body);
        self.state.wake_neighbours(body);
    }

    /// Gives a body its mass after a change to its colliders, and takes note of them.
    pub(super) fn settle(&mut self, body: u32, mass: Option<MassProperties>) {
        self.state.bodies.set_mass(body, mass);
        self.place(body);
        self.state.wake_neighbours(body);
    }

    /// Takes note of where a body's colliders are.
    pub(super) fn place(&mut self, body: u32) {
        let state = &mut self.state;
        for index in 0..state.bodies.states[body].colliders.len() {
            let collider = state.bodies.states[body].colliders[index];
            if state.bodies.colliders[collider].enabled {
                state.bodies.colliders[collider].edited = true;
                state.broad.place(&state.bodies, collider, &state.tuning);
            }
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
