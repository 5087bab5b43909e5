//! Makes and describes what a camera has in either dimension.

use carom::{Target, Viewport};

use super::dim::engine::{BodyKind, Camera, DVector, World};
use super::mounted::{Mounted, counted_from};
use super::scene::{Scene, taken};
use super::{dim, format, optics};
use crate::error::Result;
use crate::json::Node;
use crate::keys::unless;
use crate::limits;

/// Metres: beyond this an `f32` is too coarse to look at small things.
const FAR: f64 = 256.0;

impl Scene {
    pub(super) fn add_cameras(&mut self, list: Node<'_>) -> Result<()> {
        for (index, node) in list.at_most(limits::CAMERAS)?.enumerate() {
            let given: format::Camera = node.read()?;
            let name = given.name.clone().unwrap_or_else(|| index.to_string());
            if let Some(twin) = self.cameras().position(|(known, _)| known == name) {
                return Err(taken(node, &name, "cameras", twin));
            }
            self.cameras.push((name, make(&given, node, &self.world)?));
        }
        Ok(())
    }

    /// Moves the [world's origin](World::set_origin) to the first camera, or else the first body
    /// that can move, if that is far from it. Pictures and picking are then exact there.
    pub fn center_origin(&mut self) {
        // A replay's calls count from the origin that they were made with.
        if self.playback.is_some() {
            return;
        }
        let mover = self.world.bodies().min_by_key(|body| body.kind() == BodyKind::Static);
        let camera = self.cameras.first().map(|(_, own)| own.position());
        let center = camera.or(mover.map(|body| body.absolute_position()));
        if let Some(center) = center.filter(|&own| is_far(own - self.world.origin(), &self.world)) {
            // What is in a world is in range.
            _ = self.world.set_origin(center.round());
        }
    }
}

fn is_far(offset: DVector, world: &World) -> bool {
    offset.abs().max_element() > FAR * f64::from(world.units_per_meter())
}

fn make(given: &format::Camera, at: Node<'_>, world: &World) -> Result<Mounted> {
    let [x, y, width, height] = given.viewport;
    let viewport = at.check_at("viewport", Viewport::new([x, y], [width, height]))?;
    let viewport = given.order.into_iter().fold(viewport, Viewport::with_order);
    let viewport =
        given.texture.map(Target::Texture).into_iter().fold(viewport, Viewport::with_target);
    let viewport =
        at.check(given.dpi_scale.into_iter().try_fold(viewport, Viewport::with_dpi_scale))?;
    let camera = given.mask.into_iter().fold(Camera::new(viewport), Camera::with_mask);
    // An eye that no world can reach is left for the camera to refuse.
    let eye = DVector::from(given.position);
    let base = if is_far(eye, world) && World::new().set_origin(eye.round()).is_ok() {
        eye.round()
    } else {
        DVector::ZERO
    };
    let camera = at.check(camera.at(counted_from(base, given.position)))?;
    Ok(Mounted { camera: optics::apply(given, at, Mounted { camera, base })?, base })
}

pub(super) fn describe(name: &str, mounted @ Mounted { camera, .. }: &Mounted) -> format::Camera {
    let viewport = camera.viewport();
    let (origin, size) = (viewport.origin(), viewport.size());
    format::Camera {
        name: Some(name.to_owned()),
        viewport: [origin.x, origin.y, size.x, size.y],
        dpi_scale: unless(viewport.dpi_scale(), 1.0),
        order: unless(viewport.order(), 0),
        texture: if let Target::Texture(number) = viewport.target() { Some(number) } else { None },
        mask: unless(camera.mask(), u64::MAX),
        position: mounted.position().into(),
        rotation: Some(dim::written_rotation(camera.rotation())),
        ..optics::describe(camera)
    }
}
