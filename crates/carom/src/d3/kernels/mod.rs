//! The parts of the pair queries that are particular to 3D.

mod clip;
mod cuboids;
#[path = "../../both/nearest.rs"]
mod nearest;
mod polytope;
mod portal;
mod shear;
mod simplex;
#[cfg(test)]
mod tests;

use super::{dim, math, query, shape};

pub(crate) use clip::{Corners, Spots, aside, clip_polygons};
pub(crate) use nearest::{Nearest, most, nearest_on_segment};
pub(crate) use polytope::Polytope;
pub(crate) use shear::Shear;
pub(crate) use simplex::{holds_ball, nearest_on_simplex, nearest_on_triangle, perpendicular};
