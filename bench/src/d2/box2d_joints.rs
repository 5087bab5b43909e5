//! A link as a joint of Box2D.

use std::f32::consts::FRAC_PI_2;

use boxdd_sys::ffi;

use super::box2d::transform;
use super::links::Link;
use super::ours::{JointKind, Pose, Vector};
use crate::Result;

/// # Safety
/// The world and the two bodies are alive.
pub unsafe fn add(world: ffi::b2WorldId, [a, b]: [ffi::b2BodyId; 2], link: &Link) -> Result<()> {
    // Its wheels travel along x.
    let turn = Pose::new(Vector::ZERO, if link.kind == JointKind::Wheel { FRAC_PI_2 } else { 0.0 });
    let base = |default| ffi::b2JointDef {
        bodyIdA: a,
        bodyIdB: b,
        localFrameA: transform(link.frames[0] * turn),
        localFrameB: transform(link.frames[1] * turn),
        collideConnected: link.settings.collide,
        ..default
    };
    let ([low, high], [speed, most]) =
        (link.limits.unwrap_or_default(), link.motor.unwrap_or_default());
    let [hertz, ratio, target] =
        link.spring.map_or([0.0; 3], |it| [it.hertz, it.damping_ratio, it.target]);
    macro_rules! create {
        ($create:ident, $default:ident $(, $low:ident, $high:ident, $most:ident $(, $key:ident: $value:expr)*)?) => {{
            let mut own = ffi::$default();
            own.base = base(own.base);
            $(
                (own.enableLimit, own.$low, own.$high) = (link.limits.is_some(), low, high);
                (own.enableSpring, own.hertz, own.dampingRatio) = (link.spring.is_some(), hertz, ratio);
                (own.enableMotor, own.motorSpeed, own.$most) = (link.motor.is_some(), speed, most);
                $(own.$key = $value;)*
            )?
            ffi::$create(world, &own)
        }};
    }
    // SAFETY: each definition starts from the library's default, and is copied.
    unsafe {
        match link.kind {
            JointKind::Hinge => create!(
                b2CreateRevoluteJoint, b2DefaultRevoluteJointDef, lowerAngle, upperAngle, maxMotorTorque,
                targetAngle: target
            ),
            JointKind::Slider => create!(
                b2CreatePrismaticJoint, b2DefaultPrismaticJointDef, lowerTranslation, upperTranslation,
                maxMotorForce, targetTranslation: target
            ),
            JointKind::Wheel if target != 0.0 => return Err("a suspension with a target".into()),
            JointKind::Wheel => create!(
                b2CreateWheelJoint,
                b2DefaultWheelJointDef,
                lowerTranslation,
                upperTranslation,
                maxMotorTorque
            ),
            // With no spring it is a rod, so a rope has one of no stiffness.
            JointKind::Distance => create!(
                b2CreateDistanceJoint, b2DefaultDistanceJointDef, minLength, maxLength, maxMotorForce,
                enableSpring: link.limits.is_none() || low < high,
                length: if link.spring.is_some() && low < high || link.limits.is_none() { target } else { high }.max(f32::EPSILON)
            ),
            _ => create!(b2CreateWeldJoint, b2DefaultWeldJointDef),
        }
    };
    Ok(())
}
