//! Characters in the step.
//!
//! A character proposes a straight path along what it touches, and is certified like any other
//! body. What cannot move steers it. What is *loose*, which is a dynamic body or a movable
//! character, trades momentum with it: for that it is [lent](loan) to the solver, or to an impact,
//! as a body that cannot turn. One that has joints is lent for the whole step, as part of their
//! mechanism.

mod burden;
mod control;
mod crowd;
mod figure;
mod foothold;
mod gaps;
mod line;
mod loan;
mod rows;
mod stance;
mod surroundings;
mod tangle;
mod walking;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::body::{Bodies, Character, Legs, Response};
use super::dim::{NO_SPIN, Vector, integrate_rotation, narrow, rotate, widen};
use super::narrow_phase::{Arrival, one_way};
use super::state::State;
use super::{body, constraint, dim, math, narrow_phase, query, shape};
use crate::base::tuning::{JAMMED_JOSTLES, TOSS, UPRIGHT_SWING};
pub(crate) use loan::Loan;
pub(crate) use stance::{Stance, is_flimsy, is_ground};
use surroundings::MOST_NEAR;
pub(crate) use surroundings::Surroundings;

/// The stages of the characters, and the memory that they reuse.
#[derive(Clone, Debug, Default)]
pub(crate) struct Characters {
    /// The awake ones, each with how many others it stands on top of, the lowest first.
    order: Vec<(u32, u32)>,
    burdens: burden::Burdens,
    lending: rows::Lending,
    tangle: tangle::Tangle,
}

impl Characters {
    /// Works out the velocity that each character wants in this step.
    pub(crate) fn ready(&mut self, state: &mut State) {
        let bodies = &state.bodies;
        let awake = bodies.characters.iter().filter(|&&body| bodies.states[body].is_awake());
        self.order.clear();
        self.order.extend(awake.map(|&body| (storey(bodies, body), body)));
        self.order.sort_unstable();
        self.tangle.spread(state, &self.order);
        state.mechanisms.regroup(&state.bodies, &mut state.joints);
        let riders = self.order.iter().rev().take_while(|own| own.0 > 0).map(|own| own.1);
        burden::weigh(&mut self.burdens, riders.clone(), &state.bodies, state.gravity);
        for &(_, body) in &self.order {
            find_first_footing(state, body);
            let burden = self.burdens.get(&body);
            with_character(state, body, |state, own| control::ready(state, body, own, burden));
        }
        riders.for_each(|rider| note_headroom(state, rider));
    }

    /// Lends the solver the characters that touch loose bodies, until [`Self::take_back`].
    pub(crate) fn lend(&mut self, state: &mut State) {
        if !self.order.is_empty() {
            self.lending.lend(state, &self.order);
            tangle::seclude(state, true);
        }
    }

    /// Gives each character its first path, now that every other body has one. `again`, only those
    /// that the solver has just given a new one.
    pub(crate) fn start(&mut self, state: &mut State, again: Option<&dyn Fn(u32) -> bool>) {
        let is_due = |bodies: &Bodies, body: u32| {
            let own = &bodies.states[body];
            again.is_none_or(|is_fresh| own.is_dynamic() && is_fresh(own.slot))
        };
        self.lending.collect(state, &is_due);
        for &(_, body) in &self.order {
            let own = &state.bodies.states[body];
            let is_jointed = own.character.as_ref().is_some_and(|own| own.is_jointed);
            if own.is_awake() && !is_jointed && is_due(&state.bodies, body) {
                let (hop, velocity, _) = steer(state, body, 0.0, false);
                let began = state.bodies.states[body].previous.position;
                let path = &mut state.bodies.paths[body as usize];
                (path.center, path.velocity) = (path.center + widen(hop), velocity);
                path.travel = narrow(path.center - began).length()
                    + velocity.length() * state.tuning.timestep;
                follow_hop(state, body, hop);
            }
        }
    }

    pub(crate) fn take_back(&mut self, state: &mut State) {
        self.lending.take_back(&mut state.bodies);
        tangle::seclude(state, false);
    }

    /// Settles each character where its last path ends.
    pub(crate) fn land(&mut self, state: &mut State, legs: &mut Legs) {
        self.lending.take_back_jointed(state);
        tangle::seclude(state, true);
        for &(_, body) in &self.order {
            if state.bodies.states[body].is_awake() {
                turn_upright(state, legs, body);
                land(state, legs, body);
            }
        }
        tangle::seclude(state, false);
    }
}

/// A character that is put down on the ground stands from its first step on.
fn find_first_footing(state: &mut State, body: u32) {
    let own = &mut state.bodies.states[body];
    let character = own.character.as_deref_mut().filter(|it| it.up.is_none());
    let Some(character) = character.filter(|_| !own.history.is_tangled) else { return };
    character.up =
        Some(character.gait.up_under(character.ambient.gravity.unwrap_or(state.gravity)));
    with_stance(state, body, 0.0, |stance, character| {
        stance.find_first_footing(character);
        character.up = None;
    });
}

fn land(state: &mut State, legs: &mut Legs, body: u32) {
    let (end, travelled) = (state.tuning.timestep, state.bodies.path(body).velocity);
    let (hop, velocity) = with_stance(state, body, end, |stance, character| {
        stance.follow_carrier(character);
        stance.top_out(character, travelled);
        stance.find_footing(character, end);
        stance.lean(character);
        let velocity = travelled - character.lead + control::finish(character, end);
        if character.is_jointed {
            // It is not steered within a step, so it takes its stairs between two.
            stance.head(character);
        }
        stance.note_hop(character);
        (stance.offset, velocity)
    });
    state.bodies.states[body].velocity = velocity;
    if hop != Vector::ZERO {
        legs.turn(&mut state.bodies, body, end, (travelled, NO_SPIN), end);
        state.bodies.paths[body as usize].center += widen(hop);
        follow_hop(state, body, hop);
    }
}

