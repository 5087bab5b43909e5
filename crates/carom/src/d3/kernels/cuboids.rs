//! Two cuboids, by their fifteen separating axes.

use std::hint::select_unpredictable;

use glam::{DVec2, Vec3Swizzles};

use super::dim::{DVector, widen};
use super::math::Frame;
use super::nearest::{least, most};
use super::query::{Difference, Gap, Patch, Shortcut};
use super::shape::Core;
use crate::base::each::Each;

/// Edges whose squared sine is below this are parallel, and a face axis covers them.
const PARALLEL: f64 = 1e-10;

/// Lengths that agree to this share of the smallest half extent are equal. So rounding never picks
/// an edge over a face that is as good, and never cuts a corner off a face that is flush.
const SLACK: f64 = 1e-6;

/// Four edges enter and leave a rectangle, which has four corners.
const MOST_SPOTS: usize = 12;

impl Difference<'_> {
    /// In space, GJK finds a gap sooner than the axes can be tried.
    #[inline(always)]
    pub(crate) fn quick_gap(&self) -> Option<Gap> {
        None
    }

    /// The points of contact whose gap is at most `margin`.
    #[inline(always)]
    pub(crate) fn quick_patch(&self, margin: f64) -> Shortcut<Patch> {
        match (&self.a.core, &self.b.core) {
            (
                Core::Cuboid { center: center_a, half_extents: half_a },
                Core::Cuboid { center: center_b, half_extents: half_b },
            ) if half_a.min(*half_b).min_element() > 0.0 => {
                let offset = self.frame.point(widen(*center_b)) - widen(*center_a);
                let cuboids = Cuboids {
                    halves: [widen(*half_a), widen(*half_b)],
                    frame: Frame { matrix: self.frame.matrix, offset },
                    slack: SLACK * f64::from(half_a.min(*half_b).min_element()),
                };
                self.patch_of(&cuboids, widen(*center_a), margin)
            }
            _ => Shortcut::Unsure,
        }
    }

    fn patch_of(&self, cuboids: &Cuboids, center: DVector, margin: f64) -> Shortcut<Patch> {
        let limit = margin + self.radius();
        let Some((gap, normal)) = cuboids.separating_axis(limit) else { return Shortcut::Clear };
        let mut spots = [(DVector::ZERO, 0.0); MOST_SPOTS];
        let count = cuboids.clip(normal, limit, &mut spots);
        let spots = &mut spots[..count];
        let (shift, mut deepest) = (center + normal * f64::from(self.a.radius), f64::INFINITY);
        for (point, gap) in spots.iter_mut() {
            deepest = least(*gap, deepest);
            (*point, *gap) = (*point + shift, *gap - self.radius());
        }
        // The axis gives a lower bound, so it is the normal if some point is that close.
        if deepest > gap + 4.0 * cuboids.slack {
            return Shortcut::Unsure;
        }
        Shortcut::Found(Patch::widest(normal, spots, true))
    }
}

/// The first cuboid is centred on the origin, and the second on the offset of `frame`.
struct Cuboids {
    halves: [DVector; 2],
    frame: Frame,
    slack: f64,
}

impl Cuboids {
    /// The greatest gap along any axis, unless it is above `limit`, and that axis.
    #[inline(always)]
    fn separating_axis(&self, limit: f64) -> Option<(f64, DVector)> {
        let ([half_a, half_b], Frame { matrix: turn, offset }) = (self.halves, self.frame);
        let spread = turn.abs();
        let (face_a, gap_a) = greatest(offset.abs() - half_a - spread * half_b);
        let seen_from_b = self.frame.local_vector(offset).abs();
        let (face_b, gap_b) = greatest(seen_from_b - half_b - spread.transpose() * half_a);
        if most(gap_a, gap_b) > limit {
            return None;
        }
        let columns = [turn.x_axis, turn.y_axis, turn.z_axis];
        let faces = [(gap_a, DVector::AXES[face_a]), (gap_b, columns[face_b])];
        let (mut gap, mut axis) = faces[usize::from(gap_b > gap_a + self.slack)];
        let (square, edge_a, edge_b) = self.best_edges();
        if square > signed_square(gap + self.slack) {
            gap = square.abs().sqrt().copysign(square);
            axis = DVector::AXES[edge_a].cross(columns[edge_b]).normalize();
        }
        (gap <= limit).then(|| (gap, axis * 1.0_f64.copysign(axis.dot(offset))))
    }

    /// The signed square of the greatest gap across an edge of each cuboid, and those edges.
    #[inline(always)]
    fn best_edges(&self) -> (f64, usize, usize) {
        let ([half_a, half_b], Frame { matrix: turn, offset }) = (self.halves, self.frame);
        let rows = turn.transpose();
        let across = |[i, j, k]: [usize; 3]| {
            // Each element is for one edge of the second cuboid, crossed with edge `i` of the first.
            let (spread, row_j, row_k) = (rows.col(i).abs(), rows.col(j), rows.col(k));
            let gaps = (row_j * offset[k] - row_k * offset[j]).abs()
                - (row_k.abs() * half_a[j] + row_j.abs() * half_a[k])
                - (half_b.yzx() * spread.zxy() + half_b.zxy() * spread.yzx());
            let lengths = row_j * row_j + row_k * row_k;
            let crosses = lengths.cmpgt(DVector::splat(PARALLEL));
            greatest(DVector::select(crosses, gaps * gaps.abs() / lengths, DVector::NEG_INFINITY))
        };
        let bests = [across([0, 1, 2]), across([1, 2, 0]), across([2, 0, 1])];
        let (edge_a, square) = greatest(DVector::new(bests[0].1, bests[1].1, bests[2].1));
        (square, edge_a, bests[edge_a].0)
    }

