//! Describes a joint, with its frames in the axes of its bodies.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use carom::{BodyId, JointId};
use foldhash::HashMap;

use super::dim::engine::{Axis, Dof, JointKind, JointRef};
use super::dim::{self, DIM};
use super::format::{Axes, AxisOptions, Edit, Frame, Freedom, Joint};
use super::joint_keys;
use super::shape::rotation_of;
use crate::keys::{Word, unless};

pub(super) fn describe(
    joint: JointRef<'_>,
    bodies: &HashMap<BodyId, String>,
    joints: &HashMap<JointId, String>,
) -> Joint {
    let (own, kind) = (joint.settings(), joint.kind());
    let mut options = Edit {
        wheels: own.wheels.map(|wheels| wheels.map(Into::into)),
        ratio: unless(own.ratio, 1.0),
        break_force: own.break_force,
        break_torque: own.break_torque,
        collide: unless(own.collide, matches!(kind, JointKind::Gear | JointKind::Pulley)),
        user_data: unless(joint.user_data(), 0),
        ..Edit::default()
    };
    let (mut a, mut b) = (None, None);
    if own.geared.is_none() {
        (a, b) = (joint.bodies().0, Some(joint.bodies().1));
        record_frames(&mut options, joint);
        record_axes(&mut options, joint);
    }
    Joint {
        name: joints.get(&joint.id()).cloned(),
        kind: Some(Word(kind)),
        a: a.and_then(|id| bodies.get(&id).cloned()),
        b: b.and_then(|id| bodies.get(&id).cloned()),
        joints: own.geared.map(|ids| ids.iter().filter_map(|id| joints.get(id).cloned()).collect()),
        ..options.into()
    }
}

fn record_frames(keys: &mut Edit, joint: JointRef<'_>) {
    let own = joint.settings();
    let [mut a, b] = own.frames.map(|pose| Frame {
        position: pose.position.to_array().map(with_fewest_digits),
        rotation: rotation_of(pose),
    });
    if joint.bodies().0.is_none() {
        a.position = joint.absolute_anchors()[0].into();
    }
    (keys.frame_a, keys.frame_b) = (Some(a), Some(b));
    // The poses alone tell an angle that is well within half a turn.
    let is_wound = own.angles.iter().any(|angle| angle.abs() > FRAC_PI_2);
    keys.angles = is_wound.then(|| dim::written_angles(own.angles));
}

/// The `f64` that prints as an `f32` does.
fn with_fewest_digits(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

/// The axes that a joint's own `limits` and `spring` stand for, and those of its `motor` and
/// `friction`.
fn main_axes(kind: JointKind) -> [Range<usize>; 2] {
    let turning = DIM..DIM + 1;
    let sprung = match kind {
        JointKind::Hinge => turning.clone(),
        JointKind::Slider | JointKind::Distance | JointKind::Pulley => 0..1,
        JointKind::Wheel => 1..2,
        JointKind::Ball => DIM..Axis::ALL.len(),
        JointKind::Drag => 0..DIM,
        _ => 0..0,
    };
    [sprung.clone(), if kind == JointKind::Wheel { turning } else { sprung }]
}

/// The joint's own keys tell of its main axes, and `axes` of any that those would not give back.
fn record_axes(keys: &mut Edit, joint: JointRef<'_>) {
    let [sprung, driven] = main_axes(joint.kind());
    let first_of =
        |axes: &Range<usize>| axes.clone().next().map_or(Dof::FREE, |it| joint.dof(Axis::ALL[it]));
    let (held, moved) = (first_of(&sprung), first_of(&driven));
    AxisOptions { limits: keys.limits, spring: keys.spring, .. } = held.into();
    AxisOptions { motor: keys.motor, friction: keys.friction, .. } = moved.into();
    let (held, moved) = (held.settings(), moved.settings());
    let is_loose =
        matches!(joint.kind(), JointKind::Distance | JointKind::Drag | JointKind::Pulley);
    let mut axes = Axes::default();
    for (index, axis) in Axis::ALL.into_iter().enumerate() {
        let (is_sprung, is_driven) = (sprung.contains(&index), driven.contains(&index));
        let mut implied = if is_loose || is_sprung || is_driven { Dof::FREE } else { Dof::LOCKED };
        if is_sprung {
            implied = implied.limits(held.limits[0], held.limits[1]).spring(held.spring);
        }
        if is_driven {
            implied = implied.motor(moved.motor).friction(moved.friction);
        }
        *axes.of(axis) = unless(joint.dof(axis), implied).map(Freedom);
    }
    keys.axes = Some(axes);
    joint_keys::record(keys, joint);
    keys.axes.take_if(|axes| Axis::ALL.into_iter().all(|axis| axes.of(axis).is_none()));
}
