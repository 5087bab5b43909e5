//! What a character's feet do to a dynamic ground.
//!
//! It takes up its walk, and its ground's velocity, without asking the solver. The momentum that
//! this gives it is a *debt*, which the ground is charged as the next step begins. Where friction
//! holds that ground all the way down to the fixed world, the world takes it, so a crate is as firm
//! a footing as the floor.

use arrayvec::ArrayVec;

use super::State;
use super::body::{Bodies, Character, horizontal};
use super::dim::{NO_SPIN, Spin, Vector, cross, narrow, spin_cross, spin_dot};
use super::narrow_phase::{Contact, Manifold};
use crate::base::each::Each;
use crate::base::tuning::{CREEP, FIRM_FRICTION, MOST_PILED, SLIPPING};

/// The bodies that a character pushes off from: its ground, and those that hold that by friction.
struct Foothold {
    pile: ArrayVec<u32, MOST_PILED>,
    mass: f32,
    /// From the centre of the first to the feet.
    arm: Vector,
}

/// The dynamic body under a character's feet, if it feels them.
fn loose_ground(bodies: &Bodies, character: &Character) -> Option<u32> {
    let ground = character.footing.ground.filter(|_| !character.gait.immovable)?;
    bodies.states.find(ground.part.body.0).filter(|&own| bodies.states[own].is_dynamic())
}

/// Charges the ground for a steady push, which is `effort` of the character's velocity in a step. It
/// is a force, like the push itself, so the two cancel where it pushes the side of its own cart.
pub(super) fn brace(state: &mut State, body: u32, character: &mut Character, effort: Vector) {
    let bodies = &state.bodies;
    let Some(ground) = loose_ground(bodies, character).filter(|_| effort != Vector::ZERO) else {
        return;
    };
    let is_pushed = character.leaning.iter().any(|own| own.0.0 == bodies.states.id(ground));
    let mass = bodies.mass_of(body);
    // More would throw a light ground faster than the character can follow.
    let borne = if is_pushed { mass } else { mass.min(bodies.mass_of(ground)) };
    character.debt -= effort * (borne / mass);
    state.wake(ground);
    state.bodies.states[ground].force -= effort * (borne / state.tuning.timestep);
}

/// Charges the ground with a character's debt, or with its jump.
pub(super) fn push_off(state: &mut State, body: u32, character: &mut Character) {
    let (up, debt) = (character.up(), std::mem::take(&mut character.debt));
    let Some(ground) = loose_ground(&state.bodies, character) else { return };
    let leap = up * character.throw().dot(up).max(0.0) * f32::from(character.is_jumping);
    let (way, speed) = if character.stands { debt } else { leap }.normalize_and_length();
    // What has just been put down has yet to find what holds it.
    let colliders = state.bodies.states[ground].colliders.iter();
    let is_new = colliders
        .map(|&own| &state.bodies.colliders[own])
        .any(|own| own.edited && !own.given.sensor);
    if is_new || speed <= CREEP * state.tuning.rest_speed {
        character.debt = debt;
        return;
    }
    let Some(mut foothold) = Foothold::under(state, body, character, ground) else { return };
    let mass = state.bodies.mass_of(body);
    if !character.stands {
        // A jump keeps its height, so a light ground only parts from it as fast again.
        let impulse = speed * mass.min(foothold.inverse_mass(&state.bodies, way).recip());
        foothold.kick(state, -way * impulse);
        return;
    }
    // Level with the centre, or each stride would rock it.
    foothold.arm = horizontal(foothold.arm, up);
    // The character goes back with its ground, which pays the rest.
    let impulse = speed / (mass.recip() + foothold.inverse_mass(&state.bodies, way));
    let recoil = horizontal(foothold.kick(state, -way * impulse), up);
    (character.carry, character.drift) = (character.carry + recoil, character.drift + recoil);
    character.debt = debt + recoil - way * (impulse / mass);
}

impl Foothold {
    /// `None` if the fixed world holds it.
    fn under(state: &State, body: u32, character: &Character, ground: u32) -> Option<Self> {
        let (bodies, up) = (&state.bodies, character.up());
        let mut pile = ArrayVec::from_iter([ground]);
        while let Some(next) = holder(state, pile[pile.len() - 1], up) {
            if pile.contains(&next) {
                break;
            }
            (bodies.states[next].is_dynamic() && pile.try_push(next).is_ok()).then_some(())?;
        }
        let touch = narrow(character.footing.ground?.absolute_point - bodies.path(ground).center);
        let arm = horizontal(bodies.apart([ground, body]), up) + up * touch.dot(up);
        // In water a body is heavier for the length of the solve, which a blow is no part of.
        let mass = pile.iter().map(|&own| bodies.own_mass(own)).sum();
        Some(Self { pile, mass, arm })
    }

    /// The spin that an impulse at the feet gives. A pile moves as one, and does not turn.
    fn turn(&self, bodies: &Bodies, impulse: Vector) -> Spin {
        let &[only] = &self.pile[..] else { return NO_SPIN };
        bodies.world_inverse_inertia(only) * cross(self.arm, impulse)
    }

    /// The inverse of its effective mass at the feet, along a unit `way`.
    fn inverse_mass(&self, bodies: &Bodies, way: Vector) -> f32 {
        self.mass.recip() + spin_dot(self.turn(bodies, way), cross(self.arm, way))
    }

    /// Returns the velocity that this adds at the feet.
    fn kick(&self, state: &mut State, impulse: Vector) -> Vector {
        let (velocity, spin) = (impulse / self.mass, self.turn(&state.bodies, impulse));
        for &body in &self.pile {
            state.wake(body);
            let own = &mut state.bodies.states[body];
            (own.velocity, own.spin) = (own.velocity + velocity, own.spin + spin);
        }
        velocity + spin_cross(spin, self.arm)
    }
}

/// What a body lies on with enough friction to hold it, and does not slide over.
fn holder(state: &State, body: u32, up: Vector) -> Option<u32> {
    let states = &state.bodies.states;
    let holds = |contact: &Contact, own: &Manifold| {
        let [a, b] = contact.bodies.each(|body| &states[body]);
        let bears = own.normal.dot(up) * if contact.bodies[1] == body { 1.0 } else { -1.0 };
        let slip = |arm: Vector| b.velocity_at(arm) - a.velocity_at(own.apart + arm);
        let sticks = own.points.iter().any(|point| {
            horizontal(slip(point.arm) - own.surface.velocity, own.normal).length()
                <= SLIPPING * state.tuning.rest_speed
        });
        own.is_solid() && own.surface.friction * bears >= FIRM_FRICTION && sticks
    };
    let firm = state.contacts_of(body).filter(|it| it.manifolds.iter().any(|own| holds(it, own)));
    let others = firm.map(|own| own.bodies[usize::from(own.bodies[0] == body)]);
    others.min_by_key(|&other| (states[other].is_dynamic(), other))
}
