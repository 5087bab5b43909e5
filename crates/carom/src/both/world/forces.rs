//! Forces and impulses. A force lasts for a frame, which may be a part of a step or several.

use super::BodyMut;
use super::body::checked_spin;
use super::body_mut::vector;
use super::calls::BodyCall;
use super::dim::{DIM, IntoSpin, NO_SPIN, Spin, Vector, cross, narrow, spin_to_array};
use super::loads::Load;
use super::math::checked_position;
use crate::base::error::{Error, Result, amount, finite};

fn large_vector(argument: &'static str, value: impl Into<[f32; DIM]>) -> Result<Vector> {
    amount(argument, value.into()).map(Vector::from_array)
}

fn large_spin(argument: &'static str, value: Spin) -> Result<Spin> {
    amount(argument, spin_to_array(value)).map(|_| value)
}

impl BodyMut<'_> {
    /// Pushes its centre of mass throughout the next frame of [`advance`](super::World::advance),
    /// or the next [`step`](super::World::step). A steady force is added again before each.
    pub fn add_force(&mut self, force: impl Into<[f32; DIM]>) -> Result<()> {
        self.push("force", Load { force: large_vector("force", force)?, torque: NO_SPIN })
    }

    /// Pushes at a point in the world, for as long as [`add_force`](Self::add_force) does.
    pub fn add_force_at(
        &mut self,
        force: impl Into<[f32; DIM]>,
        point: impl Into<[f32; DIM]>,
    ) -> Result<()> {
        self.push_at(large_vector("force", force)?, self.arm(point)?)
    }

    /// The same at a point in `f64`, whatever the [world's origin](super::World::set_origin).
    pub fn add_force_at_absolute(
        &mut self,
        force: impl Into<[f32; DIM]>,
        point: impl Into<[f64; DIM]>,
    ) -> Result<()> {
        self.push_at(large_vector("force", force)?, self.absolute_arm(point)?)
    }

    /// Turns it, for as long as [`add_force`](Self::add_force) pushes.
    pub fn add_torque(&mut self, torque: impl IntoSpin) -> Result<()> {
        let torque = large_spin("torque", torque.into_spin())?;
        self.push("torque", Load { force: Vector::ZERO, torque })
    }

    /// Changes its momentum at once.
    pub fn apply_impulse(&mut self, impulse: impl Into<[f32; DIM]>) -> Result<()> {
        self.kick(large_vector("impulse", impulse)?, NO_SPIN)
    }

    /// Changes its momentum at once, by a blow at a point in the world.
    pub fn apply_impulse_at(
        &mut self,
        impulse: impl Into<[f32; DIM]>,
        point: impl Into<[f32; DIM]>,
    ) -> Result<()> {
        self.kick_at(large_vector("impulse", impulse)?, self.arm(point)?)
    }

    /// The same at a point in `f64`, whatever the [world's origin](super::World::set_origin).
    pub fn apply_impulse_at_absolute(
        &mut self,
        impulse: impl Into<[f32; DIM]>,
        point: impl Into<[f64; DIM]>,
    ) -> Result<()> {
        self.kick_at(large_vector("impulse", impulse)?, self.absolute_arm(point)?)
    }

    /// Changes its angular momentum at once.
    pub fn apply_angular_impulse(&mut self, impulse: impl IntoSpin) -> Result<()> {
        self.kick(Vector::ZERO, large_spin("impulse", impulse.into_spin())?)
    }

    fn arm(&self, point: impl Into<[f32; DIM]>) -> Result<Vector> {
        Ok(self.view().arm_to(vector("point", point)?))
    }

    fn absolute_arm(&self, point: impl Into<[f64; DIM]>) -> Result<Vector> {
        Ok(narrow(checked_position("point", point)? - self.view().absolute_center()))
    }

    fn push_at(&mut self, force: Vector, arm: Vector) -> Result<()> {
        self.push("force", Load { force, torque: large_spin("force", cross(arm, force))? })
    }

    fn kick_at(&mut self, impulse: Vector, arm: Vector) -> Result<()> {
        self.kick(impulse, large_spin("impulse", cross(arm, impulse))?)
    }

    /// What a load does to the velocity and the spin: in a second, or at once if it is an impulse.
    fn response(&self, load: Load) -> (Vector, Spin) {
        let bodies = &self.world.state.bodies;
        let turn = bodies.world_inverse_inertia(self.index) * load.torque;
        let own = &bodies.states[self.index];
        let is_character = own.character.is_some();
        let inverse_mass =
            if is_character { bodies.mass_of(self.index).recip() } else { own.inverse_mass };
        (load.force * inverse_mass, turn)
    }

    pub(super) fn push(&mut self, argument: &'static str, load: Load) -> Result<()> {
        // The size of a force depends on the units of mass, so a large one is judged by its effect.
        if finite(argument, load.force.to_array()).and(checked_spin(argument, load.torque)).is_err()
        {
            let (linear, angular) = self.response(load);
            vector(argument, linear).and(checked_spin(argument, angular)).map_err(too_strong)?;
        }
        if load != Load::default() {
            self.note(BodyCall::Push(load));
            self.rouse();
            if self.state().is_awake() {
                let body = self.view().id();
                self.world.forces.add(body, load);
            }
        }
        Ok(())
    }

    pub(super) fn kick(&mut self, impulse: Vector, angular: Spin) -> Result<()> {
        if let Some((velocity, spin)) = self.kicked(impulse, angular)? {
            self.note(BodyCall::Kick(impulse, angular));
            self.end_steering();
            self.throw_to(velocity);
            self.stir(|state| (state.velocity, state.spin) = (velocity, spin));
        }
        Ok(())
    }

    /// The velocity and the spin that a blow would leave it with, unless it does nothing.
    pub(super) fn kicked(&self, impulse: Vector, angular: Spin) -> Result<Option<(Vector, Spin)>> {
        let (gain, turn) = self.response(Load { force: impulse, torque: angular });
        if gain == Vector::ZERO && turn == NO_SPIN {
            return Ok(None);
        }
        let (velocity, spin) = self.unsteered_motion();
        let velocity = vector("impulse", velocity + gain).map_err(too_strong)?;
        Ok(Some((velocity, checked_spin("impulse", spin + turn).map_err(too_strong)?)))
    }
}

/// Rewords the refusal of an effect as that of its cause.
fn too_strong(error: Error) -> Error {
    match error {
        Error::Invalid { argument, problem } => Error::invalid(
            argument,
            format_args!("is too strong for the body's mass: its effect {problem}"),
        ),
        other => other,
    }
}
