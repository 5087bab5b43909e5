//! A rigid placement.

use std::ops::Mul;

use super::dim::{
    DIM, IntoRotation, Rotation, Vector, checked_rotation, compose, narrow, rotate, widen,
};
use crate::base::error::{Result, finite};

/// A rotation followed by a translation. Scale belongs to the shape.
///
/// A position alone converts to a pose with no rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the local origin lies.
    pub position: Vector,
    /// How the local axes are turned.
    pub rotation: Rotation,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self { position: Vector::ZERO, rotation: Rotation::IDENTITY };

    /// A pose from its two parts.
    #[inline]
    pub fn new(position: impl Into<[f32; DIM]>, rotation: impl IntoRotation) -> Self {
        Self { position: Vector::from_array(position.into()), rotation: rotation.into_rotation() }
    }

    /// Where a local point lies in the world.
    #[inline]
    pub fn to_world(&self, point: impl Into<[f32; DIM]>) -> Vector {
        self.position + rotate(self.rotation, Vector::from_array(point.into()))
    }

    /// Where a world point lies in local axes.
    #[inline]
    pub fn to_local(&self, point: impl Into<[f32; DIM]>) -> Vector {
        rotate(self.rotation.inverse(), Vector::from_array(point.into()) - self.position)
    }

    /// The pose that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { position: self.to_local(Vector::ZERO), rotation: self.rotation.inverse() }
    }

    /// Refuses bad numbers, and normalises the rotation.
    #[inline(always)]
    pub(crate) fn checked(self) -> Result<Self> {
        finite("position", self.position.to_array())?;
        Ok(Self { position: self.position, rotation: checked_rotation(self.rotation)? })
    }
}

impl<T: Into<[f32; DIM]>> From<T> for Pose {
    #[inline]
    fn from(position: T) -> Self {
        Self { position: Vector::from_array(position.into()), rotation: Rotation::IDENTITY }
    }
}

/// An argument that says where something is to go: a [`Pose`], or a bare position that keeps its
/// rotation.
pub trait IntoPose {
    /// The pose for something that now has `rotation`, not yet checked.
    fn into_pose(self, rotation: Rotation) -> Pose;
}

impl IntoPose for Pose {
    fn into_pose(self, _: Rotation) -> Pose {
        self
    }
}

impl<T: Into<[f32; DIM]>> IntoPose for T {
    fn into_pose(self, rotation: Rotation) -> Pose {
        Pose::new(self, rotation)
    }
}

impl Mul for Pose {
    type Output = Self;

    /// The world pose of something placed at `local` within `self`.
    #[inline]
    fn mul(self, local: Self) -> Self {
        let rotation = compose(self.rotation, local.rotation);
        Self { position: self.to_world(local.position), rotation }
    }
}

/// A direction at unit length. One that is so already keeps its bits, however often it is given.
pub(crate) fn unit(direction: Vector) -> Option<Vector> {
    let wide = widen(direction);
    let is_unit = (wide.length_squared() - 1.0).abs() <= f64::from(2.0 * f32::EPSILON);
    if is_unit { Some(direction) } else { wide.try_normalize().map(narrow) }
}
