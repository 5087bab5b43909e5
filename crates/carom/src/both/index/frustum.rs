//! The region that a camera sees, and tests of boxes and spheres against it.

use super::dim::{DIM, DVector, Vector, widen};
use super::math::Aabb;
use super::probe::{BoxLanes, EightBoxes, Hits, Region};
use crate::base::each::Each;
use crate::base::lanes::*;

/// The share of its distance by which each side is moved out. It covers the rounding of the
/// camera's axes, of the normals and of the test, so that nothing visible is dropped.
const SIDE_SLACK: f32 = 16.0 * f32::EPSILON;

/// One side of a frustum. Inside it, `normal · (point - eye) ≤ offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub(crate) normal: Vector,
    pub(crate) offset: f32,
}

/// The convex region that a camera sees: a turned rectangle in 2D, a cut pyramid or a box in 3D.
///
/// Its tests never reject what is visible. They may accept what is just outside a corner or an
/// edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// Sides are measured from here, so that they are as exact far from the origin as near it.
    eye: Vector,
    sides: [Plane; 2 * DIM],
    bounds: Aabb,
}

impl Frustum {
    /// Holds nothing.
    pub(crate) const EMPTY: Self = Self {
        eye: Vector::ZERO,
        sides: [Plane { normal: Vector::ZERO, offset: -1.0 }; 2 * DIM],
        bounds: Aabb::EMPTY,
    };

    pub(crate) fn new(eye: Vector, sides: [Plane; 2 * DIM], corners: &[Vector]) -> Self {
        let bounds = Aabb::from_points(corners.iter().copied());
        let reach = (bounds.min - eye).abs().max((bounds.max - eye).abs()).max_element();
        let bounds = bounds.grown(SIDE_SLACK * (reach + eye.abs().max_element()));
        Self { eye, sides, bounds }
    }

    /// The same region moved by `shift`, and grown by the rounding of that.
    pub(crate) fn shifted(&self, shift: Vector) -> Self {
        if shift == Vector::ZERO {
            return *self;
        }
        let rounding = (shift.abs() + self.eye.abs()) * (2.0 * f32::EPSILON);
        let grown =
            |side: Plane| Plane { offset: side.offset + side.normal.abs().dot(rounding), ..side };
        Self {
            eye: self.eye + shift,
            sides: self.sides.map(grown),
            bounds: self.bounds.shifted(shift),
        }
    }

    /// A box that holds it.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Whether a point is in it.
    pub fn contains(&self, point: impl Into<[f32; DIM]>) -> bool {
        self.sees_sphere(point, 0.0)
    }

    /// Whether any of a box may be in it.
    #[inline]
    pub fn sees_box(&self, bounds: Aabb) -> bool {
        let (low, high) = (bounds.min - self.eye, bounds.max - self.eye);
        let slack = SIDE_SLACK * low.abs().max(high.abs()).max_element();
        self.bounds.overlaps(bounds)
            && self.sides.iter().all(|side| {
                let corner = Vector::select(side.normal.cmplt(Vector::ZERO), high, low);
                (corner * side.normal).element_sum() <= side.offset + slack
            })
    }

    /// Of the boxes between two corners, those in view end after the first x and start before the
    /// second. `None` if none is in view.
    #[inline(always)]
    pub(super) fn span_on_x(&self, low: DVector, high: DVector) -> Option<[f64; 2]> {
        let (low, high) = (low - widen(self.eye), high - widen(self.eye));
        let slack = 2.0 * f64::from(SIDE_SLACK) * low.abs().max(high.abs()).max_element();
        let (mut from, mut to) = (low.x, high.x);
        for side in &self.sides {
            let normal = widen(side.normal);
            let others = (low * normal).min(high * normal).with_x(0.0).element_sum();
            let room = f64::from(side.offset) + slack - others;
            match normal.x {
                slope if slope > 0.0 => to = to.min(room / slope),
                slope if slope < 0.0 => from = from.max(room / slope),
                _ if room < 0.0 => return None,
                _ => {}
            }
        }
        Some([from, to].each(|end| end + f64::from(self.eye.x)))
    }

    /// Whether all of a box is in it.
    pub(crate) fn encloses(&self, bounds: Aabb) -> bool {
        let (center, half) = (bounds.center() - self.eye, bounds.half_extents());
        let holds =
            |side: &Plane| side.normal.dot(center) + side.normal.abs().dot(half) <= side.offset;
        self.sides.iter().all(holds)
    }

    /// Whether any of a sphere may be in it.
    #[inline]
    pub fn sees_sphere(&self, center: impl Into<[f32; DIM]>, radius: f32) -> bool {
        let center = Vector::from_array(center.into());
        let offset = center - self.eye;
        let reach = radius + SIDE_SLACK * (offset.abs().max_element() + radius);
        // With no early exit there is no branch to mispredict in a batch.
        let near = self.bounds.overlaps(Aabb::around(center, Vector::splat(reach)));
        (self.sides.iter())
            .fold(near, |seen, side| seen & (side.normal.dot(offset) <= side.offset + reach))
    }

    /// Fills `seen` with the places in `boxes` of those that pass [`Self::sees_box`], testing
    /// eight at a time.
    pub fn cull_boxes(&self, boxes: &[Aabb], seen: &mut Vec<usize>) {
        seen.clear();
        let mut lanes = BoxLanes::EMPTY;
        with_simd!(simd => for (batch, boxes) in boxes.chunks(WIDTH).enumerate() {
            for (lane, &bounds) in boxes.iter().enumerate() {
                lanes.set(lane, bounds);
            }
            let hits = self.meets(simd, &lanes).among_first(boxes.len());
            seen.extend(hits.map(|lane| batch * WIDTH + lane));
        });
    }

    /// Fills `seen` with the places in `spheres`, each a centre and a radius, of those that pass
    /// [`Self::sees_sphere`].
    pub fn cull_spheres(
        &self,
        spheres: impl IntoIterator<Item = (impl Into<[f32; DIM]>, f32)>,
        seen: &mut Vec<usize>,
    ) {
        seen.clear();
        for (index, (center, radius)) in spheres.into_iter().enumerate() {
            if self.sees_sphere(center, radius) {
                seen.push(index);
            }
        }
    }
}

impl Region for Frustum {
    /// [`Self::sees_box`] for eight boxes, with the same rounding.
    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, boxes: &impl EightBoxes) -> Hits {
        let near = boxes.overlapping(simd, &self.bounds);
        if near.0 == 0 {
            return near;
        }
        let mut corners = [[Wide::splat(simd, 0.0); DIM]; 2];
        let mut reach = Wide::splat(simd, 0.0);
        for (end, corner) in corners.iter_mut().enumerate() {
            for (axis, offset) in corner.iter_mut().enumerate() {
                *offset = boxes.plane(simd, end, axis) - self.eye[axis];
                reach = reach.max(offset.abs());
            }
        }
        let (slack, mut seen) = (reach * SIDE_SLACK, near.0);
        for Plane { normal, offset } in &self.sides {
            let mut height = corners[usize::from(normal[0] < 0.0)][0] * normal[0];
            for axis in 1..DIM {
                height += corners[usize::from(normal[axis] < 0.0)][axis] * normal[axis];
            }
            seen &= height.simd_le(slack + *offset).to_bitmask() as u32;
        }
        Hits(seen)
    }
}
