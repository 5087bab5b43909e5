//! A camera that keeps its place when the origin of its world moves.

use super::dim;
use super::dim::engine::{Camera, DVector, World};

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

    pub(super) fn position(&self) -> DVector {
        self.base + DVector::from(self.camera.position())
    }
}

pub(super) fn counted_from(base: DVector, place: dim::Place) -> dim::Vector {
    (DVector::from(place) - base).to_array().map(|own| own as f32)
}
