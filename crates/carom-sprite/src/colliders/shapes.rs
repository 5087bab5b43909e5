//! Colliders as carom shapes.

use std::sync::OnceLock;

use carom::d2::{Pose, Shape, Vector};

use super::{Colliders, Frame, NamedBox};
use crate::error::Result;

/// Which way a sprite looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    /// As the artist drew it.
    #[default]
    AsDrawn,
    /// With left and right swapped about the frame's origin.
    Mirrored,
}

/// A carom shape for each frame, made once and cheap to clone.
#[derive(Clone, Debug)]
pub struct Shapes {
    drawn: Vec<Option<Shape>>,
    mirrored: Vec<OnceLock<Option<Shape>>>,
}

impl Shapes {
    /// The shape of the frame with this index, or `None` if it is empty or there is no such frame.
    /// A mirror image is made when it is first asked for.
    pub fn get(&self, frame: usize, facing: Facing) -> Option<&Shape> {
        let drawn = self.drawn.get(frame)?.as_ref()?;
        match facing {
            Facing::AsDrawn => Some(drawn),
            // A mirror changes no size, so it is never refused.
            Facing::Mirrored => {
                self.mirrored[frame].get_or_init(|| drawn.scaled([-1.0, 1.0]).ok()).as_ref()
            }
        }
    }
}

impl Colliders {
    /// Makes the [shape](Frame::shape) of every frame.
    pub fn shapes(&self) -> Result<Shapes> {
        let drawn = self.frames.iter().map(Frame::shape).collect::<Result<Vec<_>>>()?;
        Ok(Shapes { mirrored: vec![OnceLock::new(); drawn.len()], drawn })
    }
}

impl Frame {
    /// Its polygons and circle as one shape, or `None` if it has neither. Outlines and their holes
    /// become closed polylines, which are hollow.
    pub fn shape(&self) -> Result<Option<Shape>> {
        self.join_parts().map_err(|error| crate::Error::from(error).in_frame(&self.name))
    }

    fn join_parts(&self) -> carom::Result<Option<Shape>> {
        let mut parts = Vec::with_capacity(self.polygons.len());
        for polygon in self.polygons.iter().chain(&self.holes) {
            let points = polygon.iter().copied();
            let part =
                if self.outlined { Shape::closed_polyline(points) } else { Shape::convex(points) };
            parts.push((part?, Pose::IDENTITY));
        }
        if let Some(circle) = self.circle {
            parts.push((Shape::ball(circle.radius)?, circle.center.into()));
        }
        match parts.as_slice() {
            [] => Ok(None),
            [(only, pose)] if *pose == Pose::IDENTITY => Ok(Some(only.clone())),
            _ => Shape::compound(parts).map(Some),
        }
    }
}

impl NamedBox {
    /// The box as a solid shape, in its place in the frame.
    pub fn shape(&self, facing: Facing) -> Result<Shape> {
        let side = Vector::new(if facing == Facing::Mirrored { -1.0 } else { 1.0 }, 1.0);
        Ok(Shape::convex(self.corners().map(|corner| side * Vector::from(corner)))?)
    }

    /// With a positive area.
    pub(crate) fn corners(&self) -> [[f32; 2]; 4] {
        let Self { min, max, .. } = *self;
        [min, [max[0], min[1]], max, [min[0], max[1]]]
    }
}
