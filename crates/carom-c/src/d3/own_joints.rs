//! The joints and their options that only space has.

use super::joints::Joint;
use super::*;

export!(
    /// A ball and socket. Its motor, its spring and its friction act about all three axes.
    fn joint_ball(a: BodyId, b: BodyId, anchor: Vector) -> Joint {
        Joint::new(JOINT_BALL, a, b, anchor)
    }

    /// Keeps a ball joint's axis in a cone.
    fn joint_set_swing(world: World, joint: JointId, half_angle: f32) -> Result {
        Ok(world.write()?.joint_mut(joint)?.edit(|own| own.swing(half_angle))?)
    }

    /// Limits how far a ball joint turns about its axis.
    fn joint_set_twist(world: World, joint: JointId, low: f32, high: f32) -> Result {
        Ok(world.write()?.joint_mut(joint)?.edit(|own| own.twist(low, high))?)
    }

    /// Sets the rotation that a ball joint's motor or spring drives `b` to, in the axes of `a`.
    fn joint_set_aim(world: World, joint: JointId, rotation: Rotation) -> Result {
        Ok(world.write()?.joint_mut(joint)?.edit(|own| own.aim(rotation))?)
    }

    /// Turns a wheel about its suspension to this angle.
    fn joint_steer(world: World, joint: JointId, angle: f32) -> Result {
        Ok(world.write()?.joint_mut(joint)?.edit(|own| own.steer(angle))?)
    }
);
