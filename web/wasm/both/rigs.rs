//! Ragdolls and vehicles.

use carom_tape::{Arguments, Reply, Result, store, unknown};

use super::collider;
use super::values::{body_id, vector};
use crate::dim;
use crate::dim::engine::{Bone, Controls, Ragdoll, Vehicle, Wheel, World};

pub fn add_ragdoll(world: &mut World, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let builder = match a.take() {
        true => Ragdoll::builder(a.list(bone).collect::<Result<Vec<_>>>()?),
        false => Ragdoll::humanoid(a.take()),
    };
    let builder = builder.layers(a.take(), a.take());
    let builder = a.keys().try_fold(builder, |builder, key| match key {
        "position" => Ok(builder.at(vector(a))),
        "rotation" => Ok(builder.rotation(dim::rotation(a))),
        "velocity" => Ok(builder.velocity(vector(a))),
        "mass" => Ok(builder.mass(a.take())),
        "jointFriction" => Ok(builder.joint_friction(a.take())),
        "selfCollision" => Ok(builder.self_collision(a.take())),
        _ => unknown(key),
    });
    give_ragdoll(builder?.add(world)?, reply);
    Ok(())
}

/// Gives the name, the body and the joint of each bone, and its handle.
pub fn give_ragdoll(ragdoll: Ragdoll, reply: &mut Reply) {
    let bones = ragdoll.names().zip(ragdoll.bodies());
    reply.list(bones.map(|(name, body)| (name, body, ragdoll.joint(name))));
    reply.give(store::keep(ragdoll));
}

fn bone(a: &Arguments) -> Result<Bone> {
    let bone = Bone::new(&a.take::<String>(), vector(a), vector(a), a.take());
    a.keys().try_fold(bone, |bone, key| match key {
        "parent" => Ok(bone.parent(&a.take::<String>())),
        "hinge" => Ok(bone.hinge(a.take(), a.take())),
        "ball" => Ok(bone.ball(a.take(), a.take())),
        "lean" => Ok(bone.lean(a.take())),
        "axis" => Ok(bone.axis(vector(a))),
        "collider" => Ok(bone.collider(collider::make(a)?)),
        _ => unknown(key),
    })
}

pub fn ragdoll(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (held, world) = (a.held::<Ragdoll>()?, a.held::<World>()?);
    let ragdoll = held.borrow();
    match a.word() {
        "pose" => reply.list(ragdoll.pose(&*world.try_borrow()?)),
        "drive" => {
            let pose: Vec<_> = a.list(dim::rotation).collect();
            ragdoll.drive(&mut *world.try_borrow_mut()?, &pose, a.take())?;
        }
        "toBytes" => reply.blob(ragdoll.to_bytes()),
        "remove" => ragdoll.clone().remove(&mut *world.try_borrow_mut()?),
        verb => return unknown(verb),
    }
    Ok(())
}

pub fn add_vehicle(world: &mut World, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let builder = Vehicle::builder(body_id(a)?, a.list(wheel).collect::<Result<Vec<_>>>()?);
    let builder = a.keys().try_fold(builder, |builder, key| match key {
        "axes" => Ok(builder.axes(vector(a), vector(a))),
        "suspension" => Ok(builder.suspension(a.take(), a.take())),
        "travel" => Ok(builder.travel(a.take())),
        "engine" => Ok(builder.engine(a.take(), a.take())),
        "brakes" => Ok(builder.brakes(a.take())),
        "steering" => Ok(builder.steering(a.take())),
        "grip" => Ok(builder.grip(a.take())),
        _ => unknown(key),
    });
    give_vehicle(builder?.add(world)?, reply);
    Ok(())
}

/// Gives the body and the joint of each wheel, a bike's balance, its chassis and its handle.
pub fn give_vehicle(vehicle: Vehicle, reply: &mut Reply) {
    reply.list(vehicle.wheels().zip(vehicle.joints()));
    reply.give((vehicle.balance(), vehicle.chassis(), store::keep(vehicle)));
}

fn wheel(a: &Arguments) -> Result<Wheel> {
    let wheel = Wheel::new(vector(a), a.take());
    a.keys().try_fold(wheel, |wheel, key| match key {
        "driven" => Ok(if a.take() { wheel.driven() } else { wheel }),
        "steered" => Ok(if a.take() { wheel.steered() } else { wheel }),
        "width" => Ok(wheel.width(a.take())),
        "mass" => Ok(wheel.mass(a.take())),
        "grip" => Ok(wheel.grip(a.take())),
        _ => unknown(key),
    })
}

pub fn vehicle(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (held, world) = (a.held::<Vehicle>()?, a.held::<World>()?);
    let vehicle = held.borrow();
    match a.word() {
        "speed" => reply.give(vehicle.speed(&*world.try_borrow()?)),
        "drive" => {
            let controls = Controls::default().throttle(a.take()).brake(a.take()).steer(a.take());
            vehicle.drive(&mut *world.try_borrow_mut()?, controls)?;
        }
        "toBytes" => reply.blob(vehicle.to_bytes()),
        "remove" => vehicle.clone().remove(&mut *world.try_borrow_mut()?),
        verb => return unknown(verb),
    }
    Ok(())
}
