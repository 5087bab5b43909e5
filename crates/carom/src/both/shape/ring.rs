//! The convex hull of points in a plane, by Andrew's monotone chain with exact predicates.

use robust::{Coord, orient2d};

use crate::base::sort;

/// The indices of the corners, counter-clockwise.
pub(crate) fn convex_ring(points: impl Iterator<Item = [f64; 2]>) -> Vec<u32> {
    // Adding zero makes -0 sort as 0.
    let mut sorted: Vec<_> = points.map(|[x, y]| Coord { x: x + 0.0, y }).zip(0..).collect();
    sort::by(&mut sorted, |(a, _), (b, _)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut ring = chain(sorted.iter().copied());
    ring.extend(chain(sorted.iter().copied().rev()));
    ring.into_iter().map(|(_, index)| index).collect()
}

/// One side of the hull, without its last corner.
fn chain(sorted: impl Iterator<Item = (Coord<f64>, u32)>) -> Vec<(Coord<f64>, u32)> {
    let mut chain: Vec<(Coord<f64>, u32)> = Vec::new();
    for next in sorted {
        while matches!(chain[..], [.., (a, _), (b, _)] if orient2d(a, b, next.0) <= 0.0) {
            chain.pop();
        }
        chain.push(next);
    }
    chain.pop();
    chain
}
