//! Where the origin lies against a point, a segment or a triangle.

use super::dim::DVector;
use super::nearest::{Nearest, nearest_on_rim, nearest_on_segment};
use crate::base::each::Each;

/// The nearest point of the simplex made of the first `len` points.
#[inline(always)]
pub(crate) fn nearest_on_simplex(&[a, b, c]: &[DVector; 3], len: usize) -> Nearest<3> {
    match len {
        1 => Nearest { point: a, weights: [1.0, 0.0, 0.0] },
        2 => nearest_on_segment([a, b]).within([0, 1]),
        _ => nearest_on_triangle([a, b, c]),
    }
}

#[inline(always)]
pub(crate) fn nearest_on_triangle([a, b, c]: [DVector; 3]) -> Nearest<3> {
    let whole = (b - a).perp_dot(c - a);
    let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)].each(|area| area * whole);
    if areas.iter().all(|&area| area > 0.0) {
        let scale = (areas[0] + areas[1] + areas[2]).recip();
        return Nearest { point: DVector::ZERO, weights: areas.each(|area| area * scale) };
    }
    nearest_on_rim([a, b, c], areas)
}

/// A unit vector at right angles to a point or a segment.
pub(crate) fn perpendicular(points: &[DVector]) -> DVector {
    match *points {
        [a, b] => (b - a).perp().normalize_or(DVector::NEG_Y),
        _ => DVector::NEG_Y,
    }
}

/// Whether a triangle holds the ball of radius `depth` about the origin.
#[inline]
pub(crate) fn holds_ball(points: &[DVector], depth: f64) -> bool {
    let &[a, b, c] = points else { return false };
    let whole = (b - a).perp_dot(c - a);
    [[a, b], [b, c], [c, a]].into_iter().all(|[from, to]| {
        let area = from.perp_dot(to);
        area * whole > 0.0 && area * area >= depth * depth * from.distance_squared(to)
    })
}
