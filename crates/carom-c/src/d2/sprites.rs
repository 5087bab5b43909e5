//! Shapes from the arrays that `carom sprite --format c` writes.

use std::ffi::c_int;

use carom_sprite::{Circle, Frame};

use super::*;

/// Laid out as the `NAME_polygon` of a header from `carom sprite`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Polygon {
    pub vertices: Items<Vector>,
    pub count: c_int,
}

export!(
    /// Polygons, and a circle unless its radius is zero, as one shape. The polygons are convex, or
    /// if `outlined` they are hollow outlines. With neither, the shape is null. The macro
    /// CAROM2_SHAPE_SPRITE passes a frame from `carom sprite` here.
    fn shape_polygons(
        #[len(count)] polygons: Items<Polygon>,
        outlined: bool,
        center_x: f32,
        center_y: f32,
        radius: f32,
        made: Out<Shape>,
    ) -> Result {
        let mut frame = Frame::default();
        frame.outlined = outlined;
        frame.circle = (radius != 0.0).then_some(Circle { center: [center_x, center_y], radius });
        for polygon in polygons {
            let vertices = nested("vertices", &polygon.vertices, polygon.count)?;
            frame.polygons.push(vertices.iter().map(|&vertex| vertex.into()).collect());
        }
        let refused = |error| Error::invalid("polygons", format_args!("make no shape: {error}"));
        made.give(frame.shape().map_err(refused)?.map(Shape::from).unwrap_or_default())
    }
);
