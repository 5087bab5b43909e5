//! Reads the keys that a camera has in either dimension.

use carom::{Target, Viewport};

use super::dim::Vector;
use super::dim::engine::Camera;
use super::optics;
use crate::error::Result;
use crate::json::{Fields, Node};

pub(super) const KEYS: &[&str] =
    &["name", "viewport", "dpi_scale", "order", "texture", "mask", "position", "rotation"];

pub(super) fn keys(node: Node<'_>) -> Result<Fields<'_>> {
    Fields::new(node, &[KEYS, optics::KEYS])
}

pub(super) fn read(keys: Fields<'_>) -> Result<Camera> {
    let camera = keys.apply::<_, u64>("mask", Camera::new(viewport(keys)?), Camera::with_mask)?;
    optics::read(keys, keys.check(camera.at(keys.required::<Vector>("position")?))?)
}

fn viewport(keys: Fields<'_>) -> Result<Viewport> {
    let [x, y, width, height] = keys.required("viewport")?;
    let viewport = keys.check_at("viewport", Viewport::new([x, y], [width, height]))?;
    let viewport = keys.apply("order", viewport, Viewport::with_order)?;
    let viewport =
        keys.apply("texture", viewport, |it, number| it.with_target(Target::Texture(number)))?;
    keys.try_apply("dpi_scale", viewport, Viewport::with_dpi_scale)
}
