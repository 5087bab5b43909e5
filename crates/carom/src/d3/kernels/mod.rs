//! The parts of the pair queries that are particular to 3D.

mod axes;
mod clip;
#[path = "../../both/nearest.rs"]
mod nearest;
mod polytope;
mod shear;
mod simplex;

use super::{dim, shape};

pub(crate) use axes::{best_edge_axis, best_hull_axis};
pub(crate) use clip::{Corners, Spots, clip_polygons};
pub(crate) use nearest::{Nearest, nearest_on_segment};
pub(crate) use polytope::Polytope;
pub(crate) use shear::Shear;
pub(crate) use simplex::{holds_ball, nearest_on_simplex, nearest_on_triangle, perpendicular};
