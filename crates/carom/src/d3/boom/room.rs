//! Where a boom starts, and how much of a camera fits there.

use glam::Vec3;

use super::scenery::Scenery;

/// In a tight spot the near plane comes in to no less than this share of its depth.
const LEAST_NEAR: f32 = 1.0 / 16.0;

/// An anchor lies on a surface if it is this near, as a share of its coordinates: a few roundings.
const ON_SURFACE: f32 = 8.0 * f32::EPSILON;

/// Pushes that free an anchor from a corner: one for each wall, and one to spare.
const MOST_PUSHES: usize = 4;

/// Measures the free space around a point against the `radius` that a camera needs.
pub(super) struct Room<'a> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) radius: f32,
}

impl Room<'_> {
    /// The share of the radius that is free, up to 1.
    pub(super) fn share_at(&self, point: Vec3) -> f32 {
        self.scenery.project(point, self.radius).map_or(1.0, |wall| wall.distance / self.radius)
    }

    /// A free point at or beside `anchor`, and the share of the volume that fits there.
    pub(super) fn start(&self, mut anchor: Vec3, eye: Vec3) -> (Vec3, f32) {
        let least = LEAST_NEAR * self.radius;
        // An anchor that lies on a two-sided surface belongs to the camera's side. One that is only
        // near it must stay on its own.
        let rounding = ON_SURFACE * (self.radius + anchor.abs().max_element());
        if self.scenery.project(anchor, rounding).is_some() {
            anchor += (eye - anchor).clamp_length_max((0.25 * least).max(2.0 * rounding));
        }
        for _ in 0..MOST_PUSHES {
            let Some(wall) = self.scenery.project(anchor, least) else { break };
            anchor = self.pushed(anchor, wall.point + wall.normal * (2.0 * least));
        }
        (anchor, self.share_at(anchor).clamp(LEAST_NEAR, 1.0))
    }

    /// Goes from a point to another, or in a narrow slot half the way to its other side.
    fn pushed(&self, from: Vec3, to: Vec3) -> Vec3 {
        match self.scenery.cast_ray(from, to - from, |_| true) {
            // A ray from inside a solid hits it at once, and that is the one to get out of.
            Some((distance, _)) if distance > 0.0 => from.move_towards(to, 0.5 * distance),
            _ => to,
        }
    }
}
