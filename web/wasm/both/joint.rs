//! Joints, with their motors and springs.

use carom::JointId;
use carom_tape::{Arguments, Refusal, Reply, Result, unknown};

use super::values::{axis, body_id, joint_id, place, vector};
use crate::dim::engine::{
    Axis, DVector, Dof, Joint, JointKind, JointRef, Motor, Pose, Rotation, Spring, World,
};
use crate::dim::{self, DIM};

const KINDS: [JointKind; 10] = {
    use JointKind::*;
    [Fixed, Hinge, Slider, Distance, Ball, Wheel, General, Drag, Gear, Pulley]
};

pub fn add(world: &mut World, a: &Arguments) -> Result<JointId> {
    let (joint, is_on_world) = match a.choice(&KINDS) {
        JointKind::Gear => (Joint::gear(joint_id(a)?, joint_id(a)?, 1.0), false),
        kind => {
            let first = a.maybe(body_id).transpose()?;
            let joint = Joint::new(kind, first, body_id(a)?);
            (joint.collide(kind == JointKind::Pulley), first.is_none())
        }
    };
    let joint = edit(joint, is_on_world, world, a)?;
    Ok(world.add_joint(joint)?)
}

fn edit(mut joint: Joint, is_on_world: bool, world: &World, a: &Arguments) -> Result<Joint> {
    let point = |a: &Arguments| place(a, world).to_array();
    for key in a.keys() {
        joint = match key {
            "frames" => {
                let frame = || (a.take::<DVector>(), a.maybe(dim::rotation));
                let frames = [frame(), frame()];
                let [on_a, on_b] = frames.map(|(position, rotation)| {
                    let position = position.to_array().map(|it| it as f32);
                    Pose::new(position, rotation.unwrap_or(Rotation::IDENTITY))
                });
                let ground = is_on_world.then(|| (world.origin() + frames[0].0).to_array());
                joint.frames(on_a, on_b).absolute_anchors([ground, None])
            }
            "angles" => Axis::ALL[DIM..].iter().fold(joint, |it, &axis| it.wound(axis, a.take())),
            "anchor" => joint.absolute_anchors([Some(point(a)); 2]),
            "anchorA" | "target" => joint.absolute_anchors([Some(point(a)), None]),
            "anchorB" => joint.absolute_anchors([None, Some(point(a))]),
            "axis" => joint.axis(vector(a)),
            "wheels" => joint.absolute_wheels([point(a), point(a)]),
            "ratio" => joint.ratio(a.take()),
            "limits" => joint.limits(a.take(), a.take()),
            "motor" => joint.motor(a.maybe(motor)),
            "spring" => joint.spring(a.maybe(spring)),
            "friction" => joint.friction(a.take()),
            "axes" => {
                let mut axes = a.list(|a| (axis(a), dof(a)));
                axes.try_fold(joint, |joint, (axis, dof)| dof.map(|dof| joint.dof(axis, dof)))?
            }
            "breakForce" => joint.break_force(a.take()),
            "breakTorque" => joint.break_torque(a.take()),
            "collide" => joint.collide(a.take()),
            _ => dim::joint_option(joint, key, a)?,
        };
    }
    Ok(joint)
}

fn motor(a: &Arguments) -> Motor {
    let motor = match a.take() {
        true => Motor::position(a.take(), a.take()),
        false => Motor::speed(a.take(), a.take()),
    };
    let motor = a.take::<Option<f32>>().into_iter().fold(motor, Motor::max_speed);
    a.take::<Option<f32>>().into_iter().fold(motor, Motor::response)
}

fn spring(a: &Arguments) -> Spring {
    let spring = match a.take() {
        true => Spring::frequency(a.take(), a.take()),
        false => Spring::stiffness(a.take(), a.take()),
    };
    a.take::<Option<f32>>().into_iter().fold(spring, Spring::target)
}

fn dof(a: &Arguments) -> Result<Dof> {
    let dof = a.choice(&[Dof::FREE, Dof::LOCKED]);
    a.keys().try_fold(dof, |dof, key| match key {
        "limits" => Ok(dof.limits(a.take(), a.take())),
        "motor" => Ok(dof.motor(a.maybe(motor))),
        "spring" => Ok(dof.spring(a.maybe(spring))),
        "friction" => Ok(dof.friction(a.take())),
        _ => unknown(key),
    })
}

pub fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (held, id) = (a.held::<World>()?, joint_id(a)?);
    match a.word() {
        "get" => get(find(&*held.try_borrow()?, id)?, a, reply),
        "change" => change(&mut *held.try_borrow_mut()?, id, a),
        _ => {
            reply.give(held.try_borrow()?.joint(id).is_some());
            Ok(())
        }
    }
}

fn find(world: &World, id: JointId) -> Result<JointRef<'_>> {
    world.joint(id).ok_or_else(|| Refusal::stale("joint"))
}

fn get(joint: JointRef<'_>, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "type" => reply.choice(&KINDS, joint.kind()),
        "a" => reply.give(joint.bodies().0),
        "b" => reply.give(joint.bodies().1),
        "coordinate" => reply.give(joint.coordinate()),
        "speed" => reply.give(joint.speed()),
        "coordinateOf" => reply.give(joint.coordinate_of(axis(a))),
        "speedOf" => reply.give(joint.speed_of(axis(a))),
        "force" => reply.give(joint.force()),
        "torque" => reply.give(joint.torque()),
        "anchors" => reply.give(joint.anchors()),
        "gap" => reply.give(joint.error()[0]),
        verb => return unknown(verb),
    }
    Ok(())
}

fn change(world: &mut World, id: JointId, a: &Arguments) -> Result<()> {
    if a.word() == "remove" {
        return Ok(world.remove_joint(id)?);
    }
    let old = find(world, id)?;
    let new = edit(old.description(), old.bodies().0.is_none(), world, a)?;
    Ok(world.joint_mut(id)?.edit(|_| new)?)
}
