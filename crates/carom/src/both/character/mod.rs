//! Characters in the step.
//!
//! A character proposes a straight path along what it touches, and is certified like any other
//! body. Where another would get an impulse, it is steered anew. To a dynamic body it is
//! immovable, and it pushes one only by a force, so that it cannot crush it.

mod stance;
mod surroundings;
mod walking;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::body::{Character, Legs, Response};
use super::dim::{NO_SPIN, Vector, widen};
use super::narrow_phase::{Arrival, one_way};
use super::state::State;
use super::{body, constraint, dim, math, query, shape};
pub(crate) use stance::Stance;
use surroundings::MOST_NEAR;
pub(crate) use surroundings::Surroundings;

/// Adds the first half of this step's gravity, and pushes what each character walks into.
pub(crate) fn ready(state: &mut State) {
    for_each_character(state, |state, body| {
        let fall = half_fall(state, body);
        with_character(state, body, |state, character| {
            (character.footing.wall, character.footing.ceiling) = (None, None);
            if !character.stands {
                character.drift += fall;
            }
            state.bodies.states[body].velocity = character.walk + character.drift;
            push_leaned_on(state, body, character);
        });
    });
}

fn push_leaned_on(state: &mut State, body: u32, character: &Character) {
    for &(other, inward) in &character.leaning {
        let (bodies, tuning) = (&state.bodies, &state.tuning);
        let Some(other) = bodies.states.find(other.0) else { continue };
        let (own, pushed) = (&bodies.states[body], &bodies.states[other]);
        let shortfall = (own.velocity - pushed.velocity).dot(inward);
        if !pushed.is_dynamic() || character.walk.dot(inward) <= 0.0 || shortfall <= 0.0 {
            continue;
        }
        let colliders = own.colliders.iter().map(|&index| &bodies.colliders[index]);
        let mass = own.mass.as_deref().copied().unwrap_or_default().of(colliders);
        let strength = character.gait.strength_at(tuning.units_per_meter);
        let most = strength * mass.map_or(0.0, |mass| mass.mass);
        let force = most.min(shortfall / (pushed.inverse_mass * tuning.timestep));
        state.wake(other);
        state.bodies.states[other].force += inward * force;
    }
}

/// Gives each character its first path, now that every other body has one.
pub(crate) fn start(state: &mut State) {
    for_each_character(state, |state, body| {
        let (hop, velocity, _) = steer(state, body, 0.0);
        let path = &mut state.bodies.paths[body as usize];
        (path.center, path.velocity) = (path.center + widen(hop), velocity);
        path.travel = hop.length() + velocity.length() * state.tuning.timestep;
        follow_hop(state, body, hop);
    });
}

/// Settles each character where its last path ends.
pub(crate) fn land(state: &mut State, legs: &mut Legs) {
    let end = state.tuning.timestep;
    for_each_character(state, |state, body| {
        let (fall, mut velocity) = (half_fall(state, body), state.bodies.path(body).velocity);
        let hop = with_stance(state, body, end, |stance, character| {
            stance.find_footing(character, end);
            stance.lean(character);
            if character.stands {
                character.footing.air_time = 0.0;
            } else {
                character.footing.air_time += end;
                (character.drift, velocity) = (character.drift + fall, velocity + fall);
            }
            stance.offset
        });
        state.bodies.states[body].velocity = velocity;
        if hop != Vector::ZERO {
            legs.turn(&mut state.bodies, body, end, (Vector::ZERO, NO_SPIN), end);
            state.bodies.paths[body as usize].center += widen(hop);
            follow_hop(state, body, hop);
        }
    });
}

/// How a character goes on from the time `now`: a hop, a velocity, and whether it is squeezed.
pub(crate) fn steer(state: &mut State, body: u32, now: f32) -> (Vector, Vector, bool) {
    let timestep = state.tuning.timestep;
    with_stance(state, body, now, |stance, character| {
        stance.find_footing(character, timestep);
        let heading = stance.head(character);
        (stance.offset, heading.velocity, heading.is_squeezed)
    })
}

/// Keeps the boxes of a character true after a hop, for the characters that are steered next.
pub(crate) fn follow_hop(state: &mut State, body: u32, hop: Vector) {
    if hop != Vector::ZERO {
        for &collider in &state.bodies.states[body].colliders {
            state.broad.keep_up(&state.bodies, collider, &state.tuning);
        }
    }
}

fn half_fall(state: &State, body: u32) -> Vector {
    state.gravity * (0.5 * state.tuning.timestep * state.bodies.states[body].gravity_scale)
}

fn for_each_character(state: &mut State, mut visit: impl FnMut(&mut State, u32)) {
    for place in 0..state.bodies.characters.len() {
        let body = state.bodies.characters[place];
        if state.bodies.states[body].is_awake() {
            visit(state, body);
        }
    }
}

/// Takes a character's own state out of its body while `work` runs.
fn with_character<T: Default>(
    state: &mut State,
    body: u32,
    work: impl FnOnce(&mut State, &mut Character) -> T,
) -> T {
    let Some(mut character) = state.bodies.states[body].character.take() else {
        return T::default();
    };
    let result = work(state, &mut character);
    state.bodies.states[body].character = Some(character);
    result
}

fn with_stance<T: Default>(
    state: &mut State,
    body: u32,
    now: f32,
    work: impl FnOnce(&mut Stance<'_>, &mut Character) -> T,
) -> T {
    with_character(state, body, |state, character| {
        let bodies = &state.bodies;
        let own = bodies.states[body].colliders.iter().copied();
        let solid: SmallVec<[u32; 4]> =
            own.filter(|&index| !bodies.colliders[index].given.sensor).collect();
        let base = bodies.path(body).center;
        let placed = |&index: &u32| {
            let collider = &bodies.colliders[index];
            (&collider.shape, bodies.path(body).motion_of(collider, now).frame.shifted(-base))
        };
        let blocks = |own: usize, other| bodies.response([solid[own], other]) == Response::Collide;
        let shapes: SmallVec<[_; 4]> = solid.iter().map(placed).collect();
        let around = Surroundings { state, now, base, shapes: &shapes, blocks: &blocks };
        let mut stance = Stance::new(&around, &character.gait);
        let result = work(&mut stance, character);
        // What is met within the skin raises no impact, and is a meeting all the same.
        let velocity = bodies.path(body).velocity;
        let arrivals = stance.nears.iter().map(|near| Arrival {
            colliders: [near.collider, solid[near.own.0]],
            pieces: [near.piece, near.own.1],
            time: now,
            point: base + widen(near.point),
            normal: near.normal,
            closing_speed: (near.velocity - velocity).dot(near.normal),
            impulse: 0.0,
            parts_at_once: false,
        });
        let arrivals: ArrayVec<_, MOST_NEAR> =
            arrivals.filter(|arrival| arrival.closing_speed > state.tuning.rest_speed).collect();
        drop(stance);
        drop(shapes);
        for arrival in arrivals {
            state.contacts.begin(arrival, &state.bodies, &mut state.events, &state.tuning);
        }
        result
    })
}
