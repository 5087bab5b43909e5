//! The edges of the convex hull of points in the plane.

use super::dim::DVector;
use super::shape::{Polygon, convex_ring};

/// The edges in counter-clockwise order. The points must not lie in a line.
pub(super) fn faces(points: &[DVector], _span: &[usize], _tolerance: f64) -> Vec<Polygon> {
    let ring = convex_ring(points.iter().map(DVector::to_array));
    let edge = |(&from, &to): (&u32, &u32)| Polygon {
        ring: [from, to][..].into(),
        normal: (points[from as usize] - points[to as usize]).perp(),
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).map(edge).collect()
}
