//! Where a character stands: out of every overlap, down on its ground, or up a step.
//!
//! These are hops. They take no time, and each is checked against the world as it is then.

use super::body::{BodyKind, Gait};
use super::constraint::{Plane, solve_planes};
use super::dim::Vector;
use super::math::Ray;
use super::one_way::through_depth;
use super::surroundings::{MOST_NEAR, Near, Nears, Surroundings};

/// How far ahead the top of a step is felt for, in metres.
const TOE: f32 = 0.02;

/// A steep rim up to this wide, in metres, is part of the ledge behind it.
const BEVEL: f32 = 0.1;

/// A hop is at most this share of the character's height, so that it skips no sensor.
const LONGEST_HOP: f32 = 0.9;

/// Each round gets out of the overlaps that are known, and may find others.
const FREEING_ROUNDS: usize = 4;

/// Lets a slope of exactly the limit pass, whatever the rounding of its normal.
const SLOPE_ROUNDING: f32 = 1e-4;

pub(super) type Planes = arrayvec::ArrayVec<Plane, MOST_NEAR>;

/// A character among its surroundings.
#[derive(Clone)]
pub(crate) struct Stance<'a> {
    pub(super) around: &'a Surroundings<'a>,
    /// How far it has come from where its shapes are.
    pub(crate) offset: Vector,
    pub(super) nears: Nears,
    /// A unit vector, or zero.
    pub(super) up: Vector,
    /// The cosine of the steepest ground.
    pub(super) level: f32,
    skin: f32,
    step_height: f32,
    /// Along up: the lowest point before any offset, and the longest hop.
    feet: f32,
    pub(super) longest_hop: f32,
    /// Whether it is in the air and on its way up.
    pub(super) rises: bool,
    /// The velocity that it would have if nothing were in its way.
    pub(super) wanted: Vector,
}

impl<'a> Stance<'a> {
    pub(crate) fn new(around: &'a Surroundings<'a>, gait: &Gait) -> Self {
        let up = gait.up_under(around.state.gravity);
        let feet = -around.reach(-up);
        let longest_hop = LONGEST_HOP * (around.reach(up) - feet);
        Self {
            around,
            offset: Vector::ZERO,
            nears: Nears::new(),
            up,
            level: (libm::cosf(gait.max_slope) - SLOPE_ROUNDING).max(SLOPE_ROUNDING),
            skin: around.skin(),
            step_height: gait.step_height_at(around.state.tuning.units_per_meter).min(longest_hop),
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
        vector - self.up * vector.dot(self.up)
    }

    pub(super) fn is_walkable(&self, normal: Vector) -> bool {
        normal.dot(self.up) >= self.level
    }

    pub(super) fn grounds(&self) -> impl Iterator<Item = (&Near, Vector, f32)> {
        self.nears.iter().filter_map(|near| near.tread.map(|(normal, top)| (near, normal, top)))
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
        let is_floor = |near: &Near| !near.is_one_way && self.is_walkable(near.normal);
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
            // Beside a floor, the edge of a loose body is something to push.
            let is_obstacle = has_floor && near.kind.is_pushed() && !self.is_walkable(near.normal);
            near.tread = self.tread_of(&near).filter(|_| !is_obstacle);
            self.nears[place] = near;
        }
        if self.nears.len() > 1 && self.up != Vector::ZERO && self.grounds().next().is_none() {
            self.stand_in_crease();
        }
    }

    /// A wall that comes down only into the skin is a ceiling, as in a corridor of its own height.
    fn duck_under(&self, wall: &mut Near) {
        let gap = self.around.gap_along(wall, -self.up, self.offset);
        if gap >= -2.5 * self.skin {
            (wall.normal, wall.gap) = (-self.up, gap);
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
        let unburied = |near| self.around.way_out_of_ground(near, self.offset);
        if let Some(way) = self.nears.iter().find_map(unburied) {
            self.offset += way;
            self.feel();
        }
        for _ in 0..FREEING_ROUNDS {
            let bound = |near: &Near, skin: f32| {
                let least = match near.kind {
                    // A dynamic body is the one that gives way, unless it is stood on.
                    BodyKind::Dynamic if near.tread.is_none() => (-near.gap).min(0.0),
                    BodyKind::Character if near.tread.is_none() => -near.gap,
                    _ => skin - near.gap,
                };
                Plane { normal: near.normal, least }
            };
            let way_out = [self.skin, 0.0].into_iter().find_map(|skin| {
                let bounds: Planes = self.nears.iter().map(|near| bound(near, skin)).collect();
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

    /// How deep it is in anything that is solid from every side.
    pub(crate) fn depth(&self) -> f32 {
        let solid = self.nears.iter().filter(|near| !near.is_one_way);
        solid.fold(0.0, |deepest: f32, near| deepest.max(-near.gap))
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
        let toe = (TOE * self.around.state.tuning.units_per_meter).max(4.0 * self.skin);
        trial.shift(inward * toe);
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
