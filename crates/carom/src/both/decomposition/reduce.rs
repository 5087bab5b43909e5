//! A convex hull of few corners, grown by the points that stand out most.

use super::dim::{DIM, Vector, narrow, tangents, widen};
use super::shape::Core;
use super::shape::cloud::Cloud;
use crate::base::each::Each;
use crate::base::lanes::with_simd;
use crate::base::sort;

/// Each round adds at most one corner for this many that there are, and so sees most of the last.
const CORNERS_FOR_A_NEW_ONE: usize = 4;

/// The hull of at most `most` of the points. It stops early once no point is further than `slack`
/// beyond the plane of a face.
pub(super) fn hull_within(points: &[Vector], most: usize, slack: f32) -> Core {
    if points.len() <= most && slack == 0.0 {
        return Core::hull_of(points.to_vec());
    }
    let cloud = Cloud::new(points);
    let furthest = |direction: Vector| with_simd!(simd => cloud.furthest(simd, direction));
    let mut corners = vec![furthest(furthest(Vector::X) - furthest(-Vector::X) + Vector::Y * 1e-9)];
    let mut hull = Core::hull_of(corners.clone());
    loop {
        let standing_out = |(normal, on_face): (Vector, Vector)| {
            let point = furthest(normal);
            Some(((point - on_face).dot(normal), point)).filter(|&(height, _)| height > slack)
        };
        let mut found: Vec<_> = sides(&hull).into_iter().filter_map(standing_out).collect();
        sort::by(&mut found, |a, b| b.0.total_cmp(&a.0));
        let known = corners.len();
        let room = (most - known).min(known.div_ceil(CORNERS_FOR_A_NEW_ONE));
        for (_, point) in found {
            if corners.len() < known + room && !corners.contains(&point) {
                corners.push(point);
            }
        }
        if corners.len() == known {
            return hull;
        }
        hull = Core::hull_of(corners.clone());
    }
}

/// Planes that bound a core, each as its outward normal and a point. A flat core has its rim too.
fn sides(core: &Core) -> Vec<(Vector, Vector)> {
    if let Core::Hull(hull) = core
        && hull.normals.len() > DIM
    {
        let corner = |face: usize| hull.vertices.get(hull.face(face)[0] as usize);
        return hull.normals.iter().enumerate().map(|(face, out)| (out, corner(face))).collect();
    }
    let corners: Vec<_> = core.corners().map(narrow).collect();
    let middle = corners.iter().sum::<Vector>() / corners.len() as f32;
    let mut normals = Vec::from(Vector::AXES);
    for (index, &from) in corners.iter().enumerate() {
        let along = (corners[(index + 1) % corners.len()] - from).normalize_or(Vector::X);
        let outward = (from - middle).reject_from_normalized(along).normalize_or_zero();
        let across = |vector: Vector| vector.reject_from_normalized(outward).normalize_or_zero();
        let others = tangents(along).each(across);
        normals.extend([along, outward].into_iter().chain(others));
    }
    let both_ways = normals.into_iter().flat_map(|normal| [normal, -normal]);
    let support = |normal: Vector| narrow(core.support(widen(normal)));
    both_ways.map(|normal| (normal, support(normal))).collect()
}
