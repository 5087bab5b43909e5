//! Gravity by place or by body, water, and floors seen from above.
//!
//! As a step begins, each awake body is told what they add to its acceleration and its torque. The
//! solver, the joints and the characters need to know no more of them.

pub(crate) mod cells;
mod gravity;
mod sources;
mod water;

use super::body::{Ambient, ColliderState};
use super::dim::{Inertia, Spin, Vector, narrow, rotate, widen};
use super::state::State;
use super::{body, dim, math, query, shape, state};
pub(crate) use gravity::{gravity_at, gravity_on};
use sources::{holding, sources_near};
use water::{Buoyancy, Floater};

/// What water has changed of a body for the length of the solve.
#[derive(Clone, Copy, Debug)]
struct Borrowed {
    body: u32,
    torque: Spin,
    inverse_mass: f32,
    inverse_inertia: Inertia,
}

/// The stage, and the memory that it reuses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ambience {
    buoyancy: Buoyancy,
    borrowed: Vec<Borrowed>,
    stirred: Vec<u32>,
}

impl Ambience {
    /// Has the fields act on the awake bodies in the step that begins.
    pub(crate) fn apply(&mut self, state: &mut State) {
        let (fields, colliders) = (&mut state.bodies.fields, &state.bodies.colliders);
        fields.colliders.retain(|&own| colliders[own].field().is_some());
        let has_any = !(fields.colliders.is_empty() && fields.own_gravity.is_empty());
        if !(std::mem::replace(&mut fields.had_any, has_any) || has_any) {
            return;
        }
        self.wake_in_moving_fields(state);
        for slot in 0..state.bodies.awake.len() {
            let body = state.bodies.awake[slot];
            if state.bodies.states[body].kind.is_pushed() {
                self.act_on(state, body);
            }
        }
        self.buoyancy.forget_unused();
    }

    /// Gives the bodies in water their own mass and torque again, once their paths are proposed.
    pub(crate) fn restore(&mut self, state: &mut State) {
        for Borrowed { body, torque, inverse_mass, inverse_inertia } in self.borrowed.drain(..) {
            let own = &mut state.bodies.states[body];
            (own.torque, own.inverse_mass, own.inverse_inertia) =
                (torque, inverse_mass, inverse_inertia);
        }
    }

    fn wake_in_moving_fields(&mut self, state: &mut State) {
        let bodies = &state.bodies;
        let owners = bodies.fields.colliders.iter().map(|&own| bodies.colliders[own].body);
        self.stirred.extend(owners.filter(|&body| bodies.states[body].moves()));
        self.stirred.drain(..).for_each(|body| state.wake_neighbours(body));
    }

    fn act_on(&mut self, state: &mut State, body: u32) {
        let (own, path, timestep) =
            (&state.bodies.states[body], state.bodies.path(body), state.tuning.timestep);
        let reach = own.outer_radius + own.velocity.length() * timestep;
        let sources = sources_near(state, path.center, reach, Some(body));
        // A body flies on a parabola, so with the gravity at its middle the step is a leapfrog:
        // drift, kick, drift. That is symplectic, and an orbit keeps its energy.
        let middle = path.center + widen(own.velocity * (0.5 * timestep));
        let local = gravity::among(state, &sources, (middle, 0.5 * timestep), Some(body));
        let gravity = gravity::across(state, &sources, body).or(local).unwrap_or(state.gravity);
        let floater = Floater { state, body, gravity };
        let wet = self.buoyancy.effect_on(floater, &sources).unwrap_or_default();
        let floor = own.character.as_ref().and_then(|_| floor_under(state, &sources, body));

        let own = &mut state.bodies.states[body];
        own.history.pull = (gravity - state.gravity) * own.gravity_scale + wet.acceleration;
        own.history.immersion = wet.immersion;
        if let Some(character) = &mut own.character {
            let resistance = if wet.immersion > 0.0 { 1.0 - wet.mobility[0] } else { 0.0 };
            character.ambient = Ambient { gravity: local, current: wet.current, resistance, floor };
        } else if wet.immersion > 0.0 {
            let (torque, inverse_mass, inverse_inertia) =
                (own.torque, own.inverse_mass, own.inverse_inertia);
            self.borrowed.push(Borrowed { body, torque, inverse_mass, inverse_inertia });
            own.torque += wet.torque;
            own.inverse_mass *= wet.mobility[0];
            own.inverse_inertia *= wet.mobility[1];
        }
    }
}

/// The velocity of the topmost floor under a body, along the chord if it turns, and their friction.
fn floor_under(state: &State, sources: &[u32], body: u32) -> Option<(Vector, f32)> {
    let point = state.bodies.path(body).center;
    let floors = holding(state, sources, (point, 0.0), |field| field.carries.then_some(()));
    let order = |own: &ColliderState| {
        let body = &state.bodies.states[own.body];
        (body.z_order, body.serial)
    };
    let floor = floors.map(|own| own.0).reduce(|a, b| if order(b) > order(a) { b } else { a })?;
    let (own, path) = (&state.bodies.states[floor.body], state.bodies.path(floor.body));
    let (arm, timestep) = (narrow(point - path.center), state.tuning.timestep);
    let turn = dim::integrate_rotation(dim::Rotation::IDENTITY, own.spin * timestep);
    let belt = rotate(path.offset_of(floor).rotation, floor.given.material.0.surface_velocity);
    let feet = &state.bodies.colliders[*state.bodies.states[body].colliders.first()?];
    let friction = feet.given.material.friction_with(&floor.given.material);
    Some((own.velocity + (rotate(turn, arm) - arm) / timestep + belt, friction))
}
