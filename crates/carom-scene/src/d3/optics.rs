//! The keys that only a 3D camera has.

use super::dim::engine::{self, Lens, Pose};
use super::dim::{Place, Rotation, Vector};
use super::mounted::{Mounted, counted_from};
use crate::error::{Result, unknown};
use crate::json::Node;
use crate::keys::TextOr;

/// The value of `far` for which JSON has no number.
const INFINITE: &str = "infinite";

super::format::camera! {
    /// Where it looks.
    target: Option<Place>,
    /// It goes with `target`. The default is +y.
    up: Option<Vector>,
    /// It goes with `rotation`: how far ahead lies the point that an orbit turns about.
    #[schema(extend("exclusiveMinimum" = 0))]
    target_distance: Option<f32>,
    #[schema(extend("default" = 0.1))]
    near: Option<f32>,
    /// A number, or for a perspective lens "infinite".
    #[schema(extend("default" = 1000, "pattern" = format!("^{INFINITE}$")))]
    far: Option<TextOr<f32>>,
    /// A perspective lens, in radians.
    #[schema(extend("exclusiveMinimum" = 0))]
    fov_y: Option<f32>,
    /// An orthographic lens, in units.
    #[schema(extend("exclusiveMinimum" = 0))]
    ortho_height: Option<f32>,
}

pub(super) fn apply(given: &Camera, at: Node<'_>, mounted: Mounted) -> Result<engine::Camera> {
    lens(given, at, aim(given, at, mounted)?)
}

fn aim(given: &Camera, at: Node<'_>, Mounted { camera, base }: Mounted) -> Result<engine::Camera> {
    const UP: Vector = [0.0, 1.0, 0.0];
    match (given.target, given.up, given.rotation, given.target_distance) {
        (Some(target), up, None, None) => at.check(camera.facing(counted_from(base, target), up.unwrap_or(UP))),
        (None, None, Some(rotation), None) => at.check(camera.with_rotation(rotation)),
        (None, None, Some(rotation), Some(distance)) => {
            let focused = camera.looking([0.0, 0.0, distance], [0.0; 3]).ok();
            let refusal = || at.at("target_distance").expected("above zero and at most 1e9");
            let focused = focused.filter(|_| distance > 0.0).ok_or_else(refusal)?;
            at.check(focused.with_pose(Pose::new(camera.position(), rotation)))
        }
        _ => Err(at.error(
            r#"a camera takes either "target" and perhaps "up", or "rotation" and perhaps "target_distance""#,
        )),
    }
}

fn lens(given: &Camera, at: Node<'_>, camera: engine::Camera) -> Result<engine::Camera> {
    let near = given.near.unwrap_or(camera.near());
    let far = match &given.far {
        None => camera.far(),
        Some(TextOr::Other(far)) => *far,
        Some(TextOr::Text(word)) if word == INFINITE => f32::INFINITY,
        Some(TextOr::Text(word)) => {
            return Err(at.at("far").error(unknown("far", word, [INFINITE].into_iter())));
        }
    };
    match (given.fov_y, given.ortho_height, camera.lens()) {
        (Some(fov_y), None, _) | (None, None, Lens::Perspective { fov_y, .. }) => {
            at.check(camera.perspective(fov_y, near, far))
        }
        (None, Some(height), _) => {
            at.check_at("ortho_height", camera.orthographic(height, near, far))
        }
        _ => Err(at.error(r#"a camera takes either "fov_y" or "ortho_height""#)),
    }
}

pub(super) fn describe(camera: &engine::Camera) -> Camera {
    // At the origin, the distance is read off with no rounding.
    let distance = camera.with_pose(Pose::IDENTITY).map(|camera| -camera.target().z);
    let target_distance = distance.ok().filter(|&distance| distance > 0.0);
    let (fov_y, ortho_height) = match camera.lens() {
        Lens::Perspective { fov_y, .. } => (Some(fov_y), None),
        Lens::Orthographic { height, .. } => (None, Some(height)),
        _ => (None, None),
    };
    let far = Some(match camera.far() {
        f32::INFINITY => TextOr::Text(INFINITE.to_owned()),
        far => TextOr::Other(far),
    });
    let near = Some(camera.near());
    Camera { target_distance, near, far, fov_y, ortho_height, ..Camera::default() }
}
