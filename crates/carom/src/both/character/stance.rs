//! Where a character stands: out of every overlap, down on its ground, or up a step.
//!
//! These are hops. They take no time, and each is checked against the world as it is then.

use super::State;
use super::body::{BodyKind, Character, ColliderState, GaitSettings, horizontal};
use super::constraint::{Plane, solve_planes};
use super::dim::Vector;
use super::math::Ray;
use super::one_way::through_depth;
use super::surroundings::{MOST_NEAR, Near, Nears, Surroundings};
use crate::base::tuning::{
    BEVEL, FLIMSY, FREEING_ROUNDS, LONGEST_HOP, PEBBLE, SLIPPING, SLOPE_ROUNDING, STEP_HEIGHT, TOE,
};

pub(super) type Planes = arrayvec::ArrayVec<Plane, MOST_NEAR>;

/// The cosine of the steepest ground.
pub(super) fn level_of(gait: &GaitSettings) -> f32 {
    (libm::cosf(gait.max_slope) - SLOPE_ROUNDING).max(SLOPE_ROUNDING)
}

/// Whether a character would stand on the second of two colliders, which its own meets at `normal`.
/// It kicks a pebble aside, unless it comes down on that.
pub(crate) fn is_ground(
    character: &Character,
    [own, other]: [&ColliderState; 2],
    normal: Vector,
) -> bool {
    normal.dot(character.up()) >= level_of(&character.gait)
        && !(character.stands && is_pebble(other, 2.0 * own.ball_radius))
}

pub(super) fn is_pebble(collider: &ColliderState, height: f32) -> bool {
    collider.kind == BodyKind::Dynamic && collider.outer_radius < PEBBLE * height
}

/// Whether a body is too light to take a character of this `mass` along at once. Joints may lend it
/// any strength.
pub(crate) fn is_flimsy(state: &State, body: u32, mass: f32) -> bool {
    let own = &state.bodies.states[body];
    own.is_dynamic()
        && own.character.is_none()
        && state.bodies.mass_of(body) < FLIMSY * mass
        && state.mechanisms.seat(body).is_none()
}

/// A character among its surroundings.
#[derive(Clone)]
pub(crate) struct Stance<'a> {
    pub(super) around: &'a Surroundings<'a>,
    /// The collider of each shape, if it has a body.
    pub(super) own: &'a [u32],
    /// Whether impulses settle it with what is loose, which then does not steer it.
    pub(super) gives_way: bool,
    /// The fastest that a dynamic body may lift it: impulses have settled its own speed already.
    pub(super) most_rise: f32,
    /// Its mass, or zero if no body is [flimsy](is_flimsy) to it; the velocity that it has from its
    /// ground; and the most that a flimsy body may change that by.
    pub(super) mass: f32,
    pub(super) carry: Vector,
    pub(super) grip: f32,
    /// The fastest that a flimsy body may take it down.
    pub(super) least_rise: f32,
    /// Whether it walks over pebbles, since one has not given way.
    pub(super) treads: bool,
    /// How far it has come from where its shapes are.
    pub(crate) offset: Vector,
    pub(super) nears: Nears,
    /// A unit vector, or zero.
    pub(super) up: Vector,
    /// The cosine of the steepest ground.
    pub(super) level: f32,
    pub(super) skin: f32,
    pub(super) toe: f32,
    pub(super) step_height: f32,
    /// Along up: the lowest point before any offset, and the longest hop.
    feet: f32,
    pub(super) longest_hop: f32,
    /// Whether it is in the air and on its way up.
    pub(super) rises: bool,
    /// The velocity that it would have if nothing were in its way.
    pub(super) wanted: Vector,
}

impl<'a> Stance<'a> {
    pub(crate) fn new(around: &'a Surroundings<'a>, gait: &GaitSettings, up: Vector) -> Self {
        let (skin, meter) = (around.skin(), around.state.tuning.units_per_meter);
        let feet = -around.reach(-up);
        let longest_hop = LONGEST_HOP * (around.reach(up) - feet);
        Self {
            around,
            own: &[],
            gives_way: false,
            most_rise: f32::MAX,
            mass: 0.0,
            carry: Vector::ZERO,
            grip: 0.0,
            least_rise: 0.0,
            treads: false,
            offset: Vector::ZERO,
            nears: Nears::new(),
            up,
            level: level_of(gait),
            skin,
            toe: (TOE * meter).max(4.0 * skin),
            step_height: gait.step_height.unwrap_or(STEP_HEIGHT * meter).min(longest_hop),
            feet,
            longest_hop,
            rises: false,
            wanted: Vector::ZERO,
        }
    }

