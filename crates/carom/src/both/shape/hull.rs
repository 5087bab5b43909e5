//! Convex hulls: polygons in 2D, polyhedra in 3D.

use std::sync::Arc;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::affine::Affine;
use super::cloud::Cloud;
use super::convex::Core;
use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::math::Aabb;
use super::moments::Moments;
use super::sphere::Sphere;
use super::wrapping;
use crate::base::each::Each;
use crate::base::sort;

/// Points that are this close to a point, a line or a plane lie on it, as a share of the size of
/// the whole. It is the rounding of f32.
const FLAT: f64 = f32::EPSILON as f64;

const DISC_CORNERS: usize = 8;

/// A convex polytope. In 2D the vertices run counter-clockwise, and face `i` is the edge from
/// vertex `i` to the next. In 3D it may be flat, and then has two faces.
#[derive(Clone, Debug)]
pub(crate) struct Hull {
    pub(crate) vertices: Cloud,
    /// The outward unit normal of each face.
    pub(crate) normals: Cloud,
    faces: Lists,
    faces_at: Lists,
    pub(super) bounds: Aabb,
    pub(super) sphere: Sphere,
    pub(super) inner_radius: f32,
    /// The normal of the face with the most corners, if they are enough to stand for a disc.
    pub(super) cap: Option<Vector>,
}

/// A face of a hull that is being built.
pub(crate) struct Polygon {
    /// Indices of points, counter-clockwise seen from outside.
    pub(crate) ring: SmallVec<[u32; 4]>,
    /// Outward, of any length.
    pub(crate) normal: DVector,
}

impl Core {
    /// The simplest core that is the hull of one or more points.
    pub(crate) fn hull_of(mut points: Vec<Vector>) -> Self {
        let size = 2.0 * Aabb::from_points(points.iter().copied()).half_extents().max_element();
        let tolerance = FLAT * f64::from(size);
        let cell = (0.5 * tolerance).max(f64::MIN_POSITIVE);
        let key = |point: &Vector| widen(*point).to_array().each(|x| (x / cell).round() as i64);
        points.sort_by_cached_key(key);
        points.dedup_by_key(|point| key(point));
        let points: Vec<_> = points.into_iter().map(widen).collect();
        match spanning_points(&points, tolerance)[..] {
            [a] => Self::Point(narrow(points[a])),
            [a, b] => Self::Segment([a, b].each(|end| narrow(points[end]))),
            ref span => {
                let hull = Hull::new(&points, &wrapping::faces(&points, span, tolerance));
                match hull.vertices.len() {
                    3 => Self::Triangle([0, 1, 2].each(|corner| hull.vertices.get(corner))),
                    _ => Self::Hull(Arc::new(hull)),
                }
            }
        }
    }
}

/// The corners of a large simplex that has as many dimensions as the points have.
fn spanning_points(points: &[DVector], tolerance: f64) -> ArrayVec<usize, { DIM + 1 }> {
    let furthest = |origin: DVector, axes: &[DVector]| {
        let offset = |point: &DVector| {
            axes.iter().fold(point - origin, |rest, &axis| rest.reject_from_normalized(axis))
        };
        let offsets = points.iter().map(offset).enumerate();
        offsets.fold((0, DVector::ZERO), |best, next| {
            if next.1.length_squared() > best.1.length_squared() { next } else { best }
        })
    };
    let first = furthest(points[0], &[]).0;
    let (mut span, mut axes) = (ArrayVec::from_iter([first]), ArrayVec::<_, DIM>::new());
    while !span.is_full() {
        let (index, offset) = furthest(points[first], &axes);
        if offset.length() <= tolerance {
            break;
        }
        span.push(index);
        axes.push(offset.normalize());
    }
    span
}

