//! Gaps that need no iteration: from a half-space to anything, and from a simple core to a point.

use super::difference::Difference;
use super::difference::Gap;
use super::dim::{DIM, DVector, widen};
use super::kernels::{nearest_on_segment, nearest_on_triangle};
use super::shape::Core;
use super::shape::column::Column;
use super::shape::moments::facet_normal;
use crate::base::each::Each;

/// Nearer than this share of its coordinates, a point is too close to give a direction.
const COINCIDENT: f64 = 1e-10;

impl Difference<'_> {
    /// The gap between the cores, where a formula gives it.
    #[inline(always)]
    pub(super) fn closed_form(&self) -> Option<Gap> {
        let frame = self.frame;
        let flipped = |gap: Gap| gap.reversed(frame);
        match (&self.a.core, &self.b.core) {
            (Core::HalfSpace { point, normal }, core) => {
                let normal = widen(*normal).normalize();
                let lowest = frame.point(core.support(-frame.local_vector(normal)));
                Some(above_plane(widen(*point), normal, lowest))
            }
            (core, Core::HalfSpace { point, normal }) => {
                let normal = widen(*normal).normalize();
                let lowest = frame.local_point(core.support(-frame.vector(normal)));
                Some(flipped(above_plane(widen(*point), normal, lowest)))
            }
            (core, Core::Point(point)) => to_point(core, frame.point(widen(*point))),
            (Core::Point(point), core) => {
                to_point(core, frame.local_point(widen(*point))).map(flipped)
            }
            _ => None,
        }
    }

    /// Whether the cores are triangles in space, of which one is more than `reach` to one side of
    /// the other's plane. That settles most of the pairs whose boxes meet.
    #[inline]
    pub(super) fn triangles_clear(&self, reach: f64) -> bool {
        let (Core::Triangle(a), Core::Triangle(b), 3) = (&self.a.core, &self.b.core, DIM) else {
            return false;
        };
        let (a, b) = (a.each(widen), b.each(|corner| self.frame.point(widen(corner))));
        let clears = |own: [DVector; 3], other: [DVector; 3]| {
            let normal = facet_normal(std::array::from_fn(|corner| own[corner]));
            let [p, q, r] = other.each(|corner| (corner - own[0]).dot(normal));
            let height = p.min(q).min(r).max(-p.max(q).max(r));
            let clearance = reach + COINCIDENT * own[0].abs().max_element();
            height > 0.0 && height * height > clearance * clearance * normal.length_squared()
        };
        clears(a, b) || clears(b, a)
    }
}

#[inline(always)]
fn above_plane(origin: DVector, normal: DVector, point: DVector) -> Gap {
    let distance = (point - origin).dot(normal);
    Gap { distance, normal, on_a: point - normal * distance }
}

/// The gap from `core` to `point`. A point that lies on a flat core is left to the general path.
#[inline]
fn to_point(core: &Core, point: DVector) -> Option<Gap> {
    let from_point = |corner| widen(corner) - point;
    let toward_core = match core {
        Core::Point(center) => from_point(*center),
        Core::Segment(ends) => nearest_on_segment(ends.each(from_point)).point,
        Core::Triangle(corners) => nearest_on_triangle(corners.each(from_point)).point,
        Core::Cuboid { center, half_extents } => {
            let (local, half) = (point - widen(*center), widen(*half_extents));
            let outside = local.abs() - half;
            if outside.max_element() <= 0.0 {
                let axis = outside.max_position().min(DIM - 1);
                let normal = DVector::AXES[axis] * local[axis].signum();
                let distance = outside[axis];
                return Some(Gap { distance, normal, on_a: point - normal * distance });
            }
            -outside.max(DVector::ZERO).copysign(local)
        }
        // The top is the nearest part for any point that it sees upward.
        Core::Column(column) => {
            return gap_to_cap(column, point).filter(|gap| gap.normal.y * column.up() > 0.0);
        }
        _ => return None,
    };
    let distance = toward_core.length();
    (distance > COINCIDENT * point.abs().max_element()).then(|| Gap {
        distance,
        normal: toward_core * -distance.recip(),
        on_a: point + toward_core,
    })
}

/// Out of line, so that `to_point` does not call itself and can be inlined.
#[inline(never)]
fn gap_to_cap(column: &Column, point: DVector) -> Option<Gap> {
    to_point(&column.cap(), point)
}
