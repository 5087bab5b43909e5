//! The faces of the convex hull of points in space: its triangles, merged where they are coplanar.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::dim::DVector;
use super::hull_triangles::{Triangle, triangles};
use super::shape::{Polygon, convex_ring};
use crate::base::each::Each;

/// How far the corners of a face may be from its plane, as a share of the largest coordinate: a
/// few roundings of f32, as are left by turning a box.
const ROUNDED: f64 = 8.0 * f32::EPSILON as f64;

/// The share of the tolerance that only the rounding of f64 reaches.
const EXACT: f64 = 1e-6;

/// The faces of the hull. `span` holds three points of a flat hull, or four of a solid one. A point
/// that stands out by no more than `tolerance` may be left out.
pub(super) fn faces(points: &[DVector], span: &[usize], tolerance: f64) -> Vec<Polygon> {
    let &[a, b, c, d] = span else { return two_sided(points, span).into() };
    let triangles = triangles(points, [a, b, c, d].each(|index| index as u32));
    let largest = points.iter().fold(0.0, |largest, point| point.abs().max_element().max(largest));
    let mut merger = Merger::new(points, &triangles, tolerance);
    // A patch that is no convex polygon is tried again more strictly, at last a triangle at a time.
    for thickness in [ROUNDED * largest, tolerance, EXACT * tolerance, f64::NEG_INFINITY] {
        merger.merge_within(thickness);
    }
    without_straight_corners(points, merger.polygons, EXACT * tolerance)
}

/// The two faces of points that lie in the plane through three of them.
pub(super) fn two_sided(points: &[DVector], span: &[usize]) -> [Polygon; 2] {
    let [a, b, c] = [0, 1, 2].each(|corner| points[span[corner]]);
    let normal = (b - a).cross(c - a);
    let axis = normal.abs().max_position();
    let normal = normal * normal[axis].signum();
    let ring = convex_ring(points.iter().map(|point| [1, 2].each(|step| point[(axis + step) % 3])));
    let back = Polygon { ring: ring.iter().rev().copied().collect(), normal: -normal };
    [Polygon { ring: ring.into(), normal }, back]
}

struct Merger<'a> {
    points: &'a [DVector],
    triangles: &'a [Triangle],
    tolerance: f64,
    /// The triangles that are in no polygon yet, largest first, as their planes are the surest.
    left: Vec<usize>,
    polygons: Vec<Polygon>,
}

impl<'a> Merger<'a> {
    fn new(points: &'a [DVector], triangles: &'a [Triangle], tolerance: f64) -> Self {
        let mut left: Vec<_> = (0..triangles.len()).collect();
        left.sort_by_cached_key(|&index| Reverse(triangles[index].normal.length().to_bits()));
        Self { points, triangles, tolerance, left, polygons: Vec::new() }
    }

    /// Makes a polygon of each convex patch that lies within `thickness` of a triangle's plane.
    fn merge_within(&mut self, thickness: f64) {
        let mut owners = vec![Some(usize::MAX); self.triangles.len()];
        self.left.iter().for_each(|&index| owners[index] = None);
        let mut merged = vec![false; self.triangles.len()];
        for &seed in &self.left {
            if owners[seed].is_some() {
                continue;
            }
            let (patch, depth) = self.grow(seed, thickness, &mut owners);
            let polygon = self.outline(&patch, &owners).filter(|polygon| {
                let keeps_every_point = polygon.ring.len() == patch.len() + 2;
                (keeps_every_point || depth <= self.tolerance) && self.is_convex(polygon, thickness)
            });
            if let Some(polygon) = polygon {
                self.polygons.push(polygon);
                patch.into_iter().for_each(|index| merged[index] = true);
            }
        }
        self.left.retain(|&index| !merged[index]);
    }

    /// Claims the patch around `seed`. Also gives how far it reaches below the seed's plane.
    fn grow(&self, seed: usize, thickness: f64, owners: &mut [Option<usize>]) -> (Vec<usize>, f64) {
        let normal = self.triangles[seed].normal.normalize_or_zero();
        let origin = self.points[self.triangles[seed].corners[0] as usize];
        let depth_of = |corner: u32| (self.points[corner as usize] - origin).dot(normal).abs();
        let (mut patch, mut deepest, mut next) = (vec![seed], 0.0f64, 0);
        owners[seed] = Some(seed);
        while let Some(&index) = patch.get(next) {
            next += 1;
            for neighbour in self.triangles[index].neighbours.each(|index| index as usize) {
                let triangle = &self.triangles[neighbour];
                let depth = triangle.corners.each(depth_of).into_iter().fold(0.0, f64::max);
                if owners[neighbour].is_none()
                    && depth <= thickness
                    && triangle.normal.dot(normal) > 0.0
                {
                    owners[neighbour] = Some(seed);
                    patch.push(neighbour);
                    deepest = deepest.max(depth);
                }
            }
        }
        (patch, deepest)
    }

    /// The boundary of a patch, if it is one simple loop.
    fn outline(&self, patch: &[usize], owners: &[Option<usize>]) -> Option<Polygon> {
        let triangles = patch.iter().map(|&index| &self.triangles[index]);
        // The first triangle's plane touches the hull. A mean normal could tilt and cut into it.
        let normal = self.triangles[patch[0]].normal;
        if let &[only] = patch {
            return Some(Polygon { ring: self.triangles[only].corners[..].into(), normal });
        }
        let (mut successors, mut start) = (FxHashMap::default(), 0);
        for (from, to, neighbour) in triangles.flat_map(Triangle::edges) {
            if owners[neighbour as usize] != owners[patch[0]] {
                start = start.max(from);
                successors.insert(from, to).is_none().then_some(())?;
            }
        }
        let next = |corner: &u32| successors.get(corner).copied().filter(|&next| next != start);
        let ring = std::iter::successors(Some(start), next).collect();
        Some(Polygon { ring, normal }).filter(|polygon| polygon.ring.len() == successors.len())
    }

    /// Whether no corner is dented in by more than `slack`.
    fn is_convex(&self, Polygon { ring, normal }: &Polygon, slack: f64) -> bool {
        let normal = normal.normalize_or_zero();
        ring.len() == 3
            || (0..ring.len()).all(|index| bulge(self.points, ring, index).dot(normal) >= -slack)
    }
}

/// The axis of the turn at a corner, as long as its distance from the line between its neighbours.
fn bulge(points: &[DVector], ring: &[u32], index: usize) -> DVector {
    let [a, b, c] =
        [ring.len() - 1, 0, 1].each(|step| points[ring[(index + step) % ring.len()] as usize]);
    (b - a).cross(c - b) / a.distance(c)
}

/// Drops the points that only split an edge in two.
fn without_straight_corners(
    points: &[DVector],
    mut polygons: Vec<Polygon>,
    slack: f64,
) -> Vec<Polygon> {
    let mut is_vertex = vec![false; points.len()];
    for Polygon { ring, .. } in &polygons {
        let turns = |&index: &usize| bulge(points, ring, index).length() > slack;
        let is_sliver = (0..ring.len()).filter(turns).count() < 3;
        for index in (0..ring.len()).filter(|index| is_sliver || turns(index)) {
            is_vertex[ring[index] as usize] = true;
        }
    }
    polygons.iter_mut().for_each(|polygon| polygon.ring.retain(|point| is_vertex[*point as usize]));
    polygons
}
