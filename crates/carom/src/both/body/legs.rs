//! The paths that impacts have cut short, kept so that a step can be followed afterward.

use std::ops::Range;

use super::dim::{Spin, Vector};
use super::{Bodies, Path};

#[derive(Clone, Debug, Default)]
pub(crate) struct Legs(Vec<Path>);

impl Path {
    /// The path that goes on from this one `during` the rest of a step. `radius` is the body's swing
    /// radius.
    #[inline]
    pub(crate) fn turned(
        &self,
        during: Range<f32>,
        (velocity, spin): (Vector, Spin),
        arm: Vector,
        radius: f32,
    ) -> Self {
        let Range { start, end } = during;
        let (center, rotation) = (self.center_at(start), self.rotation_at(start));
        let new = Self { center, rotation, velocity, spin, arm, start, ..*self };
        let gain = (new.speed(radius) - self.speed(radius)) * (end - start);
        Self { travel: (self.travel + gain).max(0.0), ..new }
    }
}

impl Legs {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Ends a body's path at `time`, and starts another from there that lasts until `end`.
    pub(crate) fn turn(
        &mut self,
        bodies: &mut Bodies,
        body: u32,
        time: f32,
        (velocity, spin): (Vector, Spin),
        end: f32,
    ) {
        self.turn_about(bodies, body, time, (velocity, spin), Vector::ZERO, end);
    }

    /// The same, for a path that turns about a pivot. `arm` is from there to the body's centre.
    #[inline]
    pub(crate) fn turn_about(
        &mut self,
        bodies: &mut Bodies,
        body: u32,
        time: f32,
        (velocity, spin): (Vector, Spin),
        arm: Vector,
        end: f32,
    ) {
        let (old, radius) = (*bodies.path(body), bodies.states[body].swing_radius);
        let new = old.turned(time..end, (velocity, spin), arm, radius);
        let new = Path { earlier: self.0.len() as u32, ..new };
        self.0.push(old);
        bodies.paths[body as usize] = new;
    }

    /// The leg that a body is on just after `time`, given its last path, and when that leg ends.
    pub(crate) fn at<'a>(&'a self, last: &'a Path, time: f32, end: f32) -> (&'a Path, f32) {
        let (mut leg, mut until) = (last, end);
        while leg.start > time {
            (leg, until) = (&self.0[leg.earlier as usize], leg.start);
        }
        (leg, until)
    }
}
