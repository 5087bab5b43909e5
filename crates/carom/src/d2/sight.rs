//! What the cursor meets in the plane: whatever a small disc touches.

use glam::Vec2;

use super::camera::Camera;
use super::math::Aabb;
use super::math::Frame;
use super::query::{RayHit, project};
use super::shape::{Core, Shape};
use crate::base::each::Each;

/// A cursor in the world.
pub(super) struct Sight {
    point: Vec2,
    /// The slack in world units.
    radius: f64,
}

impl Sight {
    pub(super) const HAS_DEPTH: bool = false;

    /// `radius` is the slack in pixels.
    pub(super) fn new(camera: &Camera, cursor: Vec2, radius: f32) -> Self {
        let radius = f64::from(radius) * f64::from(camera.pixel_size());
        Self { point: camera.screen_to_world(cursor), radius }
    }

    /// Where it meets a shape within `limit`, and whether it does so without its slack.
    pub(super) fn meet(&self, shape: &Shape, frame: &Frame, limit: f64) -> Option<(RayHit, bool)> {
        let edge = project(shape, frame, self.point, self.radius.min(limit))?;
        let direct = edge.distance <= 0.0;
        let (distance, point) =
            if direct { (0.0, self.point) } else { (edge.distance, edge.point) };
        Some((RayHit { distance, point, normal: edge.normal, piece: edge.piece }, direct))
    }

    /// The weights of a segment's ends that give a point on it.
    pub(super) fn weights(ends: [Vec2; 2], frame: &Frame, point: Vec2) -> Vec2 {
        let [a, b] = ends.each(|end| end.as_dvec2());
        let along = (frame.local_point(point.as_dvec2()) - a).dot(b - a);
        let share = (along / a.distance_squared(b).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32;
        Vec2::new(1.0 - share, share)
    }
}

/// What a camera sees between two pixels, in its own axes.
pub(super) fn volume_between(camera: &Camera, pixels: [Vec2; 2], _near: Aabb) -> Option<Shape> {
    let seen = Aabb::from_points(pixels.each(|pixel| camera.screen_to_view(pixel)));
    let (center, half_extents) = (seen.center(), seen.half_extents());
    Shape::from_core(Core::Cuboid { center, half_extents }, 0.0).ok()
}
