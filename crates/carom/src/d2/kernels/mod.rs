//! The parts of the pair queries that are particular to 2D.

mod axes;

#[path = "../../both/nearest.rs"]
mod nearest;
mod polytope;
mod shear;
mod simplex;

use super::dim;

pub(crate) use axes::{best_edge_axis, best_hull_axis};

pub(crate) use nearest::{Nearest, nearest_on_segment};
pub(crate) use polytope::Polytope;
pub(crate) use shear::Shear;
pub(crate) use simplex::{holds_ball, nearest_on_simplex, nearest_on_triangle, perpendicular};

use super::shape;
use dim::DVector;

/// The corners of a face.
pub(crate) type Corners = arrayvec::ArrayVec<DVector, 2>;

/// Points of contact with their gaps: the ends of an edge, and the deepest point.
pub(crate) type Spots = arrayvec::ArrayVec<(DVector, f64), 3>;

/// Faces in the plane are edges, so there is never a polygon to clip.
#[inline(always)]
pub(crate) fn clip_polygons(_: &Corners, _: &Corners, _: DVector, _: &mut Spots) -> bool {
    false
}
