//! Makes and describes what a camera has in either dimension.

use carom::{Target, Viewport};

use super::dim::engine::Camera;
use super::{dim, format, optics};
use crate::error::Result;
use crate::json::Node;
use crate::keys::unless;

pub(super) fn make(given: &format::Camera, at: Node<'_>) -> Result<Camera> {
    let [x, y, width, height] = given.viewport;
    let viewport = at.check_at("viewport", Viewport::new([x, y], [width, height]))?;
    let viewport = given.order.into_iter().fold(viewport, Viewport::with_order);
    let viewport =
        given.texture.map(Target::Texture).into_iter().fold(viewport, Viewport::with_target);
    let viewport =
        at.check(given.dpi_scale.into_iter().try_fold(viewport, Viewport::with_dpi_scale))?;
    let camera = given.mask.into_iter().fold(Camera::new(viewport), Camera::with_mask);
    optics::apply(given, at, at.check(camera.at(given.position))?)
}

pub(super) fn describe(name: &str, camera: &Camera) -> format::Camera {
    let viewport = camera.viewport();
    let (origin, size) = (viewport.origin(), viewport.size());
    format::Camera {
        name: Some(name.to_owned()),
        viewport: [origin.x, origin.y, size.x, size.y],
        dpi_scale: unless(viewport.dpi_scale(), 1.0),
        order: unless(viewport.order(), 0),
        texture: if let Target::Texture(number) = viewport.target() { Some(number) } else { None },
        mask: unless(camera.mask(), u64::MAX),
        position: camera.position().into(),
        rotation: Some(dim::written_rotation(camera.rotation())),
        ..optics::describe(camera)
    }
}
