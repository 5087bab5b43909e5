//! The keys that only a 3D camera has.

use carom::d3::{Camera, Lens};

use super::dim::{Rotation, Vector};
use crate::error::Result;
use crate::json::Fields;

pub(super) const KEYS: &[&str] = &["target", "up", "near", "far", "fov_y", "ortho_height"];

/// The value of `far` for which JSON has no number.
const INFINITE: &str = "infinite";

pub(super) fn read(keys: Fields<'_>, camera: Camera) -> Result<Camera> {
    lens(keys, aim(keys, camera)?)
}

fn aim(keys: Fields<'_>, camera: Camera) -> Result<Camera> {
    let up: Option<Vector> = keys.optional("up")?;
    match (keys.optional::<Vector>("target")?, keys.optional::<Rotation>("rotation")?, up) {
        (Some(target), None, _) => keys.check(camera.facing(target, up.unwrap_or([0.0, 1.0, 0.0]))),
        (None, Some(rotation), None) => keys.check(camera.with_rotation(rotation)),
        _ => Err(keys.error(r#"a camera takes either "target" and perhaps "up", or "rotation""#)),
    }
}

fn lens(keys: Fields<'_>, camera: Camera) -> Result<Camera> {
    let near = keys.optional("near")?.unwrap_or(camera.near());
    let far = match keys.get("far") {
        Some(far) if far.read::<&str>().is_ok() => {
            far.choice("far", &[(INFINITE, f32::INFINITY)])?
        }
        far => far.map_or(Ok(camera.far()), |far| far.read())?,
    };
    match (keys.optional("fov_y")?, keys.optional("ortho_height")?, camera.lens()) {
        (Some(fov_y), None, _) | (None, None, Lens::Perspective { fov_y, .. }) => {
            keys.check(camera.perspective(fov_y, near, far))
        }
        (None, Some(height), _) => {
            keys.check_at("ortho_height", camera.orthographic(height, near, far))
        }
        _ => Err(keys.error(r#"a camera takes either "fov_y" or "ortho_height""#)),
    }
}
