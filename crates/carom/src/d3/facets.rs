//! The triangles and the edges of a convex piece.

use super::dim::{DMatrix, DVector, Vector, narrow, widen};
use super::shape::drawn::{HORIZON, sample_angles};
use super::shape::{Convex, Core};
use crate::base::each::Each;

/// Corners this close are one, as a share of the size of their piece.
const SAME: f32 = 1e-5;

/// A triangle of a shape, to be drawn. [`Shape::facets`](super::Shape::facets) lists them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Facet {
    /// Counter-clockwise seen from outside. Those of a mesh are as they were given.
    pub corners: [Vector; 3],
    /// The unit normal of the true surface at each corner.
    pub normals: [Vector; 3],
    /// The triangle or part that it shows, numbered as in a hit.
    pub piece: u32,
}

impl Facet {
    /// Adds the triangles of a flat face.
    pub(crate) fn add_face(facets: &mut Vec<Self>, ring: &[Vector], piece: u32) {
        for &[b, c] in ring[1..].array_windows() {
            let [a, b, c] = [ring[0], b, c].each(widen);
            let normals = [narrow((b - a).cross(c - a).normalize_or(DVector::Y)); 3];
            facets.push(Self { corners: [a, b, c].each(narrow), normals, piece });
        }
    }
}

impl Convex {
    pub(crate) fn facets(&self, segments: usize, piece: u32) -> Vec<Facet> {
        if self.is_curved() {
            return Globe::of(self, segments).facets(piece);
        }
        let mut facets = Vec::new();
        self.visit_faces(&mut |ring| Facet::add_face(&mut facets, ring, piece));
        facets
    }

    pub(crate) fn visit_edges(&self, segments: usize, visit: &mut dyn FnMut(Vector, Vector)) {
        if self.is_curved() {
            return Globe::of(self, segments).visit_edges(segments, visit);
        }
        // In a solid, each edge is in two faces and runs opposite ways in them.
        let is_solid = matches!(self.core, Core::Cuboid { .. } | Core::Hull(_) | Core::Column(_));
        self.visit_faces(&mut |ring| {
            for index in 0..if ring.len() == 2 { 1 } else { ring.len() } {
                let (from, to) = (ring[index], ring[(index + 1) % ring.len()]);
                if !is_solid || from.to_array() < to.to_array() {
                    visit(from, to);
                }
            }
        });
    }

    fn is_curved(&self) -> bool {
        match self.core {
            Core::HalfSpace { .. } => false,
            Core::Smooth(_) => true,
            _ => self.radius > 0.0,
        }
    }

    /// Visits the corners of each face of a piece that is not curved.
    fn visit_faces(&self, visit: &mut dyn FnMut(&[Vector])) {
        match &self.core {
            Core::Point(point) => visit(&[*point]),
            Core::Segment(ends) => visit(ends),
            Core::Triangle(corners) => visit(corners),
            Core::Hull(hull) => (0..hull.normals.len()).for_each(|face| {
                let corner = |&vertex: &u32| hull.vertices.get(vertex as usize);
                visit(&hull.face(face).iter().map(corner).collect::<Vec<_>>());
            }),
            Core::Column(column) => column.rings().for_each(|ring| visit(&ring)),
            Core::HalfSpace { point, normal } => {
                let (u, v) = normal.any_orthonormal_pair();
                let center = point + normal * self.radius;
                visit(&[u + v, v - u, -u - v, u - v].each(|toward| center + toward * HORIZON));
            }
            core => Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]).for_each(|outward| {
                visit(&core.face(outward));
            }),
        }
    }
}

/// A curved piece, sampled where its normal points along lines of latitude and longitude. Those at
/// right angles come in close pairs, between which the flat parts of the piece stretch out.
struct Globe {
    /// From the lowest row to the highest: points, each with its normal.
    rows: Vec<Vec<[Vector; 2]>>,
    same: f32,
}

impl Globe {
    fn of(piece: &Convex, segments: usize) -> Self {
        let axes = axes_of(&piece.core);
        let sample = |latitude: f64, longitude: f64| {
            let ((across, down), (sin, cos)) = (libm::sincos(latitude), libm::sincos(longitude));
            let direction = axes * DVector::new(across * sin, -down, across * cos);
            let [point, normal] = match &piece.core {
                Core::Smooth(smooth) => smooth.rim_and_normal(direction),
                core => [core.support(direction), direction],
            };
            [point + normal * f64::from(piece.radius), normal].each(narrow)
        };
        let row = |latitude| sample_angles(4, segments).map(|at| sample(latitude, at)).collect();
        let rows = sample_angles(2, segments).map(row).collect();
        Self { rows, same: SAME * piece.local_bounds().half_extents().max_element() }
    }

    fn facets(&self, piece: u32) -> Vec<Facet> {
        let width = self.rows[0].len();
        let caps = [&self.rows[0], &self.rows[self.rows.len() - 1]]
            .into_iter()
            .flat_map(|row| row[1..].array_windows().map(|&[b, c]| [row[0], b, c]));
        let bands = self.rows.array_windows().flat_map(|[low, high]| {
            let pairs = (0..width).map(move |left| (left, (left + 1) % width));
            pairs.flat_map(|(i, j)| [[low[i], low[j], high[j]], [low[i], high[j], high[i]]])
        });
        let facet = |mut samples: [[Vector; 2]; 3]| {
            let [a, b, c] = samples.each(|[point, _]| point);
            let area = (b - a).cross(c - a);
            if area.dot(samples.iter().map(|[_, normal]| normal).sum()) < 0.0 {
                samples.swap(1, 2);
            }
            let [corners, normals] = [0, 1].each(|part| samples.each(|sample| sample[part]));
            let is_wide = [b - a, c - b, a - c].iter().all(|edge| edge.length() > self.same);
            is_wide.then_some(Facet { corners, normals, piece })
        };
        caps.chain(bands).filter_map(facet).collect()
    }

    /// The poles, the equator and four meridians, on both sides of each where those differ.
    fn visit_edges(&self, segments: usize, visit: &mut dyn FnMut(Vector, Vector)) {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        let point = |row: usize, column: usize| self.rows[row][column % width][0];
        let is_same = |a: Vector, b: Vector| a.distance(b) <= self.same;
        let mut edge = |ends: [Vector; 2], drawn: Option<[Vector; 2]>| {
            let is_drawn = drawn.is_some_and(|[a, b]| is_same(a, ends[0]) && is_same(b, ends[1]));
            if !is_drawn && !is_same(ends[0], ends[1]) {
                visit(ends[0], ends[1]);
            }
        };
        for column in 0..width {
            let mut drawn = None;
            for row in [0, segments, segments + 1, height - 1] {
                let ends = [point(row, column), point(row, column + 1)];
                edge(ends, drawn.replace(ends));
            }
        }
        for column in (segments..width).step_by(segments + 1) {
            for row in 1..height {
                let [left, right] =
                    [column, column + 1].each(|at| [point(row - 1, at), point(row, at)]);
                edge(left, None);
                edge(right, Some(left));
            }
        }
    }
}

/// Axes whose y is along a segment or across a triangle, so that the globe fits it.
fn axes_of(core: &Core) -> DMatrix {
    let up = match core {
        Core::Segment([a, b]) => widen(*b) - widen(*a),
        Core::Triangle([a, b, c]) => widen(b - a).cross(widen(c - a)),
        _ => return DMatrix::IDENTITY,
    };
    let up = up.normalize_or(DVector::Y);
    let (z, x) = up.any_orthonormal_pair();
    DMatrix::from_cols(x, up, z)
}
