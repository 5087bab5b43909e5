//! The moments of a rounded polyhedron: its core, a slab on each face, a wedge of a cylinder on each
//! edge and a sector of a ball at each vertex.

use std::f64::consts::{PI, TAU};

use rustc_hash::FxHashMap;

use super::dim::{DMatrix, DVector, Inertia, widen};
use super::hull::two_sided;
use super::shape::moments::{Moments, outer};
use super::shape::{Core, hull::Hull};
use crate::base::each::Each;

/// The inertia of a body with the given second moments.
pub(super) fn inertia(second: DMatrix) -> Inertia {
    (DMatrix::IDENTITY * second.diagonal().element_sum() - second).as_mat3()
}

/// The moments of everything within `radius` of a core that [`Core::hull_of`] gave.
pub(super) fn rounded(core: &Core, radius: f64) -> Moments {
    if let Core::Hull(hull) = core {
        return rounded_hull(hull, radius);
    }
    let corners: Vec<_> = core.corners().collect();
    match corners[..] {
        [center] => corner(center, 2.0 * TAU, radius),
        [a, b] => {
            let (from, toward) = (b - a).normalize().any_orthonormal_pair();
            let around = Moments::arc(from, toward, TAU);
            edge(a, b, around, radius) + corner(a, TAU, radius) + corner(b, TAU, radius)
        }
        _ => rounded_hull(&Hull::new(&corners, &two_sided(&corners, &[0, 1, 2])), radius),
    }
}

fn rounded_hull(hull: &Hull, radius: f64) -> Moments {
    let vertex = |index: u32| widen(hull.vertices.get(index as usize));
    let mut total = hull.moments();
    // The directions at a vertex cover what its faces' angles lack of a full turn.
    let mut solid_angles = vec![TAU; hull.vertices.len()];
    let mut first_normals = FxHashMap::default();
    for (face, normal) in hull.normals.iter().map(|normal| widen(normal).normalize()).enumerate() {
        for [a, b, c] in hull.facets(face) {
            let area = 0.5 * (b - a).cross(c - a).dot(normal);
            total = total + Moments::simplex(&[a, b, c], area).extruded(normal * radius);
        }
        let ring = hull.face(face);
        for index in 0..ring.len() {
            let [a, b, c] = [0, 1, 2].each(|step| ring[(index + step) % ring.len()]);
            let (along, next) = (vertex(b) - vertex(a), vertex(c) - vertex(b));
            solid_angles[b as usize] -= PI - angle(along, next);
            if let Some(other) = first_normals.insert((a.min(b), a.max(b)), normal) {
                let toward = along.cross(normal).normalize_or_zero();
                let normals = Moments::arc(normal, toward, angle(normal, other));
                total = total + edge(vertex(a), vertex(b), normals, radius);
            }
        }
    }
    let corners =
        (0..).zip(solid_angles).map(|(index, angle)| corner(vertex(index), angle, radius));
    total + corners.sum()
}

fn angle(a: DVector, b: DVector) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b))
}

/// The wedge over the arc of `normals` on an edge, and its share in the sectors at both ends.
///
/// By the divergence theorem on the sphere, the moments of a spherical polygon are those of
/// [`corner`] plus one term for each arc that bounds it.
fn edge(a: DVector, b: DVector, normals: Moments, radius: f64) -> Moments {
    let end = |at: DVector, outward: DVector| {
        let second = (outer(outward, normals.first) + outer(normals.first, outward)) / 6.0;
        let share = Moments { volume: 0.0, first: outward * (0.5 * normals.volume), second };
        share.sector(radius, 3).moved(at)
    };
    let along = (b - a).normalize_or_zero();
    normals.sector(radius, 2).extruded(b - a).moved(a) + end(a, -along) + end(b, along)
}

/// The part of a vertex's sector that depends only on its solid angle.
fn corner(at: DVector, solid_angle: f64, radius: f64) -> Moments {
    let even = Moments { volume: 1.0, first: DVector::ZERO, second: DMatrix::IDENTITY / 3.0 };
    (even * solid_angle).sector(radius, 3).moved(at)
}
