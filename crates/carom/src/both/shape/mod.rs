//! Shapes, with their scale, bounds and mass. Every shape is made of convex pieces.

pub(super) mod affine;
mod bounds;
mod build;
pub(super) mod cloud;
pub(super) mod column;
mod compound;
pub(super) mod convex;
mod digest;
pub(super) mod drawn;
mod enclosed;
mod face;
mod height_field;
pub(super) mod hull;
pub(super) mod lattice;
mod library;
mod mass;
mod material;
pub(super) mod moments;
mod pieces;
mod recipe;
mod ring;
pub(super) mod smooth;
mod solid;
mod sphere;
mod stored;
mod surface;
#[cfg(test)]
mod tests;
mod transform;
mod voxel_shape;

#[cfg(test)]
use super::testing;
use super::{Facet, dim, hull as wrapping, index, mass as rounding, math, shapes};

pub(crate) use build::checked_points;
pub(crate) use convex::{Convex, Core};
pub(crate) use hull::Polygon;
pub use library::ShapeLibrary;
pub use mass::MassProperties;
pub use material::{Combine, Material, MaterialSettings};
pub use pieces::Shape;
pub use recipe::Recipe;
pub(crate) use ring::convex_ring;
pub(crate) use solid::{Cover, SKIN};
pub use sphere::Sphere;
pub(crate) use surface::Surface;
