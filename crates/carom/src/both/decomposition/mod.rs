//! Convex stand-ins for a shape: its hull, and the pieces that a moving mesh collides as.

mod cover;
mod error;
mod feet;
mod outside;
mod reduce;
mod region;
mod samples;
#[cfg(test)]
mod tests;

use super::dim::{Vector, narrow, widen};
use super::shape::{Core, Shape};
#[cfg(test)]
use super::testing;
use super::{dim, math, query, shape};
use crate::base::error::{Error, Result};

/// A curved piece is sampled toward a grid with this many steps along each edge of a cube.
const CURVE_STEPS: usize = 12;

impl Shape {
    /// The convex hull of this shape, with at most `max_vertices` corners.
    ///
    /// The corners are points of the shape, and those that stand out most are kept, so a reduced
    /// hull lies inside the full one. A hull needs one more corner than there are dimensions.
    pub fn convex_hull(&self, max_vertices: usize) -> Result<Self> {
        if max_vertices <= dim::DIM {
            let problem = format_args!("must be above {}, but is {max_vertices}", dim::DIM);
            return Err(Error::invalid("max_vertices", problem));
        }
        let mut points = Vec::<Vector>::new();
        for piece in self.pieces().filter(|_| self.is_bounded()) {
            if piece.radius == 0.0 && !matches!(piece.core, Core::Smooth(_)) {
                points.extend(piece.core.corners().map(narrow));
                continue;
            }
            let steps = if self.piece_count() > 64 { 1 } else { CURVE_STEPS };
            points.extend(shape::smooth::directions(steps).map(|toward| {
                let rounding = widen(narrow(toward.normalize()) * piece.radius);
                narrow(piece.core.support(toward) + rounding)
            }));
        }
        if points.is_empty() {
            return Err(Error::invalid("shape", "has no hull, as it is empty or has no bounds"));
        }
        Self::convex(reduce::hull_within(&points, max_vertices, 0.0).corners().map(narrow))
    }

    /// What this shape collides as on a dynamic body or a character: itself, except that each bare
    /// mesh or polyline is replaced by solid convex pieces within 2% of its size.
    ///
    /// The work is done once and shared by clones and scaled copies. Call it while loading a level,
    /// so that adding the first such body is quick. A shape with no thickness is refused.
    pub fn solid(&self) -> Result<Self> {
        self.solid_by(cover::cover)
    }
}
