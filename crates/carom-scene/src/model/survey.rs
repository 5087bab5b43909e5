//! The measures of a model, and what is wrong with it.

use carom::d3::Aabb;
use carom::glam::{DVec3, Vec3};
use serde::Serialize;

use super::Model;

/// Corners on one point of a grid of this share of the model's size are joined: a few roundings
/// of f32, as are left along the seam of a generated sphere. A dynamic mesh is weighed the same way.
const WELD: f64 = 1.0 / (1 << 20) as f64;

/// The measures of a [`Model`], and its faults. No fault keeps it from colliding.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// Every triangle, with the faulty ones.
    pub triangles: usize,
    /// Distinct positions.
    pub vertices: usize,
    /// The least corner of the bounds.
    pub min: [f32; 3],
    /// The greatest corner.
    pub max: [f32; 3],
    /// The area of all the triangles.
    pub area: f64,
    /// Whether it has no open edge, and so an inside.
    pub closed: bool,
    /// The volume inside, if it is closed and no edge is miswound. It is negative if the model is
    /// inside out.
    pub volume: Option<f64>,
    /// Triangles with no area.
    pub degenerate_triangles: usize,
    /// Triangles with the same corners as an earlier one, wound either way.
    pub duplicate_triangles: usize,
    /// Edges of just one triangle: the rims of holes and sheets.
    pub open_edges: usize,
    /// Edges of more than two triangles.
    pub branching_edges: usize,
    /// Edges between two triangles that face opposite ways.
    pub miswound_edges: usize,
}

impl Model {
    /// Measures the model and counts its faults. A triangle that names no vertex is left out.
    pub fn survey(&self) -> Survey {
        let bounds = Aabb::from_points(self.vertices.iter().copied());
        let mut survey = Survey {
            triangles: self.triangles.len(),
            vertices: self.vertices.len(),
            min: bounds.min.into(),
            max: bounds.max.into(),
            ..Survey::default()
        };
        let (joined, center) = (self.joined_vertices(bounds), bounds.center().as_dvec3());
        let (mut volume, mut faces) = (0.0, Vec::with_capacity(self.triangles.len()));
        for triangle in self.triangles.iter().map(|triangle| triangle.map(|at| at as usize)) {
            if triangle.iter().any(|&at| at >= self.vertices.len()) {
                continue;
            }
            let [a, b, c] = triangle.map(|at| Vec3::from(self.vertices[at]).as_dvec3() - center);
            let (normal, [i, j, k]) = ((b - a).cross(c - a), triangle.map(|at| joined[at]));
            survey.area += 0.5 * normal.length();
            volume += a.dot(normal) / 6.0;
            // A triangle along a line still has three edges, which close a crack.
            let has_edges = i != j && j != k && k != i;
            survey.degenerate_triangles += usize::from(!has_edges || normal == DVec3::ZERO);
            faces.extend(has_edges.then_some([i, j, k]));
        }
        survey.count_faults(faces);
        survey.volume = (survey.closed && survey.miswound_edges == 0).then_some(volume);
        survey
    }

    /// For each vertex, a number that those on the same point of the grid share.
    fn joined_vertices(&self, bounds: Aabb) -> Vec<u32> {
        let cell = WELD * f64::from((bounds.max - bounds.min).max_element());
        let key = |&index: &u32| {
            self.vertices[index as usize].map(|x| (f64::from(x) / cell).round() as i64)
        };
        let mut order: Vec<u32> = (0..self.vertices.len() as u32).collect();
        order.sort_by_cached_key(key);
        let mut joined = vec![0; order.len()];
        for same in order.chunk_by(|a, b| key(a) == key(b)) {
            same.iter().for_each(|&index| joined[index as usize] = same[0]);
        }
        joined
    }
}

impl Survey {
    fn count_faults(&mut self, mut faces: Vec<[u32; 3]>) {
        let corners = |face: &[u32; 3]| {
            let mut corners = *face;
            corners.sort_unstable();
            corners
        };
        let count = faces.len();
        faces.sort_by_key(corners);
        faces.dedup_by_key(|face| corners(face));
        self.duplicate_triangles = count - faces.len();

        let edges = faces.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let mut edges: Vec<_> = edges.map(|(a, b)| ([a.min(b), a.max(b)], a < b)).collect();
        edges.sort_unstable();
        for sharers in edges.chunk_by(|a, b| a.0 == b.0) {
            match sharers {
                [_] => self.open_edges += 1,
                [a, b] => self.miswound_edges += usize::from(a == b),
                _ => self.branching_edges += 1,
            }
        }
        self.closed = self.open_edges == 0 && !faces.is_empty();
    }
}
