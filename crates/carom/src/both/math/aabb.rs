//! Axis-aligned boxes.

use super::dim::{DIM, DVector, Vector, matrix, widen};
use super::{Pose, Ray};
use crate::base::error::{Error, LARGEST, Result};

/// An axis-aligned box. Its faces belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The least corner.
    pub min: Vector,
    /// The greatest corner.
    pub max: Vector,
}

impl Aabb {
    /// Holds nothing: its union with any box is that box.
    pub const EMPTY: Self = Self { min: Vector::INFINITY, max: Vector::NEG_INFINITY };

    /// Holds every accepted coordinate. It is finite, so that its centre and size are numbers.
    pub(crate) const EVERYTHING: Self =
        Self { min: Vector::splat(-1e12), max: Vector::splat(1e12) };

    /// The box between two corners.
    #[inline]
    pub fn new(min: impl Into<[f32; DIM]>, max: impl Into<[f32; DIM]>) -> Self {
        Self { min: Vector::from_array(min.into()), max: Vector::from_array(max.into()) }
    }

    /// The box that reaches `half_extents` to each side of `center`.
    #[inline]
    pub fn around(center: impl Into<[f32; DIM]>, half_extents: impl Into<[f32; DIM]>) -> Self {
        let center = Vector::from_array(center.into());
        let half_extents = Vector::from_array(half_extents.into());
        Self { min: center - half_extents, max: center + half_extents }
    }

    /// The smallest box that holds the points.
    #[inline]
    pub fn from_points(points: impl IntoIterator<Item = impl Into<[f32; DIM]>>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            let point = Vector::from_array(point.into());
            bounds.union(Self { min: point, max: point })
        })
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vector {
        0.5 * (self.min + self.max)
    }

    /// Half the size on each axis.
    #[inline]
    pub fn half_extents(&self) -> Vector {
        0.5 * (self.max - self.min)
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box with every face moved out by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(&self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether all of `other` lies in this box.
    #[inline]
    pub fn contains(&self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// The smallest axis-aligned box that holds this one after it is placed at `pose`.
    #[inline]
    #[must_use]
    pub fn at(&self, pose: Pose) -> Self {
        let turn = matrix(pose.rotation);
        Self::around(pose.position + turn * self.center(), turn.abs() * self.half_extents())
    }

    /// How far `point` is from this box: zero inside it.
    #[inline]
    pub fn distance_to(&self, point: impl Into<[f32; DIM]>) -> f32 {
        let point = Vector::from_array(point.into());
        (self.min - point).max(point - self.max).max(Vector::ZERO).length()
    }

    /// How far along `ray` this box begins, if the ray touches it: zero from inside.
    #[inline]
    pub fn ray_distance(&self, ray: Ray) -> Option<f32> {
        let direction = widen(ray.direction);
        self.entry(widen(ray.origin), direction).map(|time| (time * direction.length()) as f32)
    }

    /// The first time from zero on at which `start + time * velocity` is in this box.
    pub(crate) fn entry(&self, start: DVector, velocity: DVector) -> Option<f64> {
        let (low, high) = (widen(self.min) - start, widen(self.max) - start);
        let (mut enter, mut leave) = (0.0_f64, f64::INFINITY);
        for axis in 0..DIM {
            let (near, far) = match velocity[axis] {
                speed if speed > 0.0 => (low[axis] / speed, high[axis] / speed),
                speed if speed < 0.0 => (high[axis] / speed, low[axis] / speed),
                _ if low[axis] <= 0.0 && 0.0 <= high[axis] => continue,
                _ => return None,
            };
            (enter, leave) = (enter.max(near), leave.min(far));
        }
        (enter <= leave).then_some(enter)
    }

    /// Refuses bad numbers, and corners in the wrong order.
    #[inline]
    pub(crate) fn checked(self, argument: &'static str) -> Result<Self> {
        if self.is_acceptable() { Ok(self) } else { Err(Error::invalid(argument, self.fault())) }
    }

    #[inline]
    pub(crate) fn is_acceptable(&self) -> bool {
        (0..DIM).fold(true, |fine, axis| {
            let (min, max) = (self.min[axis], self.max[axis]);
            fine & (-LARGEST <= min) & (min <= max) & (max <= LARGEST)
        })
    }

    #[cold]
    pub(crate) fn fault(&self) -> String {
        let Self { min, max } = self;
        format!("must have min ≤ max, both finite and within ±{LARGEST:e}, but is {min} to {max}")
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// False for a box such as a half-space's, whose size says nothing about the scene.
    #[inline]
    pub(crate) fn is_bounded(&self) -> bool {
        self.longest_side() < Self::EVERYTHING.max.x
    }

    #[inline]
    pub(crate) fn longest_side(&self) -> f32 {
        (self.max - self.min).max_element()
    }

    /// On each axis, the largest coordinate without its sign. Rounding grows with it.
    #[inline]
    pub(crate) fn magnitudes(&self) -> Vector {
        self.max.max(-self.min)
    }

    /// This box moved by `shift`, and grown by the rounding of both.
    #[inline(always)]
    pub(crate) fn shifted(&self, shift: Vector) -> Self {
        let rounding = (shift.abs() + self.magnitudes()) * (2.0 * f32::EPSILON);
        Self { min: self.min + shift - rounding, max: self.max + shift + rounding }
    }

    /// This box with no face at infinity, where it would touch [`Self::EMPTY`].
    #[inline]
    pub(crate) fn clamped(&self) -> Self {
        Self { min: self.min.max(Vector::MIN), max: self.max.min(Vector::MAX) }
    }
}
