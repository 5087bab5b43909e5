//! Changing a body. A change wakes it, and a refused one changes nothing.

use smallvec::SmallVec;

use super::body::{
    BodyKind, BodyState, Character, ColliderState, Detail, Mass, Presence, checked_spin,
};
use super::calls::BodyCall;
use super::dim::{DIM, Inertia, IntoSpin, NO_SPIN, Vector, inertia_to_array, is_positive_inertia};
use super::edit::mass_of;
use super::math::{DPose, Pose, checked_position};
use super::{BodyRef, World};
use crate::base::error::{Error, Result, amount, finite, non_negative, positive_amount};
use crate::base::id::BodyId;

/// A body in a world, to change. A change to how it moves wakes it. Setting what it already has
/// wakes nothing.
#[derive(Debug)]
pub struct BodyMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) index: u32,
}

impl World {
    /// A body to change, or an error if it has been removed.
    pub fn body_mut(&mut self, body: BodyId) -> Result<BodyMut<'_>> {
        let index = self.body_index(body)?;
        self.finish_edits(index);
        Ok(BodyMut { index, world: self })
    }
}

pub(super) fn vector(argument: &'static str, vector: impl Into<[f32; DIM]>) -> Result<Vector> {
    finite(argument, vector.into()).map(Vector::from_array)
}

