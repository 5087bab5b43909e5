//! Which side of a mesh a point is on, by a flood over a grid that does not cross its facets.
//!
//! That asks nothing of the mesh: its shells may overlap, be wound any way or have T-junctions.

use super::dim::{DIM, DVector, Vector, widen};
use super::math::Aabb;
use super::shape::moments::facet_normal;
use crate::base::each::Each;

/// Beside a bit for each axis, which says that a facet crosses the edge to the next node.
const REACHED: u8 = 1 << DIM;

/// In cells: a facet also blocks a line that misses it by this much, so that no seam leaks.
const SEAM: f64 = 0.01;

pub(super) struct Outside {
    origin: DVector,
    cell: f64,
    counts: [usize; DIM],
    strides: [usize; DIM],
    nodes: Vec<u8>,
}

impl Outside {
    pub(super) fn new(facets: &[[Vector; DIM]], bounds: Aabb, cell: f32) -> Self {
        let cell = f64::from(cell);
        // No node lies on a face of the box, where many facets do.
        let origin = widen(bounds.min) - 1.37 * cell;
        let counts = ((widen(bounds.max) - origin) / cell).to_array().each(|own| own as usize + 3);
        let strides = std::array::from_fn(|axis| counts[..axis].iter().product());
        let nodes = vec![0; counts.iter().product()];
        let mut own = Self { origin, cell, counts, strides, nodes };
        for facet in facets {
            let corners = facet.each(|corner| (widen(corner) - origin) / cell);
            (0..DIM).for_each(|axis| own.block(corners, axis));
        }
        own.flood();
        own
    }

    /// It is right for a point that is further from every facet than half a cell's diagonal.
    pub(super) fn contains(&self, point: Vector) -> bool {
        let place = ((widen(point) - self.origin) / self.cell + 0.5).to_array();
        let step = |axis: usize| (place[axis] as usize).min(self.counts[axis] - 1);
        self.nodes[(0..DIM).map(|axis| step(axis) * self.strides[axis]).sum::<usize>()] & REACHED
            != 0
    }

    /// Marks the edges along an axis that a facet crosses.
    fn block(&mut self, corners: [DVector; DIM], axis: usize) {
        let normal = facet_normal(corners);
        if normal[axis] == 0.0 {
            return;
        }
        let low = corners.into_iter().fold(DVector::MAX, DVector::min);
        let high = corners.into_iter().fold(DVector::MIN, DVector::max);
        let lines = |axis: usize| (low[axis] - SEAM).ceil() as usize..=(high[axis] + SEAM) as usize;
        let (u, v) = ((axis + 1) % DIM, (axis + 2) % DIM);
        for j in if DIM == 2 { 0..=0 } else { lines(v) } {
            for i in lines(u) {
                let mut point = DVector::ZERO;
                (point[v], point[u]) = (j as f64, i as f64);
                let is_within = |edge: usize| {
                    let along = corners[(edge + 1) % DIM] - corners[edge];
                    let to = point - corners[edge];
                    (along[u] * to[v] - along[v] * to[u]) * normal[axis].signum()
                        >= -SEAM * (along[u].abs() + along[v].abs())
                };
                if DIM == 2 || (0..DIM).all(is_within) {
                    let height = (corners[0] - point).dot(normal) / normal[axis];
                    let step = height.clamp(low[axis], high[axis]) as usize;
                    let node =
                        step * self.strides[axis] + i * self.strides[u] + j * self.strides[v];
                    self.nodes[node] |= 1 << axis;
                }
            }
        }
    }

    /// A step past the end of a row lands on the start of another, and both are outside.
    fn flood(&mut self) {
        let mut open = vec![0_u32];
        self.nodes[0] |= REACHED;
        while let Some(node) = open.pop() {
            let node = node as usize;
            for (axis, stride) in self.strides.into_iter().enumerate() {
                let before = node.wrapping_sub(stride);
                for (next, edge) in [(before, before), (node + stride, node)] {
                    if self.nodes.get(next).is_some_and(|own| own & REACHED == 0)
                        && self.nodes[edge] >> axis & 1 == 0
                    {
                        self.nodes[next] |= REACHED;
                        open.push(next as u32);
                    }
                }
            }
        }
    }
}