impl Hull {
    /// Keeps the points that the faces use, numbered in the order of their first use.
    pub(crate) fn new(points: &[DVector], polygons: &[Polygon]) -> Self {
        let (mut vertices, mut numbers) = (Vec::new(), vec![None; points.len()]);
        let mut corners = Vec::new();
        for (face, polygon) in (0..).zip(polygons) {
            for &point in &polygon.ring {
                let vertex = *numbers[point as usize].get_or_insert_with(|| {
                    vertices.push(narrow(points[point as usize]));
                    vertices.len() as u32 - 1
                });
                corners.push((face, vertex));
            }
        }
        let unit = |polygon: &Polygon| narrow(polygon.normal.normalize_or(DVector::X));
        let widest = polygons.iter().max_by_key(|own| own.ring.len());
        let mut hull = Self {
            vertices: Cloud::new(&vertices),
            normals: Cloud::new(&polygons.iter().map(unit).collect::<Vec<_>>()),
            faces_at: Lists::new(corners.iter().map(|&(face, vertex)| (vertex, face)).collect()),
            faces: Lists::new(corners),
            bounds: Aabb::from_points(vertices.iter().copied()),
            sphere: Sphere::around_points(vertices.iter().copied().map(widen)),
            inner_radius: 0.0,
            cap: widest.filter(|own| own.ring.len() >= DISC_CORNERS).map(unit),
        };
        hull.inner_radius = hull.depth_of_centroid();
        hull
    }

    /// The vertices of a face, counter-clockwise seen from outside.
    #[inline]
    pub(crate) fn face(&self, index: usize) -> &[u32] {
        self.faces.get(index)
    }

    /// The faces that meet at a vertex.
    #[inline]
    pub(crate) fn faces_at(&self, vertex: usize) -> &[u32] {
        self.faces_at.get(vertex)
    }

    /// The hull after `map`. It keeps its faces, which rounding would split if it were built anew.
    pub(super) fn mapped(&self, map: &Affine) -> Self {
        let points: Vec<_> = self.vertices.iter().map(|vertex| map.apply(widen(vertex))).collect();
        let for_normals = map.for_normals();
        let polygon = |(face, normal)| Polygon {
            ring: self.face(face).into(),
            normal: for_normals * widen(normal),
        };
        let mut polygons: Vec<_> = self.normals.iter().enumerate().map(polygon).collect();
        if map.mirrors() {
            polygons.reverse();
            polygons.iter_mut().for_each(|polygon| polygon.ring.reverse());
        }
        Self::new(&points, &polygons)
    }

    /// The triangles that fan out over a face, or in 2D its edge.
    pub(crate) fn facets(&self, face: usize) -> impl Iterator<Item = [DVector; DIM]> {
        let ring = self.face(face);
        (0..ring.len() + 1 - DIM).map(move |step| {
            let vertex = |i| ring[if i == 0 { 0 } else { step + i }] as usize;
            std::array::from_fn(|i| widen(self.vertices.get(vertex(i))))
        })
    }

    pub(crate) fn moments(&self) -> Moments {
        if self.normals.len() <= DIM {
            return Moments::ZERO;
        }
        let origin = widen(self.vertices.get(0));
        let facets = (0..self.normals.len()).flat_map(|face| self.facets(face));
        let cones = facets.map(|facet| Moments::cone(facet.each(|corner| corner - origin)));
        cones.sum::<Moments>().moved(origin)
    }

    fn depth_of_centroid(&self) -> f32 {
        let Some(centroid) = self.moments().centroid() else { return 0.0 };
        let depths = self.normals.iter().enumerate().flat_map(|(face, normal)| {
            let corners = self.face(face).iter().map(|&vertex| self.vertices.get(vertex as usize));
            corners.map(move |corner| (widen(corner) - centroid).dot(widen(normal)))
        });
        depths.fold(f64::INFINITY, f64::min).max(0.0) as f32
    }
}

/// Lists of indices, laid end to end.
#[derive(Clone, Debug)]
struct Lists {
    starts: Box<[u32]>,
    items: Box<[u32]>,
}

impl Lists {
    /// From pairs of a list and an item. No list may be left out.
    fn new(mut entries: Vec<(u32, u32)>) -> Self {
        sort::by_key(&mut entries, |&(list, _)| list);
        let ends = entries.chunk_by(|a, b| a.0 == b.0).scan(0, |end, list| {
            *end += list.len() as u32;
            Some(*end)
        });
        let starts = [0].into_iter().chain(ends).collect();
        Self { starts, items: entries.iter().map(|&(_, item)| item).collect() }
    }

    #[inline]
    fn get(&self, list: usize) -> &[u32] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
