//! The few points of a Minkowski difference that GJK keeps.

use super::difference::Vertex;
use super::dim::{DIM, DVector};
use super::kernels::{Nearest, nearest_on_simplex};

#[derive(Clone, Copy, Debug)]
pub(super) struct Simplex {
    points: [DVector; DIM + 1],
    on_a: [DVector; DIM + 1],
    weights: [f64; DIM + 1],
    len: usize,
}

impl Simplex {
    #[inline(always)]
    pub(super) fn new(first: Vertex) -> Self {
        let mut weights = [0.0; DIM + 1];
        weights[0] = 1.0;
        Self { points: [first.at; DIM + 1], on_a: [first.on_a; DIM + 1], weights, len: 1 }
    }

    #[inline(always)]
    pub(super) fn points(&self) -> &[DVector] {
        &self.points[..self.len]
    }

    /// Whether it has a point for every corner. After `reduce`, it then holds the origin.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len == DIM + 1
    }

    #[inline(always)]
    pub(super) fn push(&mut self, vertex: Vertex) {
        self.points[self.len] = vertex.at;
        self.on_a[self.len] = vertex.on_a;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn has(&self, point: DVector, precision: f64) -> bool {
        self.points().iter().any(|held| held.distance_squared(point) <= precision * precision)
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, shift: DVector) {
        self.points.iter_mut().for_each(|point| *point += shift);
    }

    /// Returns its point nearest to the origin, and keeps only the corners that make that point.
    #[inline(always)]
    pub(super) fn reduce(&mut self) -> DVector {
        let Nearest { point, weights } = nearest_on_simplex(&self.points, self.len);
        self.len = 0;
        for (from, weight) in weights.into_iter().enumerate() {
            // Writing always and counting sometimes avoids a branch that cannot be predicted.
            let to = self.len.min(from);
            self.points[to] = self.points[from];
            self.on_a[to] = self.on_a[from];
            self.weights[to] = weight;
            self.len += usize::from(weight > 0.0);
        }
        point
    }

    /// The point of `a` behind the result of the last `reduce`.
    #[inline(always)]
    pub(super) fn witness(&self) -> DVector {
        (0..self.len).map(|i| self.on_a[i] * self.weights[i]).sum()
    }
}
