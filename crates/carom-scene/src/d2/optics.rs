//! The keys that only a 2D camera has.

use super::dim::{Rotation, engine};
use super::mounted::Mounted;
use crate::error::Result;
use crate::json::Node;
use crate::keys::unless;

super::format::camera! {
    /// Logical pixels for each unit.
    #[schema(extend("exclusiveMinimum" = 0, "default" = 1))]
    zoom: Option<f32>,
    /// Whether y points down the screen.
    #[schema(extend("default" = false))]
    y_down: Option<bool>,
}

pub(super) fn apply(
    given: &Camera,
    at: Node<'_>,
    Mounted { camera, .. }: Mounted,
) -> Result<engine::Camera> {
    let camera =
        at.check(given.rotation.into_iter().try_fold(camera, engine::Camera::with_rotation))?;
    let camera = at.check(given.zoom.into_iter().try_fold(camera, engine::Camera::with_zoom))?;
    Ok(given.y_down.into_iter().fold(camera, engine::Camera::with_y_down))
}

pub(super) fn describe(camera: &engine::Camera) -> Camera {
    let (zoom, y_down) = (Some(camera.zoom()), unless(camera.is_y_down(), false));
    Camera { zoom, y_down, ..Camera::default() }
}
