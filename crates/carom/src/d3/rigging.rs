//! What ragdolls and vehicles are made of in space.

use super::angles::{Axis, wheel_frame};
use super::dim::{Rotation, Spin, Vector, compose, rotate};
use super::joint::{Dof, Joint, Motor};
use super::math::Pose;
use super::shape::Shape;
use super::world::World;
use crate::base::error::{Result, positive};
use crate::base::id::{BodyId, JointId};
use crate::base::tuning::{RIDER, STEEPEST_LEAN};

pub(crate) const BENDING_AXIS: Vector = Vector::Z;

pub(crate) fn about(axis: Vector) -> Spin {
    axis
}

pub(crate) fn ball(a: BodyId, b: BodyId, [swing, twist]: [f32; 2]) -> Option<Joint> {
    Some(Joint::ball(a, b, Vector::ZERO).swing(swing).twist(-twist, twist).aim(Rotation::IDENTITY))
}

pub(crate) fn aim(joint: Joint, rotation: Rotation) -> Joint {
    joint.aim(rotation)
}

pub(crate) fn left_of(forward: Vector, up: Vector) -> Vector {
    up.cross(forward)
}

/// The shape of a wheel that turns about `roll`, and its rotation.
pub(crate) fn tyre(radius: f32, width: Option<f32>, roll: Spin) -> Result<(Shape, Rotation)> {
    let Some(width) = width else { return Ok((Shape::ball(radius)?, Rotation::IDENTITY)) };
    // Round shoulders let it lean, and roll onto a kerb.
    let shoulder = (0.25 * positive("width", width)?).min(0.25 * radius);
    let shape = Shape::cylinder(0.5 * width - shoulder, radius - shoulder)?.rounded(shoulder)?;
    Ok((shape, wheel_frame(roll, Some(roll.any_orthonormal_vector())).unwrap_or_default()))
}

/// Gives a wheel joint its frames, and returns the sign of its spin when that is `roll`.
pub(crate) fn on_axle(joint: Joint, hub: Vector, up: Vector, roll: Spin) -> (Joint, f32) {
    let frame = wheel_frame(up, Some(roll)).unwrap_or_default();
    (joint.frames(Pose::new(hub, frame), Pose::new(Vector::ZERO, frame)), 1.0)
}

pub(crate) fn steer(joint: Joint, angle: f32) -> Joint {
    joint.steer(angle)
}

/// A joint to the world that is free but for the roll of a chassis about its forward axis.
pub(crate) fn balance(world: &World, chassis: BodyId, [forward, up]: [Vector; 2]) -> Option<Joint> {
    let (body, own) = (world.body(chassis)?, wheel_frame(up, Some(forward))?);
    let frame = compose(body.pose().rotation, own);
    let sky = (-world.gravity()).normalize_or(rotate(frame, Vector::Y));
    let level = rotate(frame, Vector::X).reject_from_normalized(sky).try_normalize();
    let level = level.and_then(|forward| wheel_frame(sky, Some(forward))).unwrap_or(frame);
    let joint = Joint::general(None, chassis, Vector::ZERO);
    let joint = joint.frames(Pose::new(body.position(), level), Pose::new(Vector::ZERO, own));
    Some(Axis::ALL.into_iter().fold(joint, |joint, axis| joint.dof(axis, Dof::FREE)))
}

/// Leans a bike into a curve, `tan(lean) = v² curvature / g`. Returns the curvature that it can hold.
pub(crate) fn lean(world: &mut World, balance: JointId, speed: f32, curvature: f32) -> Result<f32> {
    let gravity = world.gravity().length().max(f32::MIN_POSITIVE);
    let most = STEEPEST_LEAN * gravity / (speed * speed).max(f32::MIN_POSITIVE);
    let curvature = curvature.clamp(-most, most);
    let chassis = world.joint(balance).and_then(|own| world.body(own.bodies().1));
    let torque =
        chassis.map_or(0.0, |own| RIDER.0 * own.mass() * gravity * own.state().outer_radius);
    let motor = Motor::position(-libm::atanf(speed * speed * curvature / gravity), torque);
    let roll = Dof::FREE.motor(motor.response(RIDER.1));
    world.joint_mut(balance)?.edit(|own| own.dof(Axis::AboutX, roll)).map(|()| curvature)
}
