//! What Box2D would make of a convex polygon.
//!
//! Its hull welds points within four slops of each other, and drops those within two of a straight
//! edge. A polygon that has no such point passes through unchanged.

use carom::glam::DVec2;

use super::lattice::corners;

/// Four of Box2D's slops, in world units.
pub(super) const BOX2D_WELD: f64 = 0.02;

/// Keeps rounding to f32 from putting a vertex on the wrong side of Box2D's test.
const MARGIN: f64 = 1.01;

/// Whether the middle vertex is welded to a neighbour, or too near the line between them.
pub(super) fn is_frail([a, b, c]: [DVec2; 3], weld: f64) -> bool {
    let least_squared = (MARGIN * weld).powi(2);
    a.distance_squared(b).min(b.distance_squared(c)) < least_squared
        || (2.0 * (b - a).perp_dot(c - b)).powi(2) < least_squared * a.distance_squared(c)
}

/// Drops frail vertices, those that hold least area first. `None` if no triangle is left.
pub(super) fn welded(mut polygon: Vec<DVec2>, weld: f64) -> Option<Vec<DVec2>> {
    while polygon.len() >= 3 {
        let squeezed = |point: DVec2| {
            let near = polygon.iter().filter(|other| other.distance(point) < MARGIN * weld);
            // A long polygon has many vertices, but only a short one goes to Box2D.
            polygon.len() <= 8 && near.count() > 1
        };
        let frail = corners(&polygon)
            .enumerate()
            .filter(|&(_, corner)| is_frail(corner, weld) || squeezed(corner[1]))
            .map(|(index, [a, b, c])| (index, (b - a).perp_dot(c - b)));
        match frail.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, _)) => polygon.remove(index),
            None => return Some(polygon),
        };
    }
    None
}
