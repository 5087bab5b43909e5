//! A pointer's ray in the plane.

use bevy_ecs::entity::Entity;
use bevy_math::primitives::InfinitePlane3d;
use bevy_math::{Ray3d, Vec3};
use bevy_picking::backend::HitData;
use bevy_transform::components::GlobalTransform;

use super::dim;
use super::engine::{Camera, Picked};

/// Marks the cameras that do not see this dimension.
pub(super) type ForeignCamera = bevy_camera::Camera3d;

/// A camera whose middle pixel is where a ray meets the plane.
pub(super) fn camera_along(ray: Ray3d) -> carom::Result<Camera> {
    let plane = InfinitePlane3d::new(Vec3::Z);
    let point = ray.plane_intersection_point(Vec3::ZERO, plane).unwrap_or(ray.origin);
    Camera::new([2.0; 2]).at(point.truncate())
}

/// The entity's z says what is on top, and whether it is before the camera at all.
pub(super) fn hit_data(
    camera: Entity,
    ray: Ray3d,
    hit: &Picked,
    own: &GlobalTransform,
) -> Option<HitData> {
    let point = dim::vector(hit.point).extend(own.translation().z);
    let depth = (point - ray.origin).dot(*ray.direction);
    (depth >= 0.0).then(|| HitData::new(camera, depth, Some(point), Some(Vec3::Z)))
}
