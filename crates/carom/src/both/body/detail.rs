//! How closely a collider follows its shape.

use super::shape::{Core, Shape};
use crate::base::error::Result;

/// What stands for a collider's shape in the step, in queries and in picking.
///
/// The mass is always that of the shape itself, so a change of detail never changes how a body
/// flies. A shape with a half-space in it has no bounds, and stays exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Detail {
    /// The shape itself.
    #[default]
    Exact,
    /// Its [bounding sphere](Shape::bounding_sphere), or in 2D its bounding circle.
    Sphere,
    /// Its bounding box, in its own axes.
    Box,
}

impl Detail {
    /// The shape that stands for `shape`.
    pub(crate) fn of(self, shape: &Shape) -> Result<Shape> {
        match self {
            Self::Sphere if shape.is_bounded() => {
                let sphere = shape.bounding_sphere();
                Shape::from_core(Core::Point(sphere.center), sphere.radius)
            }
            Self::Box if shape.is_bounded() => {
                let bounds = shape.local_bounds();
                let (center, half_extents) = (bounds.center(), bounds.half_extents());
                Shape::from_core(Core::Cuboid { center, half_extents }, 0.0)
            }
            _ => Ok(shape.merged()),
        }
    }

    /// The same for a body that is pushed, which needs a thickness.
    pub(crate) fn solid_of(self, shape: &Shape) -> Result<Shape> {
        match self {
            Self::Exact => shape.merged().solid(),
            // The box of a flat mesh is as thick as the mesh would be.
            _ => self.of(shape)?.solid().or_else(|_| self.of(&shape.skinned()?)),
        }
    }
}
