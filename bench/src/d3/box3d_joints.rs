//! A link as a joint of Box3D.

use boxddd_sys::ffi;

use super::box3d::transform;
use super::links::Link;
use super::ours::{JointKind, Pose, Rotation, Vector};
use crate::Result;

/// Box3D turns about z where carom turns about x, and its suspension is x where carom's is y.
const TURN: Rotation = Rotation::from_xyzw(0.5, 0.5, 0.5, 0.5);

/// # Safety
/// The world and the two bodies are alive.
pub unsafe fn add(world: ffi::b3WorldId, [a, b]: [ffi::b3BodyId; 2], link: &Link) -> Result<()> {
    let turn = Pose::new(
        Vector::ZERO,
        if link.kind == JointKind::Slider { Rotation::IDENTITY } else { TURN },
    );
    let base = |default| ffi::b3JointDef {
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
    let (is_limited, is_sprung, is_driven) =
        (link.limits.is_some(), link.spring.is_some(), link.motor.is_some());
    macro_rules! create {
        ($create:ident, $default:ident $(, $key:ident: $value:expr)*) => {{
            let mut own = ffi::$default();
            own.base = base(own.base);
            $(own.$key = $value;)*
            ffi::$create(world, &own)
        }};
        ($create:ident, $default:ident; $low:ident, $high:ident, $most:ident $($rest:tt)*) => {
            create!(
                $create, $default, enableLimit: is_limited, $low: low, $high: high,
                enableSpring: is_sprung, hertz: hertz, dampingRatio: ratio,
                enableMotor: is_driven, motorSpeed: speed, $most: most $($rest)*
            )
        };
    }
    let (swing, twist) = (link.settings.swing, link.settings.twist);
    // SAFETY: each definition starts from the library's default, and is copied.
    unsafe {
        match link.kind {
            JointKind::Hinge => create!(
                b3CreateRevoluteJoint, b3DefaultRevoluteJointDef; lowerAngle, upperAngle, maxMotorTorque,
                targetAngle: target
            ),
            JointKind::Slider => create!(
                b3CreatePrismaticJoint, b3DefaultPrismaticJointDef; lowerTranslation, upperTranslation,
                maxMotorForce, targetTranslation: target
            ),
            // With no spring it is a rod, so a rope has one of no stiffness.
            JointKind::Distance => create!(
                b3CreateDistanceJoint, b3DefaultDistanceJointDef; minLength, maxLength, maxMotorForce,
                enableSpring: !is_limited || low < high,
                length: if is_sprung && low < high || !is_limited { target } else { high }.max(f32::EPSILON)
            ),
            JointKind::Ball if speed != 0.0 => return Err("a ball joint with a motor".into()),
            JointKind::Ball => create!(
                b3CreateSphericalJoint, b3DefaultSphericalJointDef,
                enableSpring: is_sprung, hertz: hertz, dampingRatio: ratio,
                enableMotor: is_driven, maxMotorTorque: most,
                enableConeLimit: swing.is_some(), coneAngle: swing.unwrap_or(0.0),
                enableTwistLimit: twist.is_some(), lowerTwistAngle: twist.unwrap_or_default()[0],
                upperTwistAngle: twist.unwrap_or_default()[1]
            ),
            JointKind::Wheel if target != 0.0 => return Err("a suspension with a target".into()),
            JointKind::Wheel => create!(
                b3CreateWheelJoint, b3DefaultWheelJointDef,
                enableSuspensionSpring: is_sprung, suspensionHertz: hertz, suspensionDampingRatio: ratio,
                enableSuspensionLimit: is_limited, lowerSuspensionLimit: low, upperSuspensionLimit: high,
                enableSpinMotor: is_driven, spinSpeed: speed, maxSpinTorque: most
            ),
            _ => create!(b3CreateWeldJoint, b3DefaultWeldJointDef),
        }
    };
    Ok(())
}
