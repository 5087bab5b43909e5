//! Places that are exact at any distance.
//!
//! An absolute position is `f64`. All else is `f32`, and counts from a nearby *base*: the other
//! body of a pair, the broad phase's anchor, or the world's origin.

use super::Pose;
use super::dim::{DIM, DVector, Rotation, Vector, narrow, rotate, widen};
use crate::base::error::{Error, Result};

/// The largest absolute coordinate, which is 10,000 km in millimetres.
const FARTHEST: f64 = 1e10;

/// A pose with an absolute position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DPose {
    pub(crate) position: DVector,
    pub(crate) rotation: Rotation,
}

impl DPose {
    pub(crate) const IDENTITY: Self =
        Self { position: DVector::ZERO, rotation: Rotation::IDENTITY };

    /// A `pose` that counts from `base`.
    #[inline(always)]
    pub(crate) fn new(base: DVector, pose: Pose) -> Self {
        Self { position: base + widen(pose.position), rotation: pose.rotation }
    }

    /// The same pose, counted from `base`.
    #[inline(always)]
    pub(crate) fn seen_from(&self, base: DVector) -> Pose {
        Pose { position: narrow(self.position - base), rotation: self.rotation }
    }

    /// The same pose, moved along its own axes.
    #[inline(always)]
    pub(crate) fn moved(&self, local: Vector) -> Self {
        Self { position: self.position + widen(rotate(self.rotation, local)), ..*self }
    }
}

#[inline(always)]
pub(crate) fn is_in_range(position: DVector) -> bool {
    position.abs().cmple(DVector::splat(FARTHEST)).all()
}

/// Refuses a position that is not finite, or is out of range.
pub(crate) fn checked_position(
    argument: &'static str,
    position: impl Into<[f64; DIM]>,
) -> Result<DVector> {
    let position = DVector::from_array(position.into());
    if is_in_range(position) {
        return Ok(position);
    }
    let found = position.to_array();
    let problem = format_args!("must be finite and within ±{FARTHEST:e}, but is {found:?}");
    Err(Error::invalid(argument, problem))
}
