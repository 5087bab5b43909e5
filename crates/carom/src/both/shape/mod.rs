//! Shapes, with their scale, bounds and mass. Every shape is made of convex pieces.

pub(super) mod affine;
mod bounds;
mod build;
pub(super) mod cloud;
mod compound;
pub(super) mod convex;
mod digest;
pub(super) mod drawn;
mod enclosed;
mod face;
pub(super) mod hull;
mod mass;
pub(super) mod moments;
mod pieces;
#[allow(dead_code, reason = "only 2D makes tile maps")]
mod quadtree;
mod recipe;
mod ring;
pub(super) mod smooth;
mod solid;
mod sphere;
mod surface;
#[cfg(test)]
mod tests;
#[allow(dead_code, reason = "only 2D makes tile maps")]
pub(super) mod tiles;
mod transform;

#[cfg(test)]
use super::testing;
use super::{Facet, dim, hull as wrapping, index, mass as rounding, math};

pub(crate) use build::checked_points;
pub(crate) use convex::{Convex, Core};
pub(crate) use hull::Polygon;
pub use mass::MassProperties;
pub use pieces::Shape;
pub use recipe::Recipe;
pub(crate) use ring::convex_ring;
pub(crate) use solid::{Cover, SKIN};
pub use sphere::Sphere;
pub(crate) use surface::Surface;
