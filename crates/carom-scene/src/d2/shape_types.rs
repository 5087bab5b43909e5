//! The shapes that only the plane has.

use carom::d2::Shape;

use super::dim::Vector;
use super::shape::ShapeType;

pub(super) const OWN: &[ShapeType] = &[("polyline", &["points", "closed"], |keys, _| {
    let points: Vec<Vector> = keys.required("points")?;
    let closed = keys.optional("closed")?.unwrap_or(false);
    keys.check(if closed { Shape::closed_polyline(points) } else { Shape::polyline(points) })
})];

/// The types of the other dimension, which are better explained than called unknown.
pub(super) const FOREIGN: &[&str] = &["cylinder", "cone", "mesh"];
