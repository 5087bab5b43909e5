//! Bevy's types for space, and how they convert to carom's, which has its own version of glam.

use bevy_app::App;
use bevy_math::{Dir3, Isometry3d, Quat, Ray3d, Vec3};
use bevy_transform::components::Transform;

use super::engine;

pub(super) type Vector = Vec3;
pub(super) type Spin = Vec3;
pub(super) type Rotation = Quat;
pub(super) type Isometry = Isometry3d;
pub(super) type Direction = Dir3;
pub(super) type Ray = Ray3d;

pub(super) const DIM: usize = 3;
pub(super) const FORWARD: Vector = Vec3::NEG_Z;

/// Adds what only this dimension has.
pub(super) fn build(_app: &mut App) {}

#[inline]
pub(super) fn vector(vector: engine::Vector) -> Vector {
    vector.to_array().into()
}

#[inline]
pub(super) fn spin(spin: engine::Spin) -> Spin {
    vector(spin)
}

#[inline]
pub(super) fn rotation(rotation: engine::Rotation) -> Rotation {
    Quat::from_array(rotation.to_array())
}

pub(super) fn engine_rotation(rotation: Rotation) -> engine::Rotation {
    engine::Rotation::from_array(rotation.to_array())
}

/// The same vector in the space of transforms.
#[inline]
pub(super) fn lift(vector: Vector) -> Vec3 {
    vector
}

pub(super) fn lower(vector: Vec3) -> Vector {
    vector
}

#[inline]
pub(super) fn lift_rotation(rotation: engine::Rotation) -> Quat {
    self::rotation(rotation)
}

pub(super) fn lower_rotation(rotation: Quat) -> engine::Rotation {
    engine_rotation(rotation)
}

/// The part of a transform that physics sees.
pub(super) fn simulated(transform: &Transform) -> Transform {
    transform.with_rotation(transform.rotation.normalize())
}

/// The translation and rotation that give that part a pose.
#[inline(always)]
pub(super) fn placed(_: &Transform, pose: Isometry3d) -> (Vec3, Quat) {
    (pose.translation.into(), pose.rotation)
}
