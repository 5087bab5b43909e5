//! The shapes of the plane alone.

use super::*;

export!(
    /// The two-sided chain of segments through two or more points.
    fn shape_polyline(#[len(count)] points: Items<Vector>, made: Out<Shape>) -> Result {
        made.give(engine::Shape::polyline(points.iter().copied())?)
    }

    /// The same with a segment from the last point to the first. It is hollow.
    fn shape_closed_polyline(#[len(count)] points: Items<Vector>, made: Out<Shape>) -> Result {
        made.give(engine::Shape::closed_polyline(points.iter().copied())?)
    }

    /// Ground through samples that are `cell_size` apart along x, from x = 0. It is solid below.
    fn shape_height_field(
        #[len(count)] heights: Items<f32>,
        cell_size: f32,
        made: Out<Shape>,
    ) -> Result {
        made.give(engine::Shape::height_field(heights.iter().copied(), cell_size)?)
    }
);
