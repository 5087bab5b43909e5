//! The small values that many calls take or give.

use carom::{BodyId, ColliderId, JointId};
use carom_tape::{Arguments, Give, Refusal, Result, unknown};

use crate::dim::engine::{
    Aabb, Axis, BodyKind, DVector, Gait, Gravity, Part, Pose, Ray, Rotation, Spin, Vector, World,
};
use crate::dim::{self, DIM};

pub const KINDS: [BodyKind; 4] =
    [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic, BodyKind::Character];

pub fn vector(a: &Arguments) -> Vector {
    a.take()
}

pub fn pixel(a: &Arguments) -> [f32; 2] {
    a.take()
}

pub fn spin(a: &Arguments) -> Spin {
    a.take()
}

pub fn cell(a: &Arguments) -> [i32; DIM] {
    a.take()
}

/// A point that counts from the world's origin, as an absolute one with all its digits.
pub fn place(a: &Arguments, world: &World) -> DVector {
    world.origin() + a.take::<DVector>()
}

pub fn pose(a: &Arguments) -> Pose {
    Pose::new(vector(a), a.maybe(dim::rotation).unwrap_or(Rotation::IDENTITY))
}

pub fn ray(a: &Arguments) -> Ray {
    Ray::new(vector(a), vector(a))
}

pub fn bounds(a: &Arguments) -> Aabb {
    Aabb::new(vector(a), vector(a))
}

pub fn axis(a: &Arguments) -> Axis {
    a.choice(&Axis::ALL)
}

pub fn body_id(a: &Arguments) -> Result<BodyId> {
    BodyId::from_bits(a.take()).ok_or_else(|| Refusal::stale("body"))
}

pub fn collider_id(a: &Arguments) -> Result<ColliderId> {
    ColliderId::from_bits(a.take()).ok_or_else(|| Refusal::stale("collider"))
}

pub fn joint_id(a: &Arguments) -> Result<JointId> {
    JointId::from_bits(a.take()).ok_or_else(|| Refusal::stale("joint"))
}

pub fn part(part: Part) -> impl Give {
    (part.body, part.collider, part.piece)
}

pub fn corners(bounds: Aabb) -> impl Give {
    [bounds.min, bounds.max]
}

pub fn gravity(a: &Arguments) -> Result<Gravity> {
    let gravity = match a.take() {
        true => Gravity::toward(vector(a), a.take()),
        false => Gravity::uniform(vector(a)),
    };
    a.keys().try_fold(gravity, |gravity, key| match key {
        "inverseSquare" => Ok(gravity.inverse_square(a.take())),
        "priority" => Ok(gravity.priority(a.take())),
        "additive" => Ok(gravity.additive(a.take())),
        _ => unknown(key),
    })
}

pub fn gait(a: &Arguments) -> Result<Gait> {
    a.keys().try_fold(Gait::default(), |gait, key| {
        Ok(match key {
            "up" => gait.up(vector(a)),
            "maxSlope" => gait.max_slope(a.take()),
            "stepHeight" => gait.step_height(a.take()),
            "strength" => gait.strength(a.take()),
            "braking" => gait.braking(a.take()),
            "immovable" => gait.immovable(a.take()),
            "upright" => gait.upright(a.take()),
            "buoyancy" => gait.buoyancy(a.take()),
            "acceleration" => gait.acceleration(a.take()),
            "airAcceleration" => gait.air_acceleration(a.take()),
            "traction" => gait.traction(a.take()),
            "fallSpeed" => gait.fall_speed(a.take()),
            "wallSlideSpeed" => gait.wall_slide_speed(a.take()),
            "coyoteTime" => gait.coyote_time(a.take()),
            "cornerCorrection" => gait.corner_correction(a.take()),
            _ => return unknown(key),
        })
    })
}