    /// Writes the corners, on the first cuboid, of the area that the facing sides share when seen
    /// along `normal`. Returns how many have a gap of at most `limit`.
    #[inline(always)]
    fn clip(&self, normal: DVector, limit: f64, spots: &mut [(DVector, f64); MOST_SPOTS]) -> usize {
        let outward = [normal, -self.frame.local_vector(normal)];
        let faces = [greatest(outward[0].abs()), greatest(outward[1].abs())];
        // The side that faces most squarely is the rectangle that the other is clipped to.
        let holder = usize::from(faces[1].1 > faces[0].1);
        let [held, other] = [holder, 1 - holder].each(
            #[inline(always)]
            |side| self.face(side, faces[side].0, outward[side]),
        );
        // Coordinates along the rectangle's sides, from -1 to 1, and along the normal.
        let scale = held.sides[0].cross(held.sides[1]).dot(normal).recip();
        let rows = [
            held.sides[1].cross(normal) * scale,
            normal.cross(held.sides[0]) * scale,
            held.sides[0].cross(held.sides[1]) * scale * [1.0, -1.0][holder],
        ];
        let seen = |v: DVector| DVector::new(rows[0].dot(v), rows[1].dot(v), rows[2].dot(v));
        let face = Face {
            center: seen(other.center - held.center),
            sides: [seen(other.sides[0]), seen(other.sides[1])],
        };
        let bounds = 1.0 + self.slack / self.halves[holder].max_element();
        let mut count = 0;
        face.clip_to_square(bounds, |point, is_corner| {
            // Writing always and counting sometimes avoids a branch that cannot be predicted.
            spots[count.min(MOST_SPOTS - 1)].0 = point;
            count += usize::from(is_corner & (point.z <= limit));
        });
        let rise = normal * [0.0, -1.0][holder];
        for spot in &mut spots[..count] {
            let DVector { x, y, z: gap } = spot.0;
            *spot = (held.center + held.sides[0] * x + held.sides[1] * y + rise * gap, gap);
        }
        count
    }

    /// The face of one cuboid across its own `axis`, toward `outward` in its own axes.
    #[inline(always)]
    fn face(&self, side: usize, axis: usize, outward: DVector) -> Face {
        let Frame { matrix, offset } = [&Frame::IDENTITY, &self.frame][side];
        let half = self.halves[side];
        let arms = [matrix.x_axis * half.x, matrix.y_axis * half.y, matrix.z_axis * half.z];
        let center = offset + arms[axis] * 1.0_f64.copysign(outward.to_array()[axis]);
        Face { center, sides: [arms[[1, 2, 0][axis]], arms[[2, 0, 1][axis]]] }
    }
}

/// A parallelogram that reaches `sides` each way from its centre.
#[derive(Clone, Copy)]
struct Face {
    center: DVector,
    sides: [DVector; 2],
}

impl Face {
    /// Offers twelve points, each with whether it is a corner of the part of the face where x and
    /// y are within `bounds`.
    #[inline(always)]
    fn clip_to_square(&self, bounds: f64, mut offer: impl FnMut(DVector, bool)) {
        let Self { center, sides: [u, v] } = *self;
        let (per_u, per_v) = (u.xy().recip(), v.xy().recip());
        for (middle, along, pace) in [
            (center - v, u, per_u),
            (center + u, v, per_v),
            (center + v, -u, -per_u),
            (center - u, -v, -per_v),
        ] {
            let (low, high) = ((-bounds - middle.xy()) * pace, (bounds - middle.xy()) * pace);
            let (enters, leaves) = (low.min(high), low.max(high));
            let enter = most(most(enters.x, enters.y), -1.0);
            let leave = least(leaves.x, leaves.y);
            // The end of an edge that stays inside is the start of the next.
            offer(middle + along * enter, enter < least(leave, 1.0));
            offer(middle + along * leave, (enter < leave) & (leave < 1.0));
        }
        let scale = u.xy().perp_dot(v.xy()).recip();
        for signs in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            let arm = DVec2::from_array(signs) * bounds - center.xy();
            let (along_u, along_v) = (arm.perp_dot(v.xy()) * scale, u.xy().perp_dot(arm) * scale);
            offer(center + u * along_u + v * along_v, most(along_u.abs(), along_v.abs()) < 1.0);
        }
    }
}

/// The place and the value of the first greatest element.
#[inline(always)]
fn greatest(DVector { x, y, z }: DVector) -> (usize, f64) {
    let (place, value) = (usize::from(y > x), most(y, x));
    (select_unpredictable(z > value, 2, place), most(z, value))
}

/// Squares that keep their sign order the gaps without a root for each axis.
#[inline(always)]
fn signed_square(value: f64) -> f64 {
    value * value.abs()
}
