//! Makes and describes what a camera has in either dimension.

use carom::{Target, Viewport};

use super::dim::engine::{BodyKind, Camera, DVector, World};
use super::scene::Scene;
use super::{dim, format, optics};
use crate::error::Result;
use crate::json::Node;
use crate::keys::unless;

/// Metres: beyond this an `f32` is too coarse to look at small things.
const FAR: f64 = 256.0;

/// A camera, and the absolute position that it counts from.
#[derive(Clone, Copy)]
pub(super) struct Mounted {
    pub(super) camera: Camera,
    pub(super) base: DVector,
}

impl Mounted {
    /// The camera as it is in a world. One that is out of range stops at the end of it.
    pub(super) fn seen_in(&self, world: &World) -> Camera {
        if self.base == world.origin() {
            return self.camera;
        }
        let position = self.position() - world.origin();
        self.camera
            .at(position.to_array().map(|own| own.clamp(-1e9, 1e9) as f32))
            .unwrap_or(self.camera)
    }

    fn position(&self) -> DVector {
        self.base + DVector::from(self.camera.position())
    }
}

impl Scene {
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

pub(super) fn make(given: &format::Camera, at: Node<'_>, world: &World) -> Result<Mounted> {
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

pub(super) fn counted_from(base: DVector, place: dim::Place) -> dim::Vector {
    (DVector::from(place) - base).to_array().map(|own| own as f32)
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