    pub(super) fn feet(&self) -> f32 {
        self.feet + self.offset.dot(self.up)
    }

    pub(super) fn horizontal(&self, vector: Vector) -> Vector {
        horizontal(vector, self.up)
    }

    pub(super) fn is_walkable(&self, normal: Vector) -> bool {
        normal.dot(self.up) >= self.level
    }

    pub(super) fn grounds(&self) -> impl Iterator<Item = (&Near, Vector, f32)> {
        self.nears.iter().filter_map(|near| near.tread.map(|(normal, top)| (near, normal, top)))
    }

    /// What it touches that steers it.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = &Near> + Clone {
        self.nears
            .iter()
            .filter(|near| !(self.gives_way && self.is_loose(near)) || near.tread.is_some())
    }

    /// Whether a piece is of a dynamic body or a movable character.
    pub(super) fn is_loose(&self, near: &Near) -> bool {
        let bodies = &self.around.state.bodies;
        bodies.states[bodies.colliders[near.collider].body].is_loose()
    }

    pub(super) fn is_pebble(&self, near: &Near) -> bool {
        is_pebble(
            &self.around.state.bodies.colliders[near.collider],
            self.longest_hop / LONGEST_HOP,
        )
    }

    /// As much of the `velocity` of a piece as may move the character along with it. A pebble or a
    /// flimsy body that flies out from under it leaves it going as it was.
    pub(super) fn felt(&self, near: &Near, velocity: Vector) -> Vector {
        if near.kind != BodyKind::Dynamic {
            return velocity;
        }
        let (state, rise) = (self.around.state, velocity.dot(self.up));
        let is_pebble = self.gives_way && self.is_pebble(near);
        let body = state.bodies.colliders[near.collider].body;
        if !is_pebble && !is_flimsy(state, body, self.mass) {
            // One that is jammed has traded no momentum with it.
            let excess = if self.gives_way { (rise - self.most_rise).max(0.0) } else { 0.0 };
            return velocity - self.up * excess;
        }
        let is_still = velocity.length() <= SLIPPING * state.tuning.rest_speed;
        let slip = self.horizontal(velocity - self.carry);
        let level = match (is_still, is_pebble) {
            (true, true) => Vector::ZERO,
            (true, false) => self.horizontal(velocity),
            (false, true) => self.horizontal(self.carry),
            (false, false) => self.horizontal(self.carry) + slip.clamp_length_max(self.grip),
        };
        level + self.up * rise.max(self.least_rise).min(self.most_rise)
    }

    /// Makes the hops that the character that it rides on has made since it was last steered.
    pub(super) fn follow_carrier(&mut self, character: &Character) {
        let hop = self.carriers_hop(character) - character.hopped[1];
        if hop != Vector::ZERO {
            self.shift(hop);
        }
    }

    pub(super) fn note_hop(&self, character: &mut Character) {
        character.hopped = [character.hopped[0] + self.offset, self.carriers_hop(character)];
    }

    fn carriers_hop(&self, character: &Character) -> Vector {
        let states = &self.around.state.bodies.states;
        let ground = character.ground().and_then(|ground| states.find(ground.0));
        let carrier = ground.and_then(|ground| states[ground].character.as_deref());
        carrier.map_or(character.hopped[1], |own| own.hopped[0])
    }

    /// Goes as far along `shift` as is clear. Returns whether that was all the way.
    pub(super) fn shift(&mut self, shift: Vector) -> bool {
        let clear = self.around.clear_part(self.offset, shift, true);
        self.offset += clear;
        clear == shift
    }

    /// Finds what it touches, and which of that it can stand on.
    pub(super) fn feel(&mut self) {
        self.around.find(self.offset, &mut self.nears);
        for place in 0..self.nears.len() {
            self.nears[place].velocity = self.felt(&self.nears[place], self.nears[place].velocity);
        }
        self.slip_into_gaps();
        let is_floor = |near: &Near| !near.is_one_way && self.is_walkable(near.normal);
        let is_firm = |near: &Near| self.is_walkable(near.normal) && !self.is_pebble(near);
        let has_firm_floor = self.nears.iter().any(is_firm);
        let (has_floor, rises, wanted) = (self.nears.iter().any(is_floor), self.rises, self.wanted);
        // A one-way piece that it is in, and is leaving, does not lift it out.
        let leaves =
            |near: &Near| rises || (has_floor && (wanted - near.velocity).dot(near.normal) > 0.0);
        self.nears.retain(|near| !(near.is_one_way && near.gap < 0.0 && leaves(near)));
        for place in 0..self.nears.len() {
            let mut near = self.nears[place];
            if has_floor && !rises && self.horizontal(near.normal).length() > 0.5 {
                self.duck_under(&mut near);
            }
            // Beside a floor, a pebble or the edge of a loose body is something to push.
            // So is the side of a pebble that it walks into, on a heap of them.
            let (is_steep, is_kicked) =
                (!self.is_walkable(near.normal), self.gives_way && self.is_pebble(&near));
            let is_ahead = self.horizontal(wanted - self.carry).dot(near.normal) < 0.0;
            let is_obstacle = has_floor && near.kind.is_pushed() && is_steep
                || is_kicked && (has_firm_floor && !self.treads || is_steep && is_ahead);
            near.tread = self.tread_of(&near).filter(|_| !is_obstacle);
            self.nears[place] = near;
        }
        if self.nears.len() > 1 && self.up != Vector::ZERO && self.grounds().next().is_none() {
            self.stand_in_crease();
        }
    }

    /// A round foot on the edge of a ledge has a steep normal, and stands on the ledge's top.
    fn tread_of(&self, near: &Near) -> Option<(Vector, f32)> {
        let (height, ceiling) = (near.point.dot(self.up), self.feet() + self.step_height);
        if self.is_walkable(near.normal) {
            return Some((near.normal, height));
        }
        if near.normal.dot(self.up) < SLOPE_ROUNDING || height > ceiling {
            return None;
        }
        let inward = -self.horizontal(near.normal).normalize_or_zero();
        let bevel = BEVEL * self.around.state.tuning.units_per_meter;
        // How far in to look, and how far the top may be above or must be above the point.
        let looks = [(2.0, 4.0, -4.0), (bevel / self.skin, f32::INFINITY, 2.0)];
        looks.into_iter().find_map(|(within, above, least)| {
            let above = (above * self.skin).min(ceiling + 4.0 * self.skin - height);
            let from = near.point + inward * (within * self.skin) + self.up * above;
            let down = Ray { origin: from, direction: -self.up };
            let hit = self.around.cast_ray(near.collider, down, above - least * self.skin)?;
            (hit.distance > 0.0 && self.is_walkable(hit.normal))
                .then(|| (hit.normal, hit.point.dot(self.up).max(height)))
        })
    }

    /// Steep faces carry a character where they meet, if their crease is level enough.
    fn stand_in_crease(&mut self) {
        let bound = |near: &Near| Plane { normal: near.normal, least: 0.0 };
        let bounds: Planes = self.nears.iter().map(bound).collect();
        let slide = solve_planes(-self.up, &bounds).unwrap_or(Vector::ZERO);
        let normal = (self.up + slide).normalize_or_zero();
        if self.is_walkable(normal) {
            let feet = self.feet();
            let carriers = self.nears.iter_mut().filter(|near| near.normal.dot(self.up) > 0.0);
            carriers.for_each(|near| near.tread = Some((normal, feet)));
        }
    }

    /// Gets out of what it overlaps, and back to its skin. If it is pinched, it stays.
    pub(crate) fn free(&mut self) {
        self.feel();
        let unburied = |near| self.around.way_out_of_ground(near, self.offset, self.up);
        if let Some(way) = self.nears.iter().find_map(unburied) {
            self.offset += way;
            self.feel();
        }
        for _ in 0..FREEING_ROUNDS {
            let bound = |near: &Near, skin: f32| {
                let least = match near.kind {
                    // A loose body is the one that gives way, unless it is stood on.
                    BodyKind::Dynamic if near.tread.is_none() => (-near.gap).min(0.0),
                    BodyKind::Character if near.tread.is_none() && self.is_loose(near) => {
                        (-near.gap).min(0.0)
                    }
                    BodyKind::Character if near.tread.is_none() => -near.gap,
                    _ => skin - near.gap,
                };
                Plane { normal: near.normal, least }
            };
            let way_out = [self.skin, 0.0].into_iter().find_map(|skin| {
                let bounds: Planes = self.obstacles().map(|near| bound(near, skin)).collect();
                let need = bounds.iter().fold(0.0, |most: f32, bound| most.max(bound.least));
                if need <= 0.5 * self.skin {
                    return Some(Vector::ZERO);
                }
                solve_planes(Vector::ZERO, &bounds).filter(|way| way.length() <= 4.0 * need)
            });
            match way_out.filter(|&way| way != Vector::ZERO) {
                Some(way) if way.length() <= 2.0 * self.skin => self.offset += way,
                Some(way) => _ = self.shift(way),
                None => return,
            }
            self.feel();
        }
    }

    /// Frees it, and returns whether it is then out of all that is solid from every side.
    pub(crate) fn fits(&mut self) -> bool {
        self.free();
        self.obstacles().all(|near| near.is_one_way || near.gap >= -2.0 * self.skin)
    }

    /// How far it could hop up.
    pub(super) fn headroom(&self) -> f32 {
        self.around.clear_part(self.offset, self.up * self.longest_hop, true).length()
    }

    /// Follows the ground down, if it is no lower than a step and its own slope over `stride`.
    pub(super) fn snap_down(&mut self, stride: f32) {
        let drop = |cosine: f32| {
            let tangent = (1.0 - cosine * cosine).max(0.0).sqrt() / cosine;
            (self.step_height + stride * tangent + 4.0 * self.skin).min(self.longest_hop)
        };
        let mut lower = self.clone();
        if !lower.shift(-self.up * drop(self.level)) {
            lower.free();
            let fall = self.feet() - lower.feet();
            if lower.grounds().any(|(_, normal, _)| fall <= drop(normal.dot(self.up))) {
                *self = lower;
            }
        }
    }

    /// Rises to the top of `wall` if that is a step. Returns whether it was.
    pub(super) fn step_up(&mut self, wall: Vector) -> bool {
        let (feet, inward) = (self.feet(), -self.horizontal(wall).normalize_or_zero());
        let limit = self.step_height + self.grounds().fold(feet, |base, (.., top)| base.max(top));
        let mut trial = self.clone();
        trial.shift(self.up * (limit - feet + 2.0 * self.skin).min(self.longest_hop));
        let (raised, lift) = (trial.offset, trial.feet() - feet);
        trial.shift(inward * self.toe);
        if trial.offset.distance(raised) < 3.0 * self.skin || trial.shift(-self.up * lift) {
            return false;
        }
        trial.feel();
        let tops = trial.grounds().map(|(.., top)| top);
        let Some(top) = tops.reduce(f32::max).filter(|&top| top > feet && top <= limit + self.skin)
        else {
            return false;
        };
        self.offset += self.up * (top - feet + self.skin).min(lift);
        self.shift(inward * (3.0 * self.skin));
        self.feel();
        true
    }

    /// Ends a climb whose last step, at `velocity`, has taken its feet over the top of a one-way piece.
    pub(super) fn top_out(&mut self, character: &mut Character, velocity: Vector) {
        let Some(climb) = &mut character.climb else { return };
        let gain = velocity.dot(self.up) * self.around.state.tuning.timestep;
        climb.height = (climb.height + gain).max(0.0);
        // It must not find the floor that it set out from.
        let drop = (gain + 2.0 * self.skin).min(climb.height - 2.0 * self.skin);
        let mut lower = self.clone();
        if gain > 0.0 && drop > 0.0 && !lower.shift(-self.up * drop) {
            lower.free();
            if lower.grounds().any(|(near, ..)| near.is_one_way) {
                (*self, character.stands, character.drift) = (lower, true, Vector::ZERO);
            }
        }
    }

    /// Sinks far enough into the one-way pieces that carry it for them to let it through.
    pub(super) fn drop_through(&mut self) -> bool {
        let flattest = self.grounds().map(|(near, ..)| near.normal.dot(self.up)).reduce(f32::min);
        let Some(cosine) = flattest.filter(|_| self.grounds().all(|(near, ..)| near.is_one_way))
        else {
            return false;
        };
        let depth = 1.25 * through_depth(self.around.state.tuning.margin) / cosine.max(0.5);
        self.offset += self.around.clear_part(self.offset, -self.up * depth, false);
        self.free();
        true
    }
}
