//! A quick lower bound on the gap between two pieces, from the boxes that hold them.

use super::Difference;
use super::dim::{DIM, DVector, across, widen};
use super::shape::column::Column;
use super::shape::moments::facet_normal;
use super::shape::{Convex, Core};
use crate::base::each::Each;

/// Each box is grown by this share of its size, for the rounding of its corners.
const ROUNDING: f64 = 1e-6;

/// The centre and the half extents of a piece's box.
#[inline(always)]
fn box_of(piece: &Convex) -> [DVector; 2] {
    let bounds = piece.local_bounds();
    let (min, max) = (widen(bounds.min), widen(bounds.max));
    [0.5 * (min + max), 0.5 * (max - min) + ROUNDING * min.abs().max(max.abs())]
}

impl Difference<'_> {
    /// A unit axis from `a` toward `b`, and a gap that the pieces surely have along it. The search
    /// stops at the first gap that is `enough`. A half-space has no box.
    #[inline]
    pub(crate) fn box_gap(&self, enough: f64) -> Option<(f64, DVector)> {
        if [self.a, self.b].iter().any(|own| matches!(own.core, Core::HalfSpace { .. })) {
            return None;
        }
        let ([center_b, half_b], turn) = (box_of(self.b), self.frame.matrix);
        let center_b = self.frame.point(center_b);
        let reach_b = |axis: DVector| self.frame.local_vector(axis).abs().dot(half_b);
        let better =
            |best: (f64, DVector), own: (f64, DVector)| if own.0 > best.0 { own } else { best };
        if let (Core::Triangle(corners), 3) = (&self.a.core, DIM) {
            let corners = corners.each(|corner| center_b - widen(corner));
            let along = |axis: DVector, reach: f64| {
                let [p, q, r] = corners.each(|corner| corner.dot(axis));
                let (ahead, behind) = (p.min(q).min(r), -p.max(q).max(r));
                (
                    ahead.max(behind) - reach - f64::from(self.a.radius),
                    if ahead > behind { axis } else { -axis },
                )
            };
            let normal =
                facet_normal(std::array::from_fn(|index| corners[index])).try_normalize()?;
            let faces = (0..DIM).map(|axis| along(turn.col(axis), half_b[axis]));
            return Some(faces.fold(along(normal, reach_b(normal)), better));
        }
        if let Core::Column(column) = &self.a.core {
            return self.column_gap(column, [center_b, half_b], enough);
        }
        let [center_a, half_a] = box_of(self.a);
        let (apart, spread) = (center_b - center_a, turn.abs());
        let seen = self.frame.local_vector(apart);
        let (of_a, of_b) = (
            apart.abs() - half_a - spread * half_b,
            seen.abs() - half_b - spread.transpose() * half_a,
        );
        let (i, j) = (of_a.max_position().min(DIM - 1), of_b.max_position().min(DIM - 1));
        let mut best = better(
            (of_a[i], DVector::AXES[i] * apart[i].signum()),
            (of_b[j], turn.col(j) * seen[j].signum()),
        );
        if best.0 < enough {
            // Two long pieces pass each other across their longest edges.
            let longest = |half: DVector| half.max_position().min(DIM - 1);
            if let Some(axis) = across(DVector::AXES[longest(half_a)], turn.col(longest(half_b))) {
                let height = apart.dot(axis);
                best = better(
                    best,
                    (height.abs() - axis.abs().dot(half_a) - reach_b(axis), axis * height.signum()),
                );
            }
        }
        Some(best)
    }

    /// `box_gap` from a column to the box of `b`, whose centre is in the axes of `a`. The top stands for
    /// the whole column along any axis that does not point down, so one that does is made level.
    #[inline(always)]
    fn column_gap(
        &self,
        column: &Column,
        [center, half]: [DVector; 2],
        enough: f64,
    ) -> Option<(f64, DVector)> {
        let (radius, normal) = (f64::from(self.a.radius), column.top_normal().try_normalize()?);
        let mut seen = self.frame.local_vector(center - widen(column.top[0]));
        let own_normal = self.frame.local_vector(normal);
        let best = (seen.dot(own_normal) - own_normal.abs().dot(half) - radius, normal);
        if best.0 > enough {
            return Some(best);
        }
        // In the axes of `b`, all of its faces are tried at once.
        let (mut least, mut most) = (seen, seen);
        for &corner in &column.top[1..] {
            seen = self.frame.local_vector(center - widen(corner));
            (least, most) = (least.min(seen), most.max(seen));
        }
        let gaps = least.max(-most) - half - radius;
        let face = gaps.max_position().min(DIM - 1);
        let (mut gap, mut axis) =
            (gaps[face], self.frame.matrix.col(face) * (least + most)[face].signum());
        if gap > best.0 && axis.y * column.up() < 0.0 {
            axis = axis.with_y(0.0).normalize_or(DVector::X);
            let reach = self.frame.local_vector(axis).abs().dot(half) + radius;
            gap = (center - column.support(axis)).dot(axis) - reach;
        }
        Some(if gap > best.0 { (gap, axis) } else { best })
    }
}
