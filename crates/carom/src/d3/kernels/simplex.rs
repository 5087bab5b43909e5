//! Where the origin lies against a point, a segment, a triangle or a tetrahedron.

use super::dim::DVector;
use super::nearest::{Nearest, nearest_on_rim, nearest_on_segment};
use crate::base::each::Each;

/// The face opposite each corner of a tetrahedron, wound outward when its volume is positive.
pub(super) const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];

/// Below this squared sine at its first corner, a triangle's normal is rounding noise.
const SLIVER: f64 = 1e-22;

/// The nearest point of the simplex made of the first `len` points.
#[inline(always)]
pub(crate) fn nearest_on_simplex(points: &[DVector; 4], len: usize) -> Nearest<4> {
    let &[a, b, c, _] = points;
    match len {
        1 => Nearest { point: a, weights: [1.0, 0.0, 0.0, 0.0] },
        2 => nearest_on_segment([a, b]).within([0, 1]),
        3 => nearest_on_triangle([a, b, c]).within([0, 1, 2]),
        _ => nearest_on_tetrahedron(points),
    }
}

#[inline(always)]
pub(crate) fn nearest_on_triangle([a, b, c]: [DVector; 3]) -> Nearest<3> {
    let (ab, ac) = (b - a, c - a);
    let normal = ab.cross(ac);
    let whole = normal.length_squared();
    if whole <= SLIVER * ab.length_squared() * ac.length_squared() {
        return nearest_on_rim([a, b, c], [0.0; 3]);
    }
    let across = normal.cross(a);
    let (at_b, at_c) = (-across.dot(ac), across.dot(ab));
    let areas = [whole - at_b - at_c, at_b, at_c];
    if areas.iter().all(|&area| area > 0.0) {
        // Along the normal, the point keeps an exact direction however close to the origin it is.
        let scale = whole.recip();
        return Nearest {
            point: normal * (normal.dot(a) * scale),
            weights: areas.each(|area| area * scale),
        };
    }
    nearest_on_rim([a, b, c], areas)
}

#[inline(always)]
fn nearest_on_tetrahedron(points: &[DVector; 4]) -> Nearest<4> {
    let &[a, b, c, d] = points;
    let (ab, cd) = (a.cross(b), c.cross(d));
    let volumes = [b.dot(cd), -a.dot(cd), d.dot(ab), -c.dot(ab)];
    let whole = volumes.iter().sum::<f64>();
    let mut best = Nearest { point: DVector::INFINITY, weights: [0.0; 4] };
    // The signs of a flat tetrahedron's volumes are noise, so then every face is tried.
    let flat = whole * whole
        <= SLIVER
            * 1e-4
            * a.length_squared()
            * b.length_squared()
            * cd.length_squared().max(c.length_squared() * d.length_squared());
    let mut beyond = 0_u32;
    for (corner, volume) in volumes.into_iter().enumerate() {
        beyond |= u32::from(flat | (volume * whole <= 0.0)) << corner;
    }
    if beyond == 0 {
        return Nearest { point: DVector::ZERO, weights: volumes.each(|volume| volume / whole) };
    }
    while beyond != 0 {
        let face = FACES[beyond.trailing_zeros() as usize % 4];
        beyond &= beyond - 1;
        best = best.or_nearer(nearest_on_triangle(face.each(|corner| points[corner])).within(face));
    }
    best
}

/// A unit vector at right angles to a point, a segment or a triangle.
pub(crate) fn perpendicular(points: &[DVector]) -> DVector {
    let across = |edge: DVector| edge.normalize_or(DVector::X).any_orthonormal_vector();
    match *points {
        [a, b] => across(b - a),
        [a, b, c] => (b - a).cross(c - a).try_normalize().unwrap_or_else(|| across(b - a)),
        _ => DVector::NEG_Y,
    }
}

/// Whether a tetrahedron holds the ball of radius `depth` about the origin.
#[inline(always)]
pub(crate) fn holds_ball(points: &[DVector], depth: f64) -> bool {
    let &[a, b, c, d] = points else { return false };
    let whole = (b - a).cross(c - a).dot(d - a);
    let clears = |p: DVector, q: DVector, r: DVector| {
        let normal = (q - p).cross(r - p);
        let height = normal.dot(p);
        (height * whole > 0.0) & (height * height >= depth * depth * normal.length_squared())
    };
    clears(b, c, d) & clears(a, d, c) & clears(a, b, d) & clears(a, c, b)
}
