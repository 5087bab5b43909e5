//! A convex polygon around the origin that grows one corner at a time.

use arrayvec::ArrayVec;

use super::dim::DVector;

/// Enough to follow a curve to well within the tolerance of a query.
const MOST_EDGES: usize = 96;

struct Edge {
    ends: [DVector; 2],
    normal: DVector,
    distance: f64,
}

impl Edge {
    fn new(from: DVector, to: DVector) -> Self {
        let normal = (from - to).perp().normalize_or_zero();
        let distance = if normal == DVector::ZERO { f64::INFINITY } else { normal.dot(from) };
        Self { ends: [from, to], normal, distance }
    }
}

#[derive(Default)]
pub(crate) struct Polytope {
    edges: ArrayVec<Edge, MOST_EDGES>,
    nearest: usize,
}

impl Polytope {
    /// Starts from the three corners of a triangle.
    #[inline]
    pub(crate) fn start(&mut self, corners: &[DVector]) {
        let [a, mut b, mut c] = [corners[0], corners[1], corners[2]];
        if (b - a).perp_dot(c - a) < 0.0 {
            (b, c) = (c, b);
        }
        self.edges.extend([Edge::new(a, b), Edge::new(b, c), Edge::new(c, a)]);
    }

    /// The distance and the outward normal of the edge that is nearest to the origin.
    pub(crate) fn nearest_face(&mut self) -> (f64, DVector) {
        let edges = &self.edges;
        self.nearest = (1..edges.len())
            .fold(0, |best, i| if edges[i].distance < edges[best].distance { i } else { best });
        (edges[self.nearest].distance, edges[self.nearest].normal)
    }

    /// Adds a support point, in place of the nearest edge and of each neighbour that it is more
    /// than `flatness` beyond. Returns false when it is full.
    pub(crate) fn expand(&mut self, point: DVector, flatness: f64) -> bool {
        let [mut from, mut to] = self.edges.swap_remove(self.nearest).ends;
        // A first corner may lie inside the difference, and would be left as a dent.
        while let Some(index) = self.edges.iter().position(|edge| {
            (edge.ends[1] == from || edge.ends[0] == to)
                && edge.normal.dot(point) - edge.distance > flatness
        }) {
            match self.edges.swap_remove(index).ends {
                [start, end] if end == from => from = start,
                [_, end] => to = end,
            }
        }
        self.edges.push(Edge::new(from, point));
        self.edges.try_push(Edge::new(point, to)).is_ok()
    }
}
