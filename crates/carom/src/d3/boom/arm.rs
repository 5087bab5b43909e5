//! The line from the anchor to the wanted eye, and where on it a camera cuts into nothing.

use glam::{Quat, Vec3};

use super::math::Pose;
use super::scenery::Scenery;
use super::shape::Shape;

/// Places that are tried for a way past an obstacle.
const HOPS: u8 = 8;

/// Places on it are distances from its start.
pub(super) struct Arm<'a> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) start: Vec3,
    /// A unit vector.
    pub(super) heading: Vec3,
    pub(super) length: f32,
    /// The width under which an obstacle is thin.
    pub(super) thin: f32,
    pub(super) rotation: Quat,
    /// What lies between the eye and the near plane, and the radius of a ball that holds it.
    pub(super) volume: &'a Shape,
    pub(super) radius: f32,
}

impl Arm<'_> {
    pub(super) fn point(&self, place: f32) -> Vec3 {
        self.start + self.heading * place
    }

    /// How far toward `to` a camera gets, from the nearest clear place at or before `from`.
    pub(super) fn reach(&self, mut from: f32, to: f32) -> f32 {
        // The camera of a minimised window may have no size.
        let mut stride = (0.5 * self.radius).max(f32::MIN_POSITIVE);
        while from > 0.0 && !self.is_clear(from) {
            from = (from - stride).max(0.0);
            stride *= 1.5;
        }
        let way = self.heading * (to - from);
        let share = self.scenery.sweep(self.volume, self.pose(from), way);
        if share < 1.0 { from + (to - from) * share } else { to }
    }

    /// A clear place just past a thin obstacle that stops a camera at `place`, up to `limit`.
    pub(super) fn hop(&self, place: f32, limit: f32) -> Option<f32> {
        let stride = (self.thin + 4.0 * self.radius) / f32::from(HOPS);
        let places = (1..=HOPS).map(|hop| limit.min(place + stride * f32::from(hop)));
        places.into_iter().find(|&place| self.is_clear(place))
    }

    fn is_clear(&self, place: f32) -> bool {
        // The inside of a hollow post touches nothing, but has a wall close by at either end.
        let is_walled = |way: f32| {
            self.scenery.cast_ray(self.point(place), self.heading * way, |_| true).is_some()
        };
        self.scenery.distance(self.volume, self.pose(place), f32::MIN_POSITIVE) > 0.0
            && !(is_walled(-self.thin.min(place)) && is_walled(self.thin))
    }

    fn pose(&self, place: f32) -> Pose {
        Pose { position: self.point(place), rotation: self.rotation }
    }
}
