//! How the plane is seen. Everything in `both/` is written against these names.

use carom::Viewport;
pub(super) use carom::d2 as engine;
use carom::d2::{Aabb, Camera, Rotation, Spin};
use carom::glam::Vec2;
pub(super) use carom_scene::d2::Scene;

use crate::error::Result;

pub(super) const HAS_DEPTH: bool = false;

/// How far a point is beyond the near plane, of which there is none.
pub(super) fn clearance(_: &Camera, _: Vec2) -> f32 {
    0.0
}

pub(super) fn project(camera: &Camera, point: Vec2) -> Vec2 {
    camera.world_to_screen(point)
}

pub(super) fn unproject(camera: &Camera, pixel: Vec2, _as_deep_as: Vec2) -> Vec2 {
    camera.screen_to_world(pixel)
}

/// The camera in another viewport, where it shows all that it did.
pub(super) fn refit(camera: Camera, area: Viewport) -> Result<Camera> {
    let magnified = (area.size() / camera.viewport().size().max(Vec2::ONE)).min_element();
    Ok(camera.with_viewport(area).with_zoom(camera.zoom() * magnified)?)
}

/// Where cells are worth counting.
pub(super) fn heat_region(camera: &Camera) -> Option<Aabb> {
    Some(camera.frustum().bounds())
}

pub(super) fn describe_rotation(rotation: Rotation) -> String {
    format!("{:.3} rad", rotation.angle())
}

pub(super) fn describe_spin(spin: Spin) -> String {
    format!("{spin:.2} rad/s")
}

pub(super) fn of_either_dimension(scene: Scene) -> carom_scene::Scene {
    carom_scene::Scene::D2(Box::new(scene))
}
