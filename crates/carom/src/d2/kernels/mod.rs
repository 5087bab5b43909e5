//! The parts of the pair queries that are particular to 2D.

#[path = "../../both/nearest.rs"]
mod nearest;
mod polygon;
mod polytope;
mod shear;
mod shortcuts;
mod simplex;
#[cfg(test)]
mod tests;

use super::{dim, math, query, shape};

pub(crate) use nearest::{Nearest, most, nearest_on_segment};
pub(crate) use polytope::Polytope;
pub(crate) use shear::Shear;
pub(crate) use simplex::{holds_ball, nearest_on_simplex, nearest_on_triangle, perpendicular};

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

/// A contact in the plane has no width beside its length.
#[inline(always)]
pub(crate) fn aside(_normal: DVector, _along: DVector) -> DVector {
    DVector::ZERO
}
