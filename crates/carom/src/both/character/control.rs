//! From what a character is told, and the forces on it, to the velocity that it wants.
//!
//! What a loose body takes from its walk becomes a throw against that walk, and it wins that back
//! at its strength. So it pushes with a bounded force, and nothing light holds it up. A steady load
//! it learns, and pushes against throughout the solve, so that it keeps its full speed.

use super::body::{Character, horizontal};
use super::burden::Burden;
use super::dim::{
    Rotation, Spin, Vector, cross, integrate_rotation, rotate, spin_length, tangents,
};
use super::{State, foothold};
use crate::base::tuning::{FORCE_TIME, NOMINAL_GRAVITY, PUMPING, SAME_UP, STRENGTH, TREADING};

/// Sets a character's pace and drift for the step that begins, with the first half of its fall.
pub(super) fn ready(
    state: &mut State,
    body: u32,
    character: &mut Character,
    burden: Option<&Burden>,
) {
    let (own, timestep) = (&state.bodies.states[body], state.tuning.timestep);
    let gravity = character.ambient.gravity.unwrap_or(state.gravity);
    let is_new = follow_up(character, character.gait.up_under(gravity));
    let weight = gravity.length() * own.gravity_scale.abs().max(1.0);
    let nominal = NOMINAL_GRAVITY * state.tuning.units_per_meter;
    character.weight = if weight > 0.0 { weight } else { nominal };
    character.fall = state.gravity * own.gravity_scale + own.history.pull;
    if own.force != Vector::ZERO {
        character.fall += own.force / state.bodies.mass_of(body);
    }
    let wall = character.footing.wall.take();
    character.purchase.iter_mut().for_each(|wall| wall.age += timestep);
    (character.footing.ceiling, character.headroom, character.manners.open_pace) =
        (None, None, None);
    (character.lead, character.jostles, character.is_held) = (character.manners.spread, 0, false);

    (character.hopped, character.most_load, character.regained) = ([Vector::ZERO; 2], 0.0, 0.0);
    character.is_jointed = state.mechanisms.seat(body).is_some();
    character.hangs = (character.hangs || is_new) && character.is_jointed && !character.stands;

    let up = character.up();
    if character.is_steered {
        move_at(character, own.velocity);
    } else if let Some(climb) = character.climb {
        character.carry = Vector::ZERO;
        move_at(character, climb.velocity);
    } else {
        let (gravity, immersion) = (gravity * own.gravity_scale, own.history.immersion);
        let is_seen_from_above = up == Vector::ZERO && gravity == Vector::ZERO;
        let kept = if own.damping > 0.0 { libm::expf(-own.damping * timestep) } else { 1.0 };
        let friction = if is_seen_from_above {
            let floor = character.ambient.floor;
            let carry = floor.map_or(character.ambient.current * immersion, |floor| floor.0);
            character.stand_on(up, carry, character.gait.traction.and(floor).is_none());
            floor.map(|floor| floor.1)
        } else {
            swim(character, immersion);
            if let Some(burden) = burden {
                burden.lift(character, state.bodies.mass_of(body), timestep);
            }
            character.stands &= character.fall.dot(up) <= 0.0;
            character.friction.filter(|_| character.stands)
        };
        let is_borne = character.stands || is_seen_from_above;
        let mut legs = Legs::new(character, is_borne, friction, timestep);
        if let Some(burden) = burden {
            legs.carry(character, state.bodies.mass_of(body) / burden.mass);
        }
        if is_borne {
            let before = character.pace + character.drift;
            legs.take_up_walk(state, body, character, is_new);
            character.debt += character.pace + character.drift - before;
            character.drift = character.carry + character.throw() * kept;
            legs.bear(character, horizontal(character.fall - gravity, up), gravity);
            legs.push_off(state, body, character);
            // What stands on it has its weight, and it takes no half of a fall.
            character.fall *= f32::from(character.stands);
        } else {
            foothold::push_off(state, body, character);
            character.drift *= kept;
            if character.hangs {
                legs.pump(character);
            } else {
                legs.take_up_walk(state, body, character, is_new);
                legs.recover(character, Vector::ZERO);
            }
            if character.is_jointed {
                // Its joints must feel its weight, so all of its fall is left to their solve.
                let before = character.drift;
                fall(character, timestep);
                character.fall = (character.drift - before) / timestep;
                character.drift = before;
            } else {
                fall(character, 0.5 * timestep);
            }
            let presses = wall.is_some_and(|wall| wall.normal.dot(legs.wish) < 0.0);
            if let Some(speed) = character.gait.wall_slide_speed.filter(|_| presses) {
                let lowest = character.purchase.map_or(0.0, |wall| wall.velocity.dot(up)) - speed;
                character.drift += up * (lowest - character.drift.dot(up)).max(0.0);
                character.fall *= f32::from(character.drift.dot(up) > lowest + 1e-4 * speed);
            }
        }
    }
    let velocity = character.pace + character.drift + character.lead;
    // One that only sways with its ground must not keep that awake.
    let is_idle = character.stands
        && character.pace + character.throw() + character.lead == Vector::ZERO
        && velocity.length() <= state.tuning.rest_speed;
    state.bodies.states[body].velocity = if is_idle { Vector::ZERO } else { velocity };
    if character.gait.immovable {
        push_leaned_on(state, body, character);
    }
}

