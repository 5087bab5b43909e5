//! The axis of greatest gap between two polytopes, found by trying each one that can be it.

use super::difference::Difference;
use super::dim::{DIM, DVector, widen};
use super::kernels::{best_edge_axis, best_hull_axis};
use super::shape::Core;

/// A later axis must win by this share of the size, so that rounding never picks an edge over a
/// face that is as good.
const PREFERENCE: f64 = 1e-6;

impl Difference<'_> {
    /// The gap between the cores along their best separating axis, and that axis, for the pairs
    /// that have few axes to try. It is the signed distance if it is negative, and else a lower bound.
    #[inline]
    pub(super) fn separating_axis(&self) -> Option<(f64, DVector)> {
        match (&self.a.core, &self.b.core) {
            (
                Core::Cuboid { center: center_a, half_extents: half_a },
                Core::Cuboid { center: center_b, half_extents: half_b },
            ) => {
                let offset = self.frame.point(widen(*center_b)) - widen(*center_a);
                Some(self.between_cuboids(widen(*half_a), widen(*half_b), offset))
            }
            (a, b) => {
                let axis = best_hull_axis(a, b, self.frame.matrix, self.frame.offset)?;
                Some((self.gap_along(axis) + self.radius(), axis))
            }
        }
    }

    fn between_cuboids(&self, half_a: DVector, half_b: DVector, offset: DVector) -> (f64, DVector) {
        let turn = self.frame.matrix;
        let spread = turn.abs();
        let across_a = offset.abs() - half_a - spread * half_b;
        let across_b = self.frame.local_vector(offset).abs() - half_b - spread.transpose() * half_a;
        let preference = PREFERENCE * half_a.max_element().min(half_b.max_element());
        let (face_a, face_b) = (across_a.max_position(), across_b.max_position());
        let mut best = (across_a[face_a], DVector::AXES[face_a.min(DIM - 1)]);
        if across_b[face_b] > best.0 + preference {
            best = (across_b[face_b], turn.col(face_b));
        }
        let (gap, axis) =
            best_edge_axis(half_a, half_b, turn, offset, best.0 + preference).unwrap_or(best);
        (gap, axis * axis.dot(offset).signum())
    }
}
