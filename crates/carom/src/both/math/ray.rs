//! Rays, and boxes that move along them.

use super::dim::{DIM, Vector, narrow, widen};
use crate::base::error::{Error, Result, finite};

/// A half-line. Distances along it are in world units, whatever the length of `direction`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vector,
    /// Where it points. Any length but zero.
    pub direction: Vector,
}

impl Ray {
    /// A ray from its two parts.
    #[inline]
    pub fn new(origin: impl Into<[f32; DIM]>, direction: impl Into<[f32; DIM]>) -> Self {
        let direction = Vector::from_array(direction.into());
        Self { origin: Vector::from_array(origin.into()), direction }
    }

    /// The point at `distance` from the origin.
    #[inline]
    pub fn point_at(&self, distance: f32) -> Vector {
        self.origin + narrow(widen(self.direction).normalize_or_zero()) * distance
    }

    /// Refuses bad numbers and a direction of no length.
    #[inline(always)]
    pub(crate) fn checked(self) -> Result<Self> {
        finite("origin", self.origin.to_array())?;
        if finite("direction", self.direction.to_array())? == [0.0; DIM] {
            return Err(Error::invalid("direction", "must not be zero"));
        }
        Ok(self)
    }
}

/// A box whose centre is at `center + time * velocity`. With no extents it is a ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxCast {
    pub(crate) center: Vector,
    pub(crate) half_extents: Vector,
    pub(crate) velocity: Vector,
}
