//! Separating axes in the plane.

use super::dim::{DMatrix, DVector, Matrix, Vector, narrow, widen};
use super::shape::{Core, Hull};
use crate::base::lanes::*;

/// Trying every edge against every corner is quadratic, and beats iterating up to this many.
const MOST_CORNERS: usize = 32;

/// Edges do not cross in the plane, so they give no axes beyond their own normals.
#[inline(always)]
pub(crate) fn best_edge_axis(
    _: DVector,
    _: DVector,
    _: DMatrix,
    _: DVector,
    _: f64,
) -> Option<(f64, DVector)> {
    None
}

/// The edge normal of greatest gap between two small polygons, from the first toward the second,
/// which is at `offset` and has the axes `turn`.
#[inline]
pub(crate) fn best_hull_axis(
    a: &Core,
    b: &Core,
    turn: DMatrix,
    offset: DVector,
) -> Option<DVector> {
    let (Core::Hull(a), Core::Hull(b)) = (a, b) else { return None };
    if a.vertices.len().max(b.vertices.len()) > MOST_CORNERS {
        return None;
    }
    let (forward, back) = (turn.as_mat2(), turn.transpose().as_mat2());
    let shifts = [narrow(offset), narrow(turn.transpose() * -offset)];
    let (of_a, of_b) = with_simd!(simd => (
        best_edge(simd, a, b, forward, shifts[0]),
        best_edge(simd, b, a, back, shifts[1]),
    ));
    let axis = if of_b.0 > of_a.0 { turn * -widen(of_b.1) } else { widen(of_a.1) };
    Some(axis * (1.5 - 0.5 * axis.length_squared()))
}

/// The greatest gap from an edge of `hull` to the corners of `other`, and that edge's normal.
#[inline(always)]
fn best_edge<S: Simd>(
    simd: S,
    hull: &Hull,
    other: &Hull,
    turn: Matrix,
    offset: Vector,
) -> (f32, Vector) {
    let mut best = (f32::NEG_INFINITY, 0);
    for (block, (normals, starts)) in
        hull.normals.blocks().iter().zip(hull.vertices.blocks()).enumerate()
    {
        let (x, y) = (normals[0].load(simd), normals[1].load(simd));
        let base = x * (starts[0].load(simd) - offset.x) + y * (starts[1].load(simd) - offset.y);
        // Turning eight normals at once is cheaper than turning each corner.
        let turned_x = x * turn.x_axis.x + y * turn.x_axis.y;
        let turned_y = x * turn.y_axis.x + y * turn.y_axis.y;
        let mut lowest = Wide::splat(simd, f32::INFINITY);
        for [xs, ys] in other.vertices.blocks() {
            for lane in 0..WIDTH {
                lowest = lowest.min(turned_x * xs.0[lane] + turned_y * ys.0[lane]);
            }
        }
        let gaps = lowest - base;
        let gap = gaps.reduce_max();
        if gap > best.0 {
            best = (
                gap,
                block * WIDTH + gaps.simd_eq(gap).to_bitmask().trailing_zeros() as usize % WIDTH,
            );
        }
    }
    (best.0, hull.normals.get(best.1))
}
