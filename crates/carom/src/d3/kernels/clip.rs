//! Where two faces lie over each other (Sutherland and Hodgman, 1974).

use arrayvec::ArrayVec;

use super::dim::DVector;

/// Two faces of 16 corners can share a polygon of 32.
const MOST_CORNERS: usize = 34;

/// A face is clipped against only if the cosine between it and the normal is above this.
const FACING: f64 = 0.5;

/// The corners of a face, in order around it.
pub(crate) type Corners = ArrayVec<DVector, MOST_CORNERS>;

/// Points of contact with their gaps.
pub(crate) type Spots = ArrayVec<(DVector, f64), MOST_CORNERS>;

/// Fills `spots` with the corners, on `a`, of the area that the faces share when seen along
/// `normal`. Returns false if neither is a polygon that faces that way.
#[inline]
pub(crate) fn clip_polygons(a: &Corners, b: &Corners, normal: DVector, spots: &mut Spots) -> bool {
    let (plane_a, plane_b) = (area_normal(a), area_normal(b));
    let facing = |plane: DVector| plane.dot(normal).powi(2) / (plane.length_squared() + 1e-300);
    let (facing_a, facing_b) = (facing(plane_a), facing(plane_b));
    if facing_a.max(facing_b) < FACING * FACING {
        return false;
    }
    let on_a = facing_a >= facing_b;
    let (reference, plane, incident) = if on_a { (a, plane_a, b) } else { (b, plane_b, a) };
    let along = plane.dot(normal);
    let upward = normal * along.signum();

    let (mut front, mut back) = (Corners::new(), Corners::new());
    front.extend(incident.iter().copied());
    let (mut polygon, mut spare) = (&mut front, &mut back);
    let mut from = reference[reference.len() - 1];
    for &to in reference {
        if cut(polygon, from, upward.cross(to - from), spare) {
            std::mem::swap(&mut polygon, &mut spare);
        }
        from = to;
    }
    let rise = plane / along;
    spots.extend(polygon.iter().map(|&point| {
        let height = (point - reference[0]).dot(rise);
        if on_a { (point - normal * height, height) } else { (point, -height) }
    }));
    true
}

/// The direction across a contact whose length lies `along` it.
#[inline(always)]
pub(crate) fn aside(normal: DVector, along: DVector) -> DVector {
    normal.cross(along)
}

/// A normal of the polygon's plane, by its winding. Zero for a point or an edge.
#[inline(always)]
fn area_normal(face: &[DVector]) -> DVector {
    match face.len() {
        0..3 => DVector::ZERO,
        len => (face[len / 3] - face[0]).cross(face[2 * len / 3] - face[0]),
    }
}

/// Writes to `kept` the part of `polygon` on the `inward` side of a plane through `origin`.
/// Returns false, and writes nothing, if that is all of it.
#[inline(always)]
fn cut(polygon: &Corners, origin: DVector, inward: DVector, kept: &mut Corners) -> bool {
    let height = |point: DVector| (point - origin).dot(inward);
    if polygon.iter().all(|&point| height(point) >= 0.0) {
        return false;
    }
    kept.clear();
    let mut from = polygon[polygon.len() - 1];
    let mut before = height(from);
    for (index, &to) in polygon.iter().enumerate() {
        let after = height(to);
        // An edge has two ends but only one crossing.
        if before * after < 0.0 && (polygon.len() > 2 || index == 1) && !kept.is_full() {
            kept.push(from + (to - from) * (before / (before - after)));
        }
        if after >= 0.0 && !kept.is_full() {
            kept.push(to);
        }
        (from, before) = (to, after);
    }
    true
}
