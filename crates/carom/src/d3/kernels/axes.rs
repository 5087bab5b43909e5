//! Separating axes in space.

use super::dim::{DMatrix, DVector};
use super::shape::Core;

/// Edges whose squared sine is below this are parallel, and a face axis covers them.
const PARALLEL: f64 = 1e-10;

/// The gap and the axis, up to sign, across an edge of each of two cuboids, if one beats `least`.
/// The second cuboid is at `offset` and has the axes `turn`.
#[inline]
pub(crate) fn best_edge_axis(
    half_a: DVector,
    half_b: DVector,
    turn: DMatrix,
    offset: DVector,
    least: f64,
) -> Option<(f64, DVector)> {
    // Squares that keep their sign order the gaps without a root for each axis.
    let (mut best, mut edges) = (least * least.abs(), None);
    let rows = turn.transpose().to_cols_array_2d().map(DVector::from_array);
    let next = |v: DVector| DVector::new(v.y, v.z, v.x);
    for (i, j, k) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        // Each element is for one edge of the second cuboid, crossed with edge `i` of the first.
        let spread = rows[i].abs();
        let gaps = (rows[j] * offset[k] - rows[k] * offset[j]).abs()
            - (rows[k].abs() * half_a[j] + rows[j].abs() * half_a[k])
            - (next(half_b) * next(next(spread)) + next(next(half_b)) * next(spread));
        let lengths = rows[j] * rows[j] + rows[k] * rows[k];
        for edge in 0..3 {
            let square = gaps[edge] * gaps[edge].abs();
            if lengths[edge] > PARALLEL && square > best * lengths[edge] {
                (best, edges) = (square / lengths[edge], Some((i, edge)));
            }
        }
    }
    let (edge_a, edge_b) = edges?;
    let axis = DVector::AXES[edge_a].cross(turn.col(edge_b)).normalize();
    Some((best.abs().sqrt().copysign(best), axis))
}

/// Hulls in space have too many pairs of edges to try, and take the general path.
#[inline(always)]
pub(crate) fn best_hull_axis(_: &Core, _: &Core, _: DMatrix, _: DVector) -> Option<DVector> {
    None
}