impl BodyMut<'_> {
    pub(super) fn state(&mut self) -> &mut BodyState {
        &mut self.world.state.bodies.states[self.index]
    }

    /// Wakes the body and changes it, unless it is one that cannot move.
    pub(super) fn stir(&mut self, change: impl FnOnce(&mut BodyState)) {
        self.rouse();
        let state = self.state();
        if state.kind != BodyKind::Static && state.presence != Presence::Quarantined {
            change(state);
        }
        if state.stays_upright() {
            state.spin = NO_SPIN;
        }
    }

    /// The same body, to read.
    pub fn view(&self) -> BodyRef<'_> {
        BodyRef { world: self.world, index: self.index }
    }

    /// Wakes it, with all that it rests among.
    pub fn wake(&mut self) {
        self.note(BodyCall::Wake);
        self.rouse();
    }

    pub(super) fn rouse(&mut self) {
        self.world.state.wake(self.index);
    }

    /// Switches it off, or on again. While it is off it keeps its id, its settings and its
    /// velocity, and can be edited. But it does not move, takes no force, meets nothing and is in
    /// no query, and its joints hold nothing.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.note(BodyCall::SetEnabled(enabled));
        match (self.state().presence, enabled) {
            (Presence::Disabled, true) => {
                self.bring_back();
                self.world.place(self.index);
                self.world.disturb(self.index);
            }
            (Presence::Present, false) => {
                self.end_steering();
                self.world.disturb(self.index);
                self.world.state.withdraw(self.index, Presence::Disabled);
            }
            (Presence::Quarantined, false) => self.state().presence = Presence::Disabled,
            _ => {}
        }
        Ok(())
    }

    /// Has it take part again. Its colliders have yet to be placed.
    fn bring_back(&mut self) {
        let (body, bodies) = (self.index, &mut self.world.state.bodies);
        let own = &mut bodies.states[body];
        own.presence = Presence::Present;
        own.colliders.iter().for_each(|&index| bodies.colliders[index].enabled = true);
        if own.kind != BodyKind::Static {
            bodies.list_awake(body);
        }
        self.world.state.joints.regroup_later(body);
    }

    /// Puts its origin at a pose, with no sweep: see [`World::move_to`] for one. A bare position
    /// also clears its rotation.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.teleport(self.absolute(pose.into())?);
        Ok(())
    }

    /// A pose that the game gives for it. A position that was read from it stands for the exact one.
    pub(super) fn absolute(&self, pose: Pose) -> Result<DPose> {
        let (pose, own) = (pose.checked()?, self.view());
        let mut absolute = DPose::new(self.world.origin, pose);
        if pose.position == own.position() {
            absolute.position = own.absolute_position();
        }
        checked_position("position", absolute.position).map(|_| absolute)
    }

    pub(super) fn teleport(&mut self, pose: DPose) {
        self.note(BodyCall::Teleport(pose));
        let body = self.index;
        let (state, now) = (self.view().state(), self.world.state.bodies.central_pose(body));
        // The origin is found from the centre of mass, so either may be the one that is exact.
        let is_there = pose == state.origin_of(now) || pose.moved(state.local_center) == now;
        let is_quarantined = state.presence == Presence::Quarantined;
        if is_there && !is_quarantined {
            return;
        }
        self.end_steering();
        self.world.disturb(body);
        self.world.state.bodies.teleport(body, pose);
        if is_quarantined {
            self.bring_back();
            self.world.disturb_joints(body);
        }
        self.world.move_axis_lock(body);
        self.world.place(body);
        self.world.state.wake_neighbours(body);
    }

    /// Puts its origin at a position, with no sweep. It keeps its rotation.
    pub fn set_position(&mut self, position: impl Into<[f32; DIM]>) -> Result<()> {
        let rotation = self.world.state.bodies.path(self.index).rotation;
        self.set_pose(Pose::new(position, rotation))
    }

    /// Sets the velocity of its centre of mass. A static body stays at rest. A character is thrown
    /// by the difference: it keeps that in the air, and [brakes](super::body::Gait::braking) on the
    /// ground.
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; DIM]>) -> Result<()> {
        let velocity = vector("velocity", velocity)?;
        self.note(BodyCall::SetVelocity(velocity));
        self.release([true, false]);
        if velocity != self.state().velocity {
            self.throw_to(velocity);
            self.stir(|state| state.velocity = velocity);
        }
        Ok(())
    }

    /// Sets its spin, in radians a second.
    pub fn set_angular_velocity(&mut self, angular_velocity: impl IntoSpin) -> Result<()> {
        let spin = checked_spin("angular_velocity", angular_velocity.into_spin())?;
        self.note(BodyCall::SetAngularVelocity(spin));
        self.release([false, true]);
        if spin != self.state().spin {
            self.stir(|state| state.spin = spin);
        }
        Ok(())
    }

    /// Sets the share of gravity that it feels.
    pub fn set_gravity_scale(&mut self, gravity_scale: f32) -> Result<()> {
        let [scale] = finite("gravity_scale", [gravity_scale])?;
        self.note(BodyCall::SetGravityScale(scale));
        if scale != std::mem::replace(&mut self.state().gravity_scale, scale) {
            self.rouse();
        }
        Ok(())
    }

    /// Sets its [drag](super::body::Body::damping).
    pub fn set_damping(&mut self, rate: f32) -> Result<()> {
        self.state().damping = non_negative("damping", rate)?;
        self.note(BodyCall::SetDamping(rate));
        Ok(())
    }

    /// Sets the drag on its spin.
    pub fn set_angular_damping(&mut self, rate: f32) -> Result<()> {
        self.state().angular_damping = non_negative("angular_damping", rate)?;
        self.note(BodyCall::SetAngularDamping(rate));
        Ok(())
    }

    /// Keeps a dynamic body from turning, or lets it turn again.
    pub fn set_lock_rotation(&mut self, locked: bool) -> Result<()> {
        self.note(BodyCall::SetLockRotation(locked));
        if locked != std::mem::replace(&mut self.state().lock_rotation, locked) {
            self.rouse();
            self.world.settle(self.index, self.world.current_mass(self.index));
        }
        Ok(())
    }

    /// Lets a kinematic body go on when it crushes another.
    pub fn set_unstoppable(&mut self, unstoppable: bool) {
        self.note(BodyCall::SetUnstoppable(unstoppable));
        self.state().unstoppable = unstoppable;
    }

    /// Sets the [`Detail`] of all its colliders. The change is not swept.
    pub fn set_detail(&mut self, detail: Detail) -> Result<()> {
        self.note(BodyCall::SetDetail(detail));
        let (body, bodies) = (self.index, &self.world.state.bodies);
        let state = &bodies.states[body];
        if state.colliders.iter().all(|&index| bodies.colliders[index].given.detail == detail) {
            return Ok(());
        }
        let remade = |&index: &u32| {
            let old = &bodies.colliders[index];
            let new = ColliderState::new(old.given.clone().detail(detail), old.kind)?;
            Ok(ColliderState { body, enabled: old.enabled, ..new })
        };
        let colliders = state.colliders.iter().map(remade).collect::<Result<SmallVec<[_; 1]>>>()?;
        let mass = mass_of(state.kind, state.mass.as_deref(), colliders.iter())?;

        self.world.disturb(body);
        let bodies = &mut self.world.state.bodies;
        for (&index, collider) in bodies.states[body].colliders.iter().zip(colliders) {
            bodies.colliders[index] = collider;
        }
        self.world.settle(body, mass);
        Ok(())
    }

    /// Sets its [place in the drawing order](super::body::Body::z_order).
    pub fn set_z_order(&mut self, z_order: f32) -> Result<()> {
        [self.state().z_order] = finite("z_order", [z_order])?;
        self.note(BodyCall::SetZOrder(z_order));
        Ok(())
    }

    /// Sets the number that it carries for the game.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.note(BodyCall::SetUserData(user_data));
        self.state().user_data = user_data;
    }

    /// Sets its whole mass, in place of what the densities give.
    pub fn set_mass(&mut self, mass: f32) -> Result<()> {
        let mass = positive_amount("mass", mass)?;
        self.override_mass(|given| given.total = Some(mass))
    }

    /// Sets its centre of mass, in its own axes.
    pub fn set_center_of_mass(&mut self, center: impl Into<[f32; DIM]>) -> Result<()> {
        let center = vector("center", center)?;
        self.override_mass(|given| given.center = Some(center))
    }

    /// Sets its inertia about its centre of mass, in its own axes.
    pub fn set_inertia(&mut self, inertia: Inertia) -> Result<()> {
        amount("inertia", inertia_to_array(inertia))?;
        if !is_positive_inertia(inertia) {
            return Err(Error::invalid(
                "inertia",
                "must be symmetric and above zero about every axis",
            ));
        }
        self.override_mass(|given| given.inertia = Some(inertia))
    }

    /// Takes its mass, centre and inertia from its colliders again.
    pub fn reset_mass(&mut self) -> Result<()> {
        self.override_mass(|given| *given = Mass::default())
    }

    pub(super) fn override_mass(&mut self, change: impl FnOnce(&mut Mass)) -> Result<()> {
        let bodies = &self.world.state.bodies;
        let state = &bodies.states[self.index];
        let before = state.mass.as_deref().copied().unwrap_or_default();
        let mut given = before;
        change(&mut given);
        if given == before {
            return Ok(());
        }
        let mass = mass_of(
            state.kind,
            Some(&given),
            state.colliders.iter().map(|&index| &bodies.colliders[index]),
        )?;
        self.note(BodyCall::SetMass(given));
        self.state().mass = Some(Box::new(given));
        self.rouse();
        self.world.settle(self.index, mass);
        Ok(())
    }

    /// Changes what moves it. A body that becomes static stops.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<()> {
        self.note(BodyCall::SetKind(kind));
        let (body, bodies) = (self.index, &self.world.state.bodies);
        let state = &bodies.states[body];
        if state.kind == kind {
            return Ok(());
        }
        let remade = |&index: &u32| {
            let old = &bodies.colliders[index];
            Ok(ColliderState {
                body,
                enabled: old.enabled,
                ..ColliderState::new(old.given.clone(), kind)?
            })
        };
        let colliders = state.colliders.iter().map(remade).collect::<Result<SmallVec<[_; 1]>>>()?;
        let mass = mass_of(kind, state.mass.as_deref(), colliders.iter())?;

        let (id, motion) = (self.view().id(), self.unsteered_motion());
        self.release([true; 2]);
        (self.state().velocity, self.state().spin) = motion;
        if kind == BodyKind::Static {
            self.world.forces.forget(id);
        }
        self.world.disturb(body);
        let bodies = &mut self.world.state.bodies;
        for (&index, collider) in bodies.states[body].colliders.iter().zip(colliders) {
            bodies.colliders[index] = collider;
        }
        bodies.unlist_awake(body);
        (bodies.states[body].kind, bodies.states[body].history) = (kind, Default::default());
        let thrown = || Character { drift: bodies.states[body].velocity, ..Character::default() };
        bodies.set_character(body, (kind == BodyKind::Character).then(thrown));
        bodies.states[body].previous = bodies.central_pose(body);
        if kind == BodyKind::Static {
            bodies.states[body].stop();
        } else if bodies.states[body].is_present() {
            bodies.list_awake(body);
        }
        self.world.state.joints.regroup_later(body);
        self.world.settle(body, mass);
        Ok(())
    }
}
