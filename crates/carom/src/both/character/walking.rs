//! From what a character wants to a velocity that slides along all that it touches.

use super::body::{BodyKind, Character, Purchase, Touched};
use super::constraint::{Plane, solve_planes};
use super::dim::{Rotation, Vector, integrate_rotation, narrow, rotate, widen};
use super::stance::{Planes, Stance};
use super::surroundings::Near;
use crate::base::each::Each;
use crate::base::tuning::{CREEP, OVERHEAD, PATIENCE, STUCK};

/// A character tries this many of the walls in its way as steps.
const STEPS_TRIED: usize = 3;

/// Slides in one [`Stance::slide`], after which the rest of the way is given up.
const MOST_SLIDES: usize = 32;

pub(super) struct Heading {
    pub(super) velocity: Vector,
    /// Whether something closes in on it, and it has nowhere to go.
    pub(super) is_squeezed: bool,
}

impl Stance<'_> {
    /// Settles the character where it is, and notes what it touches. A whole move takes `seconds`.
    pub(super) fn find_footing(&mut self, character: &mut Character, seconds: f32) {
        self.rises = !character.stands && character.throw().dot(self.up) > 0.0;
        self.wanted = character.pace + character.drift + character.lead;
        self.free();
        if character.stands && self.grounds().next().is_none() {
            self.snap_down((self.wanted - character.carry).length() * seconds);
        }
        if std::mem::take(&mut character.drops) && self.drop_through() {
            character.stands = false;
        }
        // Of several grounds, the one that rises fastest carries it.
        let rise = |near: &Near| near.velocity.dot(self.up);
        let ground = self.grounds().reduce(|a, b| if rise(b.0) > rise(a.0) { b } else { a });
        let falls_on = |near: &Near| {
            let rest_speed = self.around.state.tuning.rest_speed;
            let lenience = if self.is_loose(near) { rest_speed } else { 0.0 };
            // With joints it lands as any body does, and slides on up a slope.
            let parting = (character.pace + character.drift - near.velocity).dot(near.normal);
            character.drift.dot(self.up) <= rise(near) + lenience
                || character.is_jointed && parting <= CREEP * rest_speed
        };
        let ground = ground.filter(|(near, ..)| character.stands || falls_on(near));
        character.footing.ground = ground.map(|(near, normal, _)| self.touched(near, normal));
        match ground {
            Some((near, normal, _)) if self.is_pebble(near) => {
                self.stand(character, near, normal, near.velocity);
            }
            Some((near, normal, _)) => {
                self.stand(character, near, normal, self.felt(near, self.carried_by(near)));
            }
            None => character.stands = false,
        }
        for near in self.nears.iter().rev().filter(|near| near.tread.is_none()) {
            let footing = &mut character.footing;
            let is_overhead = self.is_walkable(-near.normal);
            *(if is_overhead { &mut footing.ceiling } else { &mut footing.wall }) =
                Some(self.touched(near, near.normal));
            if let Some(normal) = self.horizontal(near.normal).try_normalize()
                && !(is_overhead || character.stands || near.is_one_way || self.is_pebble(near))
                && (self.wanted - near.velocity).dot(normal) <= self.around.state.tuning.rest_speed
            {
                character.purchase = Some(Purchase { normal, velocity: near.velocity, age: 0.0 });
            }
        }
    }

    /// Stands a new character on what it touches, if it neither rises from that nor falls on it.
    /// Nothing has a path yet, so this goes by velocities.
    pub(super) fn find_first_footing(&mut self, character: &mut Character) {
        let (bodies, tuning) = (&self.around.state.bodies, &self.around.state.tuning);
        self.feel();
        let Some((near, normal, _)) = self.grounds().next() else { return };
        let ground = bodies.colliders[near.collider].body;
        let arm = narrow(self.around.base - bodies.path(ground).center) + near.point;
        let velocity = bodies.states[ground].velocity_at(arm);
        let is_busy = character.is_jumping || character.climb.is_some();
        if !is_busy && (character.drift - velocity).dot(self.up).abs() <= tuning.rest_speed {
            character.footing.ground = Some(self.touched(near, normal));
            self.stand(character, near, normal, velocity);
        }
    }

    /// `carry` is the velocity of the ground's body at the feet.
    fn stand(&self, character: &mut Character, ground: &Near, normal: Vector, carry: Vector) {
        let bodies = &self.around.state.bodies;
        let collider = &bodies.colliders[ground.collider];
        let material = collider.material(ground.piece);
        let belt = rotate(
            bodies.path(collider.body).offset_of(collider).rotation,
            material.0.surface_velocity,
        );
        let carry = carry + belt - normal * belt.dot(normal);
        if let Some(&own) = self.own.get(ground.own.0) {
            let feet = bodies.colliders[own].material(ground.own.1);
            character.friction = Some(feet.friction_with(material));
        }
        if !(character.stands && self.is_loose(ground)) {
            character.rise =
                if self.is_loose(ground) { character.drift } else { carry }.dot(self.up);
        }
        // What it does to its cart by walking into the side must not come back to it as a ride.
        let is_side = |near: &Near| {
            (near.kind, near.tread) == (BodyKind::Dynamic, None)
                && bodies.colliders[near.collider].body == collider.body
                && near.normal.dot(character.pace) < 0.0
        };
        let grips = character.gait.traction.is_none() && !self.nears.iter().any(is_side);
        let before = character.drift;
        character.stand_on(self.up, carry, grips);
        character.debt = match ground.kind {
            BodyKind::Dynamic if !self.is_pebble(ground) => {
                character.debt + self.horizontal(character.drift - before)
            }
            _ => Vector::ZERO,
        };
        character.lead = self.horizontal(character.lead);
        (character.stands, character.is_jumping, character.climb) = (true, false, None);
    }

    fn touched(&self, near: &Near, normal: Vector) -> Touched {
        let (absolute_point, now) = (self.around.base + widen(near.point), self.around.now);
        let part = self.around.state.bodies.part_at(near.collider, near.piece, absolute_point, now);
        Touched { part, point: narrow(absolute_point), absolute_point, normal }
    }

    /// The velocity that keeps the feet on the same spot of a ground, along the chord if it turns.
    fn carried_by(&self, ground: &Near) -> Vector {
        let (state, now) = (self.around.state, self.around.now);
        let path = state.bodies.path(state.bodies.colliders[ground.collider].body);
        let center = self.around.center() + self.offset;
        let arm = self.horizontal(center) + self.up * self.feet()
            - narrow(path.center_at(now) - self.around.base);
        // At the end of a step, it is the next one that matters.
        let left = state.tuning.timestep - now;
        let span = if left > 0.01 * state.tuning.timestep { left } else { state.tuning.timestep };
        let turn = integrate_rotation(Rotation::IDENTITY, path.spin * span);
        path.velocity + (rotate(turn, arm) - arm) / span
    }

    /// The velocity to go on with, after [`Self::find_footing`]. It may climb a step first.
    pub(super) fn head(&mut self, character: &mut Character) -> Heading {
        let (rise, reach) = (character.drift.dot(self.up), character.gait.corner_correction);
        if character.stands {
            self.climb(character);
        } else if reach > 0.0 && (self.rises || self.up == Vector::ZERO) {
            let ahead = if self.rises { self.up } else { character.pace.normalize_or_zero() };
            self.round_corner(ahead, reach);
        }
        let slid = |wanted: Vector, counts: &dyn Fn(&Near) -> bool| {
            let walls = self.walls(character.stands, rise, counts);
            solve_planes(self.horizontal(wanted), &walls).unwrap_or(Vector::ZERO)
        };
        // A pebble is knocked aside or trodden on, and takes nothing from a jump or a throw.
        let stops = |near: &Near| !self.is_pebble(near);
        let steers = |near: &Near| stops(near) || !self.gives_way;
        let level = slid(character.pace + character.drift + character.lead, &steers);
        let (own, gait) = (self.horizontal(character.throw()), &character.gait);
        let is_eased = match character.stands || self.up == Vector::ZERO {
            true => gait.acceleration.or(gait.traction).is_some(),
            false => character.air_grip().is_some(),
        };
        // A pace that takes time to gain is not kept up against a wall.
        let pace = is_eased.then(|| {
            slid(character.pace + character.drift, &stops) - slid(character.drift, &stops)
        });
        let leads = [character.lead, character.manners.spread].each(|lead| match lead {
            Vector::ZERO => lead,
            _ => {
                slid(character.drift + lead, &stops) - slid(character.drift, &stops) + lead
                    - self.horizontal(lead)
            }
        });
        let heading = if character.stands {
            let ground = self.horizontal(character.carry);
            if own != Vector::ZERO {
                let kept = slid(character.drift, &stops) - slid(ground, &stops);
                character.drift = character.carry + kept;
            }
            self.keep_clear(character.carry + self.along_ground(level - ground))
        } else {
            let heading = self.keep_clear(level + self.up * (rise + character.lead.dot(self.up)));
            let is_overhead =
                |near: &&Near| stops(near) && near.normal.dot(self.up) < OVERHEAD - 1.0;
            let ceilings =
                self.obstacles().filter(is_overhead).map(|near| near.velocity.dot(self.up));
            let capped = ceilings.reduce(f32::min).filter(|&ceiling| ceiling < rise);
            let rise =
                capped.map_or(rise, |ceiling| heading.velocity.dot(self.up).clamp(ceiling, rise));
            let (drift, carry) = (slid(character.drift, &stops), slid(character.carry, &stops));
            character.drift = drift + self.up * rise;
            character.carry = carry + self.up * character.carry.dot(self.up);
            heading
        };
        character.pace = pace.unwrap_or(character.pace);
        [character.lead, character.manners.spread] = leads;
        heading
    }

    fn climb(&mut self, character: &mut Character) {
        let bodies = &self.around.state.bodies;
        let walk = character.pace + self.horizontal(character.throw() + character.lead);
        let wish = self.horizontal(character.walk);
        let is_jammed = !(self.gives_way || character.gait.immovable);
        let is_step = |near: &&Near| {
            let body = bodies.part(near.collider, near.piece).body;
            // Gravel may jam it for a step, and is kicked aside all the same.
            let is_stuck = near.kind == BodyKind::Dynamic
                && (!self.is_pebble(near) || character.manners.held_up > PATIENCE)
                && (!self.gives_way || walk.dot(wish) < 0.5 * wish.length_squared())
                && character.leaning.iter().any(|&(pushed, _)| pushed == body)
                && (near.velocity - character.carry).dot(wish) < STUCK * wish.length_squared();
            let is_stuck = is_stuck || is_jammed && self.is_pebble(near);
            let walk = if near.kind.is_pushed() || character.is_jointed { wish } else { walk };
            near.tread.is_none_or(|_| !self.is_walkable(near.normal))
                && near.normal.dot(walk) < (OVERHEAD - 1.0) * walk.length()
                && (is_stuck || !near.kind.is_pushed())
        };
        let walls = self.nears.iter().filter(is_step).map(|near| near.normal).take(STEPS_TRIED);
        let walls: arrayvec::ArrayVec<Vector, STEPS_TRIED> = walls.collect();
        if walls.into_iter().any(|wall| self.step_up(wall)) && character.is_braced() {
            // What it was pushing has turned out to be a step, and takes nothing from its walk.
            let way = wish.normalize_or_zero();
            character.drift -= way * character.throw().dot(way).min(0.0);
            character.lead = Vector::ZERO;
        }
    }

    /// What stops a horizontal velocity. A slope that is too steep gives no height: it can be
    /// followed only as fast as a jump makes the character `rise`.
    fn walls(&self, stands: bool, rise: f32, counts: &dyn Fn(&Near) -> bool) -> Planes {
        let (lowest, rise) =
            if stands { (-OVERHEAD, 0.0) } else { (OVERHEAD - 1.0, rise.max(0.0)) };
        let is_wall = |near: &&Near| {
            counts(near) && !self.is_walkable(near.normal) && near.normal.dot(self.up) > lowest
        };
        let bound = |near: &Near| {
            let (normal, sine) = self.horizontal(near.normal).normalize_and_length();
            let receding = rise * near.normal.dot(self.up).max(0.0) / sine;
            Plane { normal, least: near.velocity.dot(normal).min(0.0) - receding }
        };
        self.obstacles().filter(is_wall).map(bound).collect()
    }

    /// A horizontal velocity, tilted onto the highest of the grounds at the same speed. A pebble is
    /// no slope, and its height comes on top.
    fn along_ground(&self, walk: Vector) -> Vector {
        let climb = |normal: Vector| -walk.dot(normal) / normal.dot(self.up);
        let climbs = self.grounds().map(|(near, normal, _)| (near, climb(normal)));
        let Some((near, rise)) = climbs.max_by(|a, b| a.1.total_cmp(&b.1)) else { return walk };
        let tilted = walk + self.up * rise;
        if self.is_pebble(near) { tilted } else { tilted.normalize_or_zero() * walk.length() }
    }

    /// The velocity nearest to `wanted` that closes on nothing. Kinematic bodies and grounds push
    /// a character; other bodies only stand in its way, and give way if it is pushed into them.
    fn keep_clear(&self, wanted: Vector) -> Heading {
        let pushes = |near: &Near| !near.kind.is_pushed() || near.tread.is_some();
        let attempt = |counts: &dyn Fn(&Near) -> bool, may_push: bool| {
            let bound = |near: &Near| {
                let speed = near.velocity.dot(near.normal);
                let least = if may_push && pushes(near) { speed } else { speed.min(0.0) };
                Plane { normal: near.normal, least }
            };
            let bounds: Planes = self.obstacles().filter(|near| counts(near)).map(bound).collect();
            solve_planes(wanted, &bounds)
        };
        let free = attempt(&|_| true, true).or_else(|| attempt(&pushes, true));
        let velocity = free.or_else(|| attempt(&|_| true, false)).unwrap_or(Vector::ZERO);
        Heading { velocity, is_squeezed: free.is_none() }
    }

    /// Notes the loose bodies that the character walks into.
    pub(super) fn lean(&self, character: &mut Character) {
        character.leaning.clear();
        let is_loose = |near: &&Near| self.is_loose(near) && near.tread.is_none();
        for near in self.nears.iter().filter(is_loose) {
            let body = self.around.state.bodies.part(near.collider, near.piece).body;
            let inward = -self.horizontal(near.normal).normalize_or_zero();
            if character.leaning.iter().all(|&(known, _)| known != body) {
                _ = character.leaning.try_push((body, inward));
            }
        }
    }

    /// Takes a character through one second of its motion, while all else stands still.
    pub(crate) fn slide(&mut self, character: &mut Character) {
        let mut left = 1.0;
        for _ in 0..MOST_SLIDES {
            self.find_footing(character, 1.0);
            let way = self.head(character).velocity * left;
            let start = self.offset;
            if self.shift(way) {
                break;
            }
            left *= 1.0 - self.offset.distance(start) / way.length();
        }
        self.find_footing(character, 1.0);
    }
}
