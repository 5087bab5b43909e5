//! The cells of a grid that a shape covers.

use super::dim::{Vector, widen};
use super::index::{Cell, Grid};
use super::math::Aabb;
use super::math::Frame;
use super::pieces::search_limit;
use super::shape::{Convex, Core, Shape};
use super::{Difference, Placed};
use crate::base::error::{Error, Result};

impl<'a> Placed<'a> {
    /// Exactly the cells of `grid` that the shape touches or overlaps, each once. A mesh or a
    /// polyline is hollow, and covers only the cells that its surface meets.
    ///
    /// A half-space covers cells without end, and is refused.
    pub fn cells(&self, grid: Grid) -> Result<impl Iterator<Item = Cell> + use<'a>> {
        if !self.shape.is_bounded() {
            let problem = "holds a half-space, which covers cells without end; use a box";
            return Err(Error::invalid("shape", problem));
        }
        self.cells_within(grid, Aabb::EVERYTHING)
    }

    /// Those of the cells that also touch `region`.
    pub(crate) fn cells_within(
        &self,
        grid: Grid,
        region: Aabb,
    ) -> Result<impl Iterator<Item = Cell> + use<'a>> {
        let (shape, frame) = (self.shape, self.frame()?);
        let own = padded(frame.bounds(shape.local_bounds()));
        let region = Aabb { min: own.min.max(region.min), max: own.max.min(region.max) };
        Ok(grid.cells_where(region, move |block| touches(shape, &frame, block)))
    }
}

fn padded(region: Aabb) -> Aabb {
    region.grown(search_limit(0.0, region))
}

fn touches(shape: &Shape, frame: &Frame, block: Aabb) -> bool {
    let half_extents = block.half_extents();
    let cuboid = Convex { core: Core::Cuboid { center: Vector::ZERO, half_extents }, radius: 0.0 };
    let frame = frame.sees(&Frame::IDENTITY.shifted(widen(block.min).midpoint(widen(block.max))));
    // Rounding the half extents must not lose a shape that lies exactly on a face.
    let slack = f64::from(f32::EPSILON * half_extents.max_element());
    let mut found = false;
    shape.visit_overlaps(padded(frame.piece_bounds(&cuboid)), |index| {
        found |= Difference { a: &shape.piece(index), b: &cuboid, frame: &frame }.is_within(slack);
        !found
    });
    found
}