/// Ends a character's step. Returns the velocity that this adds.
pub(super) fn finish(character: &mut Character, timestep: f32) -> Vector {
    let before = character.drift;
    let is_held_up = character.stands || character.climb.is_some();
    character.footing.air_time =
        if is_held_up { 0.0 } else { character.footing.air_time + timestep };
    if std::mem::take(&mut character.is_steered) {
        character.drift = character.carry;
    } else if !(character.stands || character.is_jointed) {
        fall(character, 0.5 * timestep);
    }
    character.purchase.take_if(|_| character.stands);
    character.drift - before
}

/// Takes note of which way is up, and turns its walk along with that, so that one walk goes all
/// the way round a planet. Returns whether this is its first step.
fn follow_up(character: &mut Character, up: Vector) -> bool {
    let Some(before) = character.up.replace(up) else { return true };
    let is_smooth = character.is_turned && before.dot(up) > SAME_UP;
    if let Some(turn) = turn_toward(before, up, f32::MAX).filter(|_| is_smooth) {
        let turn = integrate_rotation(Rotation::IDENTITY, turn);
        let turned = |vector: Vector| rotate(turn, vector).normalize_or_zero() * vector.length();
        (character.walk, character.pace) = (turned(character.walk), turned(character.pace));
    }
    character.pace = horizontal(character.pace, up);
    false
}

/// The shortest turn of one unit vector toward another, by at most `most` radians, if it is any.
pub(super) fn turn_toward(from: Vector, to: Vector, most: f32) -> Option<Spin> {
    const LEAST: f32 = 1e-6;
    let (axis, cosine) = (cross(from, to), from.dot(to));
    let sine = spin_length(axis);
    if sine > LEAST {
        return Some(axis * (libm::atan2f(sine, cosine).min(most) / sine));
    }
    (cosine < 0.0).then(|| cross(from, tangents(from)[0]) * most.min(std::f32::consts::PI))
}

/// Has it move at `velocity` for this step, with no walk and no fall.
fn move_at(character: &mut Character, velocity: Vector) {
    character.stands &= (velocity - character.carry).dot(character.up()) <= 0.0;
    (character.pace, character.drift, character.fall) = (Vector::ZERO, velocity, Vector::ZERO);
}

fn fall(character: &mut Character, seconds: f32) {
    let (up, before) = (character.up(), character.drift);
    character.drift += character.fall * seconds;
    if let Some(speed) = character.gait.fall_speed {
        let lowest = (character.carry.dot(up).min(0.0) - speed).min(before.dot(up));
        character.drift += up * (lowest - character.drift.dot(up)).max(0.0);
    }
}

/// In water the current is its ground, and the part of its walk along up is a stroke.
fn swim(character: &mut Character, immersion: f32) {
    if immersion == 0.0 {
        return;
    }
    let (up, current) = (character.up(), character.ambient.current);
    character.is_jumping &= character.throw().dot(up) > 0.0;
    let (stroke, [low, high]) = (character.walk.dot(up), TREADING);
    let share = match stroke {
        ..0.0 => f32::from(!character.stands),
        _ => ((immersion - low) / (high - low)).clamp(0.0, 1.0),
    };
    // Rounding leaves a walk round a planet a little along up.
    if share * stroke.abs() > 1e-3 * character.walk.length() && !character.is_jumping {
        character.lift_off(up, current.dot(up) + share * stroke);
        character.fall = horizontal(character.fall, up);
    }
    if !character.stands {
        (character.carry, character.friction) = (current, None);
    }
}

/// What a character can do to its own horizontal velocity in one step.
struct Legs {
    up: Vector,
    wish: Vector,
    timestep: f32,
    /// The most that it changes: its pace, a throw against its walk, and any other throw.
    easing: f32,
    strength: f32,
    braking: f32,
    /// The most of all those together.
    grip: f32,
    /// What it has done to its throw.
    effort: Vector,
}

impl Legs {
    fn new(character: &Character, is_borne: bool, friction: Option<f32>, timestep: f32) -> Self {
        let (gait, weight, up) = (&character.gait, character.weight, character.up());
        let traction = gait.traction.zip(friction).map(|(factor, own)| factor * own * weight);
        let (easing, braking, grip) = match is_borne {
            true => (gait.acceleration, gait.braking.unwrap_or(weight), traction),
            false => (None, gait.air_acceleration.unwrap_or(0.0), character.air_grip()),
        };
        let mut strength = gait.strength.unwrap_or(STRENGTH * weight);
        if !character.is_braced() {
            strength = strength.max(braking);
        }
        let effort = f32::from(!character.manners.yields) * timestep;
        Self {
            up,
            wish: horizontal(character.walk + character.manners.aside, up),
            timestep,
            easing: easing.map_or(f32::INFINITY, |rate| rate * timestep),
            strength: strength * effort,
            braking: braking * effort,
            grip: grip.map_or(f32::INFINITY, |rate| rate * timestep),
            effort: Vector::ZERO,
        }
    }

