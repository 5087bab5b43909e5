//! Values whose length depends on the dimension.

use std::fmt;

use carom::glam::{Quat, Vec2, Vec3};
use serde::Serialize;

/// A vector, a rotation or a spin of either dimension, as the files write it.
///
/// It prints with the fewest digits that read back as the same `f32`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Numbers {
    /// An angle or a spin in 2D.
    One(f32),
    /// A vector in 2D.
    Two([f32; 2]),
    /// A vector or a spin in 3D.
    Three([f32; 3]),
    /// A rotation in 3D.
    Four([f32; 4]),
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(value) => write!(f, "{value:?}"),
            Self::Two(values) => write!(f, "{values:?}"),
            Self::Three(values) => write!(f, "{values:?}"),
            Self::Four(values) => write!(f, "{values:?}"),
        }
    }
}

impl From<f32> for Numbers {
    fn from(value: f32) -> Self {
        Self::One(value)
    }
}

impl From<carom::d2::Rotation> for Numbers {
    fn from(rotation: carom::d2::Rotation) -> Self {
        Self::One(rotation.angle())
    }
}

impl From<Vec2> for Numbers {
    fn from(vector: Vec2) -> Self {
        Self::Two(vector.into())
    }
}

impl From<Vec3> for Numbers {
    fn from(vector: Vec3) -> Self {
        Self::Three(vector.into())
    }
}

impl From<Quat> for Numbers {
    fn from(rotation: Quat) -> Self {
        Self::Four(rotation.into())
    }
}
