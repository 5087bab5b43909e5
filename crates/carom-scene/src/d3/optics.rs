//! The keys that only a 3D camera has.

use carom::d3::{Camera, Lens, Pose};

use super::dim::{Rotation, Vector};
use crate::error::Result;
use crate::json::{Fields, Object};

pub(super) const KEYS: &[&str] =
    &["target", "up", "target_distance", "near", "far", "fov_y", "ortho_height"];

/// The value of `far` for which JSON has no number.
const INFINITE: &str = "infinite";

pub(super) fn read(keys: Fields<'_>, camera: Camera) -> Result<Camera> {
    lens(keys, aim(keys, camera)?)
}

fn aim(keys: Fields<'_>, camera: Camera) -> Result<Camera> {
    const UP: Vector = [0.0, 1.0, 0.0];
    let (target, up) = (keys.optional::<Vector>("target")?, keys.optional::<Vector>("up")?);
    let distance = keys.get("target_distance");
    match (target, up, keys.optional::<Rotation>("rotation")?, distance) {
        (Some(target), _, None, None) => keys.check(camera.facing(target, up.unwrap_or(UP))),
        (None, None, Some(rotation), None) => keys.check(camera.with_rotation(rotation)),
        (None, None, Some(rotation), Some(node)) => {
            let distance: f32 = node.read()?;
            let focused = camera.looking([0.0, 0.0, distance], [0.0; 3]).ok();
            let focused = focused.filter(|_| distance > 0.0);
            let focused = focused.ok_or_else(|| node.expected("above zero and at most 1e9"))?;
            keys.check(focused.with_pose(Pose::new(camera.position(), rotation)))
        }
        _ => Err(keys.error(
            r#"a camera takes either "target" and perhaps "up", or "rotation" and perhaps "target_distance""#,
        )),
    }
}

fn lens(keys: Fields<'_>, camera: Camera) -> Result<Camera> {
    let near = keys.optional("near")?.unwrap_or(camera.near());
    let far = match keys.get("far") {
        Some(far) if far.as_text().is_some() => far.choice("far", &[(INFINITE, f32::INFINITY)])?,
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

pub(super) fn write(camera: &Camera, object: Object) -> Object {
    // At the origin, the distance is read off with no rounding.
    let distance = camera.with_pose(Pose::IDENTITY).map(|camera| -camera.target().z);
    let object = object.maybe("target_distance", distance.ok().filter(|&distance| distance > 0.0));
    let object = match camera.lens() {
        Lens::Perspective { fov_y, .. } => object.with("fov_y", fov_y),
        Lens::Orthographic { height, .. } => object.with("ortho_height", height),
        _ => object,
    };
    match camera.far() {
        f32::INFINITY => object.with("near", camera.near()).with("far", INFINITE),
        far => object.with("near", camera.near()).with("far", far),
    }
}
