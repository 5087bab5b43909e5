//! A pointer's ray in space.

use bevy_ecs::entity::Entity;
use bevy_math::Ray3d;
use bevy_picking::backend::HitData;
use bevy_transform::components::{GlobalTransform, Transform};

use super::dim;
use super::engine::{Camera, Picked};

/// Marks the cameras that do not see this dimension.
pub(super) type ForeignCamera = bevy_camera::Camera2d;

/// A camera whose middle pixel sees along a ray.
pub(super) fn camera_along(ray: Ray3d) -> carom::Result<Camera> {
    const FAR: f32 = 1e8;
    let rotation = Transform::IDENTITY
        .looking_to(ray.direction, ray.direction.any_orthonormal_vector())
        .rotation;
    Camera::new([2.0; 2]).orthographic(1.0, 0.0, FAR)?.at(ray.origin)?.with_rotation(rotation)
}

pub(super) fn hit_data(
    camera: Entity,
    _: Ray3d,
    hit: &Picked,
    _: &GlobalTransform,
) -> Option<HitData> {
    let [point, normal] = [hit.point, hit.normal].map(dim::vector);
    Some(HitData::new(camera, hit.distance, Some(point), Some(normal)))
}
