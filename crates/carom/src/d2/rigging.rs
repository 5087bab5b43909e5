//! What ragdolls and vehicles are made of in the plane, where nothing twists, steers or leans.

use super::angles::wheel_frame;
use super::dim::{Rotation, Spin, Vector};
use super::joint::Joint;
use super::math::Pose;
use super::shape::Shape;
use super::world::World;
use crate::base::error::Result;
use crate::base::id::{BodyId, JointId};

pub(crate) const BENDING_AXIS: Vector = Vector::X;

pub(crate) fn about(_axis: Vector) -> Spin {
    1.0
}

pub(crate) fn ball(_a: BodyId, _b: BodyId, _angles: [f32; 2]) -> Option<Joint> {
    None
}

pub(crate) fn aim(joint: Joint, _rotation: Rotation) -> Joint {
    joint
}

pub(crate) fn left_of(_forward: Vector, _up: Vector) -> Vector {
    Vector::ZERO
}

pub(crate) fn tyre(radius: f32, _width: Option<f32>, _roll: Spin) -> Result<(Shape, Rotation)> {
    Ok((Shape::ball(radius)?, Rotation::IDENTITY))
}

/// Gives a wheel joint its frames, and returns the sign of its spin when that is `roll`.
pub(crate) fn on_axle(joint: Joint, hub: Vector, up: Vector, roll: Spin) -> (Joint, f32) {
    let frame = wheel_frame(up, None).unwrap_or_default();
    (joint.frames(Pose::new(hub, frame), Pose::new(Vector::ZERO, frame)), roll.signum())
}

pub(crate) fn steer(joint: Joint, _angle: f32) -> Joint {
    joint
}

pub(crate) fn balance(_world: &World, _chassis: BodyId, _axes: [Vector; 2]) -> Option<Joint> {
    None
}

pub(crate) fn lean(
    _world: &mut World,
    _balance: JointId,
    _speed: f32,
    curvature: f32,
) -> Result<f32> {
    Ok(curvature)
}
