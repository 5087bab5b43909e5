//! The shapes that only the plane has.

use carom::d2::Shape;

use super::dim::Vector;
use super::shape::ShapeType;

pub(super) const OWN: &[ShapeType] = &[
    ("polyline", &["points", "closed"], |keys, _| {
        let points: Vec<Vector> = keys.required("points")?;
        let closed = keys.optional("closed")?.unwrap_or(false);
        keys.check(if closed { Shape::closed_polyline(points) } else { Shape::polyline(points) })
    }),
    ("tiles", &["rows", "tile_size"], |keys, _| {
        let rows: Vec<&str> = keys.required("rows")?;
        keys.check(Shape::tiles(rows, keys.required::<Vector>("tile_size")?))
    }),
];

/// The types of the other dimension, which are better explained than called unknown.
pub(super) const FOREIGN: &[&str] = &["cylinder", "cone", "mesh"];