/// Turns a character a little toward the up of a field, if it has the room.
fn turn_upright(state: &mut State, legs: &mut Legs, body: u32) {
    let (own, path) = (&mut state.bodies.states[body], state.bodies.paths[body as usize]);
    let most = UPRIGHT_SWING * own.inner_radius / own.outer_radius;
    let Some(character) = own.character.as_deref_mut() else { return };
    character.is_turned |= character.ambient.gravity.is_some();
    if !(character.is_turned && character.gait.upright && character.gait.up.is_none()) {
        return;
    }
    let head = rotate(path.rotation, (-state.gravity).normalize_or(Vector::Y));
    let Some(turn) = control::turn_toward(head, character.up(), most) else {
        character.is_turned = character.ambient.gravity.is_some();
        return;
    };
    let end = state.tuning.timestep;
    legs.turn(&mut state.bodies, body, end, (path.velocity, NO_SPIN), end);
    state.bodies.paths[body as usize].rotation = integrate_rotation(path.rotation, turn);
    if !with_stance(state, body, end, |stance, _| stance.fits()) {
        state.bodies.paths[body as usize].rotation = path.rotation;
    }
    follow(state, body);
}

/// How a character goes on from the time `now`: a hop, a velocity, and whether it is squeezed. One
/// that `treads` walks over the pebbles that it touches.
pub(crate) fn steer(
    state: &mut State,
    body: u32,
    now: f32,
    treads: bool,
) -> (Vector, Vector, bool) {
    let timestep = state.tuning.timestep;
    with_stance(state, body, now, |stance, character| {
        stance.treads = treads;
        stance.follow_carrier(character);
        stance.find_footing(character, timestep);
        let heading = stance.head(character);
        stance.note_hop(character);
        (stance.offset, heading.velocity, heading.is_squeezed)
    })
}

/// Keeps the boxes of a character true after a hop, for the characters that are steered next.
pub(crate) fn follow_hop(state: &mut State, body: u32, hop: Vector) {
    if hop != Vector::ZERO {
        follow(state, body);
    }
}

fn follow(state: &mut State, body: u32) {
    for &collider in &state.bodies.states[body].colliders {
        state.broad.keep_up(&state.bodies, collider, &state.tuning);
    }
}

/// The character that one stands on.
pub(crate) fn carrier(bodies: &Bodies, body: u32) -> Option<u32> {
    let ground = bodies.states[body].character.as_ref()?.ground()?;
    bodies.states.find(ground.0).filter(|&ground| bodies.states[ground].character.is_some())
}

fn storey(bodies: &Bodies, body: u32) -> u32 {
    let below = std::iter::successors(carrier(bodies, body), |&body| carrier(bodies, body));
    below.take_while(|&lower| lower != body).take(bodies.characters.len()).count() as u32
}

/// A rider hops with its carrier, which can therefore climb no step that the rider has no room for.
fn note_headroom(state: &mut State, rider: u32) {
    let Some(carrier) = carrier(&state.bodies, rider) else { return };
    let room = with_stance(state, rider, 0.0, |stance, _| stance.headroom());
    if let Some(own) = &mut state.bodies.states[carrier].character {
        own.headroom = Some(own.headroom.map_or(room, |known| known.min(room)));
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
    let mass = state.bodies.mass_of(body);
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
        let is_jammed = character.jostles >= JAMMED_JOSTLES;
        let ridden = (character.headroom.is_some() && !is_jammed).then(|| bodies.states.id(body));
        let rides = |other: u32| {
            let other = bodies.states[bodies.colliders[other].body].character.as_ref();
            other.and_then(|own| own.ground()).map(|ground| ground.0) == ridden
        };
        let blocks = |own: usize, other| {
            !bodies.are_tangled([solid[own], other])
                && bodies.response([solid[own], other]) == Response::Collide
                && !(ridden.is_some() && rides(other))
        };
        let shapes: SmallVec<[_; 4]> = solid.iter().map(placed).collect();
        let around = Surroundings {
            state,
            now,
            base,
            is_secluded: character.manners.is_secluded,
            shapes: &shapes,
            blocks: &blocks,
        };
        let mut stance = Stance::new(&around, &character.gait, character.up());
        stance.gives_way = !character.gait.immovable && !is_jammed;
        stance.step_height = stance.step_height.min(character.headroom.unwrap_or(f32::MAX));
        stance.own = &solid;
        let (rise, fall) = (character.own_rise(), character.weight * state.tuning.timestep);
        if !character.gait.immovable {
            stance.most_rise = rise.max(0.0);
            (stance.mass, stance.carry) = (mass, character.carry);
            // Once a step, however often it is steered.
            stance.grip = if now == 0.0 { fall } else { 0.0 };
        }
        stance.least_rise = rise.min(0.0) - TOSS * fall;
        let result = work(&mut stance, character);
        // What is met within the skin raises no impact, and is a meeting all the same.
        let velocity = bodies.path(body).velocity;
        let arrivals = stance.obstacles().map(|near| Arrival {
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
            let other = state.bodies.colliders[arrival.colliders[0]].body;
            if state.bodies.states[other].is_dynamic() {
                state.wake(other);
            }
            state.contacts.begin(arrival, &state.bodies, &mut state.events, &state.tuning);
        }
        result
    })
}
