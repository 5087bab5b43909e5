//! Bevy's types for the plane, and how they convert to carom's, which has its own version of glam.

use bevy_app::App;
use bevy_math::{Dir2, Isometry2d, Isometry3d, Quat, Ray2d, Rot2, Vec2, Vec3};
use bevy_transform::components::Transform;

use super::engine;

pub(super) type Vector = Vec2;
pub(super) type Spin = f32;
pub(super) type Rotation = Rot2;
pub(super) type Isometry = Isometry2d;
pub(super) type Direction = Dir2;
pub(super) type Ray = Ray2d;

pub(super) const DIM: usize = 2;
pub(super) const FORWARD: Vector = Vec2::X;

/// Adds what only this dimension has.
pub(super) fn build(_app: &mut App) {
    #[cfg(feature = "sprite")]
    super::sprite::build(_app);
}

#[inline]
pub(super) fn vector(vector: engine::Vector) -> Vector {
    vector.to_array().into()
}

#[inline]
pub(super) fn spin(spin: engine::Spin) -> Spin {
    spin
}

pub(super) fn rotation(rotation: engine::Rotation) -> Rotation {
    let [cos, sin] = rotation.to_array();
    Rot2 { cos, sin }
}

pub(super) fn engine_rotation(rotation: Rotation) -> engine::Rotation {
    engine::Rotation::from_angle(libm::atan2f(rotation.sin, rotation.cos))
}

/// The same vector in the space of transforms.
#[inline]
pub(super) fn lift(vector: Vector) -> Vec3 {
    vector.extend(0.0)
}

pub(super) fn lower(vector: Vec3) -> Vector {
    vector.truncate()
}

#[inline]
pub(super) fn lift_rotation(rotation: engine::Rotation) -> Quat {
    about_z(rotation.to_array())
}

pub(super) fn lower_rotation(rotation: Quat) -> engine::Rotation {
    engine::Rotation::from_angle(2.0 * libm::atan2f(rotation.z, rotation.w))
}

/// The larger of `cos(θ/2)` and `sin(θ/2)` is `√((1 + |cos|) / 2)`, and their product is `sin / 2`.
#[inline]
fn about_z([cos, sin]: [f32; 2]) -> Quat {
    let larger = (0.5 + 0.5 * cos.abs()).sqrt();
    let smaller = 0.5 * sin / larger;
    let [z, w] = if cos >= 0.0 { [smaller, larger] } else { [larger, smaller] };
    Quat::from_xyzw(0.0, 0.0, z, w)
}

#[inline]
fn is_about_z(rotation: Quat) -> bool {
    rotation.x == 0.0 && rotation.y == 0.0
}

/// The part of a transform that physics sees. A sprite that is turned over is mirrored.
pub(super) fn simulated(transform: &Transform) -> Transform {
    let Transform { translation, rotation, mut scale } = *transform;
    let mut rotation = rotation.normalize();
    if !is_about_z(rotation) {
        let [right, up, out] = Vec3::AXES.map(|axis| rotation * axis);
        let facing = out.z.signum();
        let heading = facing * right.truncate() - up.truncate().perp();
        (rotation, scale.x) = (about_z(heading.normalize().to_array()), facing * scale.x);
    }
    Transform { translation: translation.with_z(0.0), rotation, scale: scale.with_z(scale.x.abs()) }
}

/// The translation and rotation that give that part a pose. The depth and any tilt stay.
#[inline(always)]
pub(super) fn placed(transform: &Transform, pose: Isometry3d) -> (Vec3, Quat) {
    let is_flat = is_about_z(transform.rotation);
    let rotation = if is_flat { pose.rotation } else { tilted(transform, pose.rotation) };
    (Vec3::from(pose.translation).with_z(transform.translation.z), rotation)
}

#[cold]
fn tilted(transform: &Transform, rotation: Quat) -> Quat {
    (rotation * simulated(transform).rotation.inverse() * transform.rotation).normalize()
}