    /// Has its strength get its riders going, which it outweighs by `ratio`. Their weight on its feet
    /// helps it to stop.
    fn carry(&mut self, character: &Character, ratio: f32) {
        let slows = self.wish.dot(character.pace) < character.pace.length_squared();
        self.easing = self.easing.min((self.strength * ratio).max(self.braking * f32::from(slows)));
    }

    /// Hanging, it has nothing to push off from, and only leans toward its walk.
    fn pump(&self, character: &mut Character) {
        character.drift += std::mem::take(&mut character.pace);
        let (way, speed) = self.wish.normalize_and_length();
        let most = (PUMPING * character.weight * self.timestep).min(self.grip);
        let gain = (speed - character.throw().dot(way)).clamp(0.0, most) * f32::from(speed > 0.0);
        character.fall += way * (gain / self.timestep);
    }

    fn take_up_walk(&mut self, state: &State, body: u32, character: &mut Character, is_new: bool) {
        let before = character.pace;
        character.pace = before.move_towards(self.wish, self.easing.min(self.grip));
        let (way, change) = (character.pace - before).normalize_and_length();
        self.grip = (self.grip - change).max(0.0);
        // The velocity that one is put down with comes on top of its walk.
        if is_new && before == Vector::ZERO || change == 0.0 {
            return;
        }
        // A throw that already takes it that way is used up first.
        let spared = horizontal(character.throw(), self.up).dot(way).clamp(0.0, change);
        character.drift -= way * spared;
        // A new pace is no run-up against what it touches already.
        let bodies = &state.bodies;
        for &(other, inward) in character.leaning.iter().filter(|_| !character.gait.immovable) {
            let Some(other) = bodies.states.find(other.0) else { continue };
            let closing = character.pace + character.drift - bodies.states[other].velocity;
            let most = self.strength * bodies.mass_of(body) / bodies.mass_of(other);
            let excess = (closing.dot(inward) - most).min(way.dot(inward) * (change - spared));
            character.drift -= inward * excess.max(0.0);
        }
    }

    /// Slows the throw of a character on the ground, after the horizontal `push` of other forces
    /// than `gravity` has added to it.
    fn bear(&mut self, character: &mut Character, push: Vector, gravity: Vector) {
        character.drift += push * self.timestep;
        if let Some(ground) = character.footing.ground.filter(|_| self.grip.is_finite()) {
            let (downhill, size) = horizontal(gravity, ground.normal).normalize_and_length();
            let downhill = horizontal(downhill, self.up).normalize_or_zero();
            character.drift += downhill * (size * self.timestep) * f32::from(size > 0.0);
            self.grip *= ground.normal.dot(self.up);
        }
        let way = push.normalize_or_zero();
        let driven = character.throw().dot(way).clamp(0.0, push.length() * FORCE_TIME);
        self.recover(character, way * driven);
    }

    /// Slows its horizontal throw toward `rest`.
    fn recover(&mut self, character: &mut Character, rest: Vector) {
        let (excess, way) =
            (horizontal(character.throw(), self.up) - rest, self.wish.normalize_or_zero());
        let against = way * excess.dot(way).min(0.0);
        let slowed = against.clamp_length_max(self.strength)
            + (excess - against).clamp_length_max(self.braking);
        self.effort = -slowed.clamp_length_max(self.grip);
        character.drift += self.effort;
        character.regained = self.effort.dot(way).max(0.0);
        character.most_load =
            (self.strength.min(self.grip) - self.effort.length()).max(0.0) / self.timestep;
        // It ends exactly, whatever the rounding.
        if horizontal(character.throw(), self.up).length() <= 1e-4 * self.effort.length() {
            character.drift = character.carry + self.up * character.throw().dot(self.up);
        }
    }

    /// A dynamic ground takes the reaction.
    fn push_off(&self, state: &mut State, body: u32, character: &mut Character) {
        let load = character.load.min(character.most_load) * self.timestep;
        let way = self.wish.normalize_or_zero();
        character.debt += self.effort + way * load;
        if character.is_braced() {
            foothold::brace(state, body, character, way * (self.effort.dot(way).max(0.0) + load));
        }
        foothold::push_off(state, body, character);
    }
}

/// An immovable character pushes by a force. By its velocity it would crush crates against walls.
fn push_leaned_on(state: &mut State, body: u32, character: &Character) {
    for &(other, inward) in &character.leaning {
        let (bodies, timestep) = (&state.bodies, state.tuning.timestep);
        let Some(other) = bodies.states.find(other.0) else { continue };
        let (own, pushed) = (&bodies.states[body], &bodies.states[other]);
        let shortfall = (own.velocity - pushed.velocity).dot(inward);
        if !pushed.is_dynamic() || character.pace.dot(inward) <= 0.0 || shortfall <= 0.0 {
            continue;
        }
        let strength = character.gait.strength.unwrap_or(STRENGTH * character.weight);
        let force =
            (strength * bodies.mass_of(body)).min(shortfall / (pushed.inverse_mass * timestep));
        state.wake(other);
        state.bodies.states[other].force += inward * force;
    }
}
