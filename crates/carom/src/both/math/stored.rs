//! Rotations, poses and boxes as bytes.

use super::dim::{Rotation, checked_rotation};
use super::{Aabb, DPose, Pose, checked_position};
use crate::base::codec::{Read, Reader, Stored, ensure, plain};

/// A rotation's squared length is this near to 1, however it was rounded.
const NEARLY_UNIT: f32 = 1e-4;

/// No path, however fast, has a box that reaches further.
const WIDEST: f32 = 1e16;

fn is_unit(rotation: Rotation) -> bool {
    (rotation.to_array().iter().map(|part| part * part).sum::<f32>() - 1.0).abs() <= NEARLY_UNIT
}

impl Stored for Rotation {
    /// One that a recorded call was given may have any length, and is written as the call took it.
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        let unit = if is_unit(*self) { Ok(*self) } else { checked_rotation(*self) };
        unit.unwrap_or_default().to_array().write(to);
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let rotation = Self::from_array(from.get()?);
        ensure(is_unit(rotation), "a rotation is not of unit length").map(|()| rotation)
    }
}

plain!(Pose { position, rotation });
plain!(DPose { position, rotation }, |own: &DPose| checked_position("position", own.position));
plain!(Aabb { min, max }, |own: &Aabb| {
    let is_sound = own.min.cmple(own.max).all() && own.magnitudes().max_element() <= WIDEST;
    ensure(is_sound, "a box is inside out or too large")
});
