//! The shapes that only the plane has.

use std::slice::Chunks;

use super::dim::Vector;
use super::shape::lattice::{tile_kind::TileKind, tiles::Tile};
use super::shape::{Shape, checked_points};
use crate::base::error::{Error, Result};

/// A sample or a cell of a height field, counted along x.
pub type FieldIndex = u32;

pub(super) fn to_place(index: FieldIndex) -> [u32; 2] {
    [index, 0]
}

pub(super) fn from_place([column, _]: [u32; 2]) -> FieldIndex {
    column
}

impl Shape {
    /// Ground through samples that are `cell_size` apart along x, with the first at x = 0. It is
    /// solid below, to [a depth](Self::with_field_depth), and has from 1 to 2²⁰ cells.
    ///
    /// ```
    /// let hill = carom::d2::Shape::height_field([0.0, 1.0, 3.0, 2.0], 2.0)?;
    /// assert_eq!(hill.height_at([3.0, 0.0]), Some(2.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn height_field(heights: impl IntoIterator<Item = f32>, cell_size: f32) -> Result<Self> {
        Self::from_height_rows([heights].into_iter(), Vector::new(cell_size, 1.0))
    }

    /// The two-sided chain of segments through two or more points. Segment `i` starts at point `i`.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        let points = checked_points("points", points, 2)?;
        Ok(Self::from_facets(points.array_windows().copied().collect()))
    }

    /// A [polyline](Self::polyline) with one more segment, from the last point to the first. It is
    /// hollow: what lies inside does not touch it.
    pub fn closed_polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        let mut points = checked_points("points", points, 2)?;
        points.push(points[0]);
        Self::polyline(points)
    }
}

pub(super) fn stored_taper(_: [f32; 2], _: bool) -> Result<Shape> {
    Err(Error::invalid("shape", "is a cylinder or a cone, which only space has"))
}

/// A tile map that a snapshot holds.
pub(super) fn stored_tiles(
    rows: Chunks<'_, Tile>,
    size: Vector,
    kinds: Vec<TileKind>,
) -> Result<Shape> {
    Shape::tile_map(rows.map(|row| row.iter().copied()), size, kinds)
}

#[cfg(test)]
pub(super) mod tests {
    use std::f32::consts::PI;

    use super::*;

    /// The solids that the tests of both dimensions cannot make themselves.
    pub(crate) fn own_solids() -> [Shape; 1] {
        [Shape::ball(1.0).unwrap().scaled([0.8, -0.5]).unwrap()]
    }

    #[test]
    fn an_ellipse_has_the_textbook_mass() {
        let ellipse = own_solids()[0].mass_properties(2.0).unwrap();
        let mass = 2.0 * PI * 0.8 * 0.5;
        assert!((ellipse.mass - mass).abs() < 1e-6);
        assert!((ellipse.inertia - mass * (0.64 + 0.25) / 4.0).abs() < 1e-6);
    }

    #[test]
    fn a_closed_polyline_has_one_more_segment_and_the_area_inside() {
        let corner = [[0.0, 0.0], [0.0, 2.0], [1.0, 2.0], [1.0, 1.0], [2.0, 1.0], [2.0, 0.0]];
        let closed = Shape::closed_polyline(corner).unwrap();
        assert_eq!([Shape::polyline(corner).unwrap().piece_count(), closed.piece_count()], [5, 6]);
        assert_eq!(closed.mass_properties(1.0).unwrap().mass, 3.0);
        let message = Shape::closed_polyline([[0.0; 2]]).unwrap_err().to_string();
        assert_eq!(message, "`points` must hold 2 or more points, but holds 1");
    }
}
