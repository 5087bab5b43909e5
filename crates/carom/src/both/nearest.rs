//! The point of a segment or a triangle that is nearest to the origin.

use super::dim::DVector;

/// A point, and its weight on each corner. A corner that plays no part has weight zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest<const CORNERS: usize> {
    pub(crate) point: DVector,
    pub(crate) weights: [f64; CORNERS],
}

impl<const CORNERS: usize> Nearest<CORNERS> {
    /// The same point in a larger simplex, where its corners have the numbers `corners`.
    #[inline(always)]
    pub(crate) fn within<const MORE: usize>(self, corners: [usize; CORNERS]) -> Nearest<MORE> {
        let mut weights = [0.0; MORE];
        for (corner, weight) in corners.into_iter().zip(self.weights) {
            weights[corner] = weight;
        }
        Nearest { point: self.point, weights }
    }

    #[inline(always)]
    pub(crate) fn or_nearer(self, other: Self) -> Self {
        if other.point.length_squared() < self.point.length_squared() { other } else { self }
    }
}

#[inline(always)]
pub(crate) fn nearest_on_segment([a, b]: [DVector; 2]) -> Nearest<2> {
    let edge = b - a;
    let (toward_b, toward_a) = (-a.dot(edge), b.dot(edge));
    if toward_b <= 0.0 {
        Nearest { point: a, weights: [1.0, 0.0] }
    } else if toward_a <= 0.0 {
        Nearest { point: b, weights: [0.0, 1.0] }
    } else {
        let share = toward_b / (toward_a + toward_b);
        Nearest { point: a + edge * share, weights: [1.0 - share, share] }
    }
}

/// The nearest point on the edges of a triangle. `areas` are the origin's barycentric
/// coordinates at any positive scale: only an edge that has the origin beyond it can be nearest.
#[inline(always)]
pub(crate) fn nearest_on_rim([a, b, c]: [DVector; 3], areas: [f64; 3]) -> Nearest<3> {
    let mut best = Nearest { point: DVector::INFINITY, weights: [0.0; 3] };
    if areas[0] <= 0.0 {
        best = nearest_on_segment([b, c]).within([1, 2]);
    }
    if areas[1] <= 0.0 {
        best = best.or_nearer(nearest_on_segment([a, c]).within([0, 2]));
    }
    if areas[2] <= 0.0 {
        best = best.or_nearer(nearest_on_segment([a, b]).within([0, 1]));
    }
    best
}

/// `a.min(b)` in one instruction. If either is NaN it is `b`.
#[inline(always)]
pub(crate) fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `a.max(b)` in one instruction. If either is NaN it is `b`.
#[inline(always)]
pub(crate) fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
