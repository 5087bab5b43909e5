//! Shapes, with their scale, bounds and mass. Every shape is made of convex pieces.

pub(super) mod affine;
mod bounds;
mod build;
mod cloud;
mod compound;
mod convex;
mod enclosed;
mod face;
mod hull;
mod mass;
pub(super) mod moments;
mod pieces;
mod ring;
pub(super) mod smooth;
mod solid;
mod sphere;
mod surface;
#[cfg(test)]
mod tests;
mod transform;

#[cfg(test)]
use super::testing;
use super::{dim, hull as wrapping, index, mass as rounding};

pub(crate) use build::checked_points;
pub(crate) use cloud::{Cloud, heights};
pub(crate) use convex::{Convex, Core, Face};
pub(crate) use hull::{Hull, Polygon};
pub use mass::MassProperties;
pub use pieces::Shape;
pub(crate) use ring::convex_ring;
pub use sphere::Sphere;
