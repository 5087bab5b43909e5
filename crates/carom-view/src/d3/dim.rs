//! How space is seen. Everything in `both/` is written against these names.

use carom::Viewport;
pub(super) use carom::d3 as engine;
use carom::d3::{Aabb, Camera, Lens, Rotation};
use carom::glam::{Vec2, Vec3};
pub(super) use carom_scene::d3::Scene;

use crate::caption::fixed;
use crate::error::Result;

pub(super) const HAS_DEPTH: bool = true;

/// How far a point is beyond the near plane.
pub(super) fn clearance(camera: &Camera, point: Vec3) -> f32 {
    camera.depth(point) - camera.near()
}

/// For a point that is beyond the near plane.
pub(super) fn project(camera: &Camera, point: Vec3) -> Vec2 {
    camera.world_to_screen(point).unwrap_or_default()
}

pub(super) fn unproject(camera: &Camera, pixel: Vec2, as_deep_as: Vec3) -> Vec3 {
    camera.screen_to_world(pixel, camera.depth(as_deep_as))
}

/// The camera in another viewport, where it shows all that it did.
pub(super) fn refit(camera: Camera, area: Viewport) -> Result<Camera> {
    let aspect = |viewport: Viewport| viewport.size().x / viewport.size().y;
    let narrowed = (aspect(camera.viewport()) / aspect(area)).max(1.0);
    magnified(camera.with_viewport(area), 1.0 / narrowed)
}

/// The camera with a lens that shows things `factor` times as large.
pub(super) fn magnified(camera: Camera, factor: f32) -> Result<Camera> {
    let (near, far) = (camera.near(), camera.far());
    Ok(match camera.lens() {
        Lens::Perspective { fov_y, .. } if factor != 1.0 => {
            camera.perspective(2.0 * ((fov_y / 2.0).tan() / factor).atan(), near, far)?
        }
        Lens::Orthographic { height, .. } => camera.orthographic(height / factor, near, far)?,
        _ => camera,
    })
}

/// Where cells are worth counting: wherever a collider is.
pub(super) fn heat_region(_: &Camera) -> Option<Aabb> {
    None
}

pub(super) fn describe_rotation(rotation: Rotation) -> String {
    rotation.to_array().map(|part| fixed(part, 2)).join(" ")
}

pub(super) fn describe_spin(spin: Vec3) -> String {
    spin.to_array().map(|part| fixed(part, 2)).join("  ")
}

pub(super) fn of_either_dimension(scene: Scene) -> carom_scene::Scene {
    carom_scene::Scene::D3(Box::new(scene))
}
