//! A link as rapier's impulse joints.

use std::f32::consts::TAU;

use super::DIM;
use super::links::{Link, axes_of};
use super::ours::JointKind;
use super::peer_types::{JOINT_AXES, peer_pose};
use super::rapier::prelude::{GenericJoint, JointAxesMask, MotorModel};
use crate::Result;

/// The damping that makes a motor keep its speed, in 1/s.
const RIGID: f32 = 1e6;

/// rapier has one motor for an axis, which is also its spring, and none for the axes of a cone.
/// What does not fit goes on further joints, which lock nothing.
pub fn joints(link: &Link) -> Result<Vec<GenericJoint>> {
    let [sprung, driven] = axes_of(link.kind).map(|axes| &JOINT_AXES[axes]);
    let mut bare = GenericJoint::new(JointAxesMask::empty());
    bare.set_local_frame1(peer_pose(link.frames[0])).set_local_frame2(peer_pose(link.frames[1]));
    bare.set_contacts_enabled(link.settings.collide);
    if link.kind == JointKind::Distance {
        if link.limits.is_some_and(|[low, _]| low > 0.0) || link.motor.is_some() {
            return Err("a distance joint with a least length or a motor".into());
        }
        bare.coupled_axes = JointAxesMask::LIN_AXES;
    }
    let mut joint = bare;
    if link.kind != JointKind::Distance {
        let is_locked = |axis: &&_| !sprung.contains(axis) && !driven.contains(axis);
        JOINT_AXES.iter().filter(is_locked).for_each(|&axis| _ = joint.lock_axes(axis.into()));
    }
    if let Some(limits) = link.limits.or(link.settings.twist) {
        joint.set_limits(sprung[0], limits);
    }
    let mut joints = vec![joint];
    if let Some(swing) = link.settings.swing {
        let across = &JOINT_AXES[DIM + 1..];
        across.iter().for_each(|&axis| joints[0].coupled_axes |= axis.into());
        joints[0].set_limits(across[0], [-swing, swing]);
        joints.extend((link.spring.is_some() || link.motor.is_some()).then_some(bare));
    }
    if let Some(spring) = link.spring {
        let omega = TAU * spring.hertz;
        let (model, [stiffness, damping]) = match spring.physical {
            Some(given) => (MotorModel::ForceBased, given),
            None => (
                MotorModel::AccelerationBased,
                [omega, 2.0 * spring.damping_ratio].map(|it| it * omega),
            ),
        };
        let last = joints.len() - 1;
        for &axis in sprung {
            joints[last].set_motor_position(axis, spring.target, stiffness, damping);
            joints[last].set_motor_model(axis, model);
        }
        joints.extend((link.motor.is_some() && sprung == driven).then_some(bare));
    }
    if let Some([speed, most]) = link.motor {
        let last = joints.len() - 1;
        for &axis in driven {
            joints[last].set_motor_velocity(axis, speed, RIGID).set_motor_max_force(axis, most);
        }
    }
    Ok(joints)
}
