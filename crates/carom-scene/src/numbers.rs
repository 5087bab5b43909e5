//! Values whose length depends on the dimension.

use std::fmt;

use carom::glam::{DVec2, DVec3, Quat, Vec2, Vec3};
use serde::{Serialize, Serializer};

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

/// An absolute position of either dimension.
///
/// It prints with seven decimals, or under 1 with the digits of an `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    /// In 2D.
    Two([f64; 2]),
    /// In 3D.
    Three([f64; 3]),
}

impl Position {
    fn printed(&self) -> impl Iterator<Item = Coordinate> {
        let coordinates = match self {
            Self::Two(own) => &own[..],
            Self::Three(own) => &own[..],
        };
        coordinates.iter().map(|&own| match own.abs() < 1.0 {
            true => Coordinate::Small(own as f32),
            false => Coordinate::Large((own * 1e7).round() / 1e7),
        })
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Coordinate {
    Small(f32),
    Large(f64),
}

impl fmt::Debug for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(own) => own.fmt(f),
            Self::Large(own) => own.fmt(f),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.printed()).finish()
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.printed())
    }
}

impl From<DVec2> for Position {
    fn from(position: DVec2) -> Self {
        Self::Two(position.into())
    }
}

impl From<DVec3> for Position {
    fn from(position: DVec3) -> Self {
        Self::Three(position.into())
    }
}
