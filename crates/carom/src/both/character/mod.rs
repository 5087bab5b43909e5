//! Characters in the step.
//!
//! A character proposes a straight path along what it touches, and is certified like any other
//! body. Where another would get an impulse, it is steered anew. To a dynamic body it is
//! immovable, and it pushes one only by a force, so that it cannot crush it.

mod confine;
mod stance;
mod surroundings;
mod walking;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::body::{Character, Response};
use super::ccd::Legs;
use super::dim::{NO_SPIN, Vector};
use super::narrow_phase::{contact, contacts::Arrival};
use super::step::State;
#[cfg(test)]
use super::testing;
use super::{body, dim, index, query, shape};
pub(crate) use stance::Stance;
use surroundings::MOST_NEAR;
pub(crate) use surroundings::Surroundings;

impl State {
    /// Adds the first half of this step's gravity, and pushes what each character walks into.
    pub(crate) fn ready_characters(&mut self) {
        self.for_each_character(|state, body| {
            let fall = state.half_fall(body);
            state.with_character(body, |state, character| {
                (character.footing.wall, character.footing.ceiling) = (None, None);
                if !character.stands {
                    character.drift += fall;
                }
                state.bodies.states[body].velocity = character.walk + character.drift;
                state.push_leaned_on(body, character);
            });
        });
    }

    fn push_leaned_on(&mut self, body: u32, character: &Character) {
        for &(other, inward) in &character.leaning {
            let (bodies, tuning) = (&self.bodies, &self.tuning);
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
            self.wake(other);
            self.bodies.states[other].force += inward * force;
        }
    }

    /// Gives each character its first path, now that every other body has one.
    pub(crate) fn start_characters(&mut self) {
        self.for_each_character(|state, body| {
            let (hop, velocity, _) = state.steer(body, 0.0);
            let path = &mut state.bodies.paths[body as usize];
            (path.center, path.velocity) = (path.center + hop, velocity);
            path.travel = hop.length() + velocity.length() * state.tuning.timestep;
            state.follow_hop(body, hop);
        });
    }

    /// Settles each character where its last path ends.
    pub(crate) fn land_characters(&mut self, legs: &mut Legs) {
        let end = self.tuning.timestep;
        self.for_each_character(|state, body| {
            let (fall, mut velocity) = (state.half_fall(body), state.bodies.path(body).velocity);
            let hop = state.with_stance(body, end, |stance, character| {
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
                state.bodies.paths[body as usize].center += hop;
                state.follow_hop(body, hop);
            }
        });
    }

    /// How a character goes on from the time `now`: a hop, a velocity, and whether it is squeezed.
    pub(crate) fn steer(&mut self, body: u32, now: f32) -> (Vector, Vector, bool) {
        let timestep = self.tuning.timestep;
        self.with_stance(body, now, |stance, character| {
            stance.find_footing(character, timestep);
            let heading = stance.head(character);
            (stance.offset, heading.velocity, heading.is_squeezed)
        })
    }

    /// Keeps the boxes of a character true after a hop, for the characters that are steered next.
    pub(crate) fn follow_hop(&mut self, body: u32, hop: Vector) {
        if hop != Vector::ZERO {
            for &collider in &self.bodies.states[body].colliders {
                self.broad.keep_up(&self.bodies, collider, &self.tuning);
            }
        }
    }

    fn half_fall(&self, body: u32) -> Vector {
        self.gravity * (0.5 * self.tuning.timestep * self.bodies.states[body].gravity_scale)
    }

    fn for_each_character(&mut self, mut visit: impl FnMut(&mut Self, u32)) {
        for place in 0..self.bodies.characters.len() {
            let body = self.bodies.characters[place];
            if self.bodies.states[body].is_awake() {
                visit(self, body);
            }
        }
    }

    /// Takes a character's own state out of its body while `work` runs.
    fn with_character<T: Default>(
        &mut self,
        body: u32,
        work: impl FnOnce(&mut Self, &mut Character) -> T,
    ) -> T {
        let Some(mut character) = self.bodies.states[body].character.take() else {
            return T::default();
        };
        let result = work(self, &mut character);
        self.bodies.states[body].character = Some(character);
        result
    }

    fn with_stance<T: Default>(
        &mut self,
        body: u32,
        now: f32,
        work: impl FnOnce(&mut Stance<'_>, &mut Character) -> T,
    ) -> T {
        self.with_character(body, |state, character| {
            let bodies = &state.bodies;
            let own = bodies.states[body].colliders.iter().copied();
            let solid: SmallVec<[u32; 4]> =
                own.filter(|&index| !bodies.colliders[index].given.sensor).collect();
            let placed = |&index: &u32| {
                let collider = &bodies.colliders[index];
                (&collider.shape, bodies.path(body).motion_of(collider, now).frame)
            };
            let blocks =
                |own: usize, other| bodies.response([solid[own], other]) == Response::Collide;
            let shapes: SmallVec<[_; 4]> = solid.iter().map(placed).collect();
            let around = Surroundings { state, now, shapes: &shapes, blocks: &blocks };
            let mut stance = Stance::new(&around, &character.gait);
            let result = work(&mut stance, character);
            // What is met within the skin raises no impact, and is a meeting all the same.
            let velocity = bodies.path(body).velocity;
            let arrivals = stance.nears.iter().map(|near| Arrival {
                colliders: [near.collider, solid[near.own.0]],
                pieces: [near.piece, near.own.1],
                time: now,
                point: near.point,
                normal: near.normal,
                closing_speed: (near.velocity - velocity).dot(near.normal),
            });
            let arrivals: ArrayVec<_, MOST_NEAR> = arrivals
                .filter(|arrival| arrival.closing_speed > state.tuning.rest_speed)
                .collect();
            drop(stance);
            drop(shapes);
            arrivals.into_iter().for_each(|arrival| state.begin(arrival, false));
            result
        })
    }
}
