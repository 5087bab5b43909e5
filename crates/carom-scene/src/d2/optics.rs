//! The keys that only a 2D camera has.

use carom::d2::Camera;

use super::dim::Rotation;
use crate::error::Result;
use crate::json::{Fields, Object};

pub(super) const KEYS: &[&str] = &["zoom", "y_down"];

pub(super) fn read(keys: Fields<'_>, camera: Camera) -> Result<Camera> {
    let camera = keys.try_apply::<_, Rotation>("rotation", camera, Camera::with_rotation)?;
    let camera = keys.try_apply("zoom", camera, Camera::with_zoom)?;
    keys.apply("y_down", camera, Camera::with_y_down)
}

pub(super) fn write(camera: &Camera, object: Object) -> Object {
    object.with("zoom", camera.zoom()).unless("y_down", camera.is_y_down(), false)
}
