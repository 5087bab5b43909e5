//! Worlds: their settings, their members and their snapshots.

use carom_tape::{Arguments, Reply, Result, unknown};

use super::values::{body_id, vector};
use super::{body, drawing, joint, queries, rigs, stepping};
use crate::dim::engine::{DVector, Explosion, World};

pub fn make(a: &Arguments) -> Result<World> {
    match a.word() {
        "fromBytes" => Ok(World::from_bytes(&a.blob())?),
        "clone" => a.copied(),
        _ => {
            let builder = a.keys().try_fold(World::builder(), |builder, key| match key {
                "gravity" => Ok(builder.gravity(vector(a))),
                "unitsPerMeter" => Ok(builder.units_per_meter(a.take())),
                "timestep" => Ok(builder.timestep(a.take())),
                "substeps" => Ok(builder.substeps(a.take())),
                "sleep" => Ok(builder.sleep(a.take())),
                "maxStepsPerFrame" => Ok(builder.max_steps_per_frame(a.take())),
                _ => unknown(key),
            });
            Ok(builder?.build()?)
        }
    }
}

pub fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let held = a.held::<World>()?;
    match a.word() {
        "get" => get(&*held.try_borrow()?, a, reply),
        "change" => change(&mut *held.try_borrow_mut()?, a, reply),
        "query" => queries::answer(&*held.try_borrow()?, a, reply),
        "draw" => drawing::answer(&*held.try_borrow()?, a, reply),
        "advance" => stepping::advance(&held, a, reply),
        "moveTo" => queries::move_to(&held, a, reply),
        "explode" => {
            let blast = Explosion::new(vector(a), a.take(), a.take());
            let mut world = held.try_borrow_mut()?;
            reply.list(queries::with_filter(a, |filter| world.explode(blast, filter))?);
            Ok(())
        }
        verb => unknown(verb),
    }
}

fn get(world: &World, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "poses" => stepping::poses(world, reply),
        "events" => stepping::events(world.report().events(), reply),
        "stepEvents" => stepping::events(world.step_events(), reply),
        "moved" => reply.list(world.moved().map(|body| body.id())),
        "bodies" => reply.list(world.bodies().map(|body| body.id())),
        "joints" => reply.list(world.joints().map(|joint| joint.id())),
        "bodyCount" => reply.give(world.body_count()),
        "time" => reply.give(world.time()),
        "timestep" => reply.give(world.timestep()),
        "unitsPerMeter" => reply.give(world.units_per_meter()),
        "gravity" => reply.give(world.gravity()),
        "gravityAt" => reply.give(world.gravity_at(vector(a))?),
        "origin" => reply.give(world.origin()),
        "blend" => reply.give(world.blend()),
        "heldTime" => reply.give(world.report().held_time()),
        "stateHash" => reply.give(world.state_hash()),
        "toBytes" => reply.blob(world.to_bytes()),
        verb => return unknown(verb),
    }
    Ok(())
}

fn change(world: &mut World, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "step" => _ = world.step(),
        "add" => body::add(world, a, reply)?,
        "addJoint" => reply.give(joint::add(world, a)?),
        "addRagdoll" => rigs::add_ragdoll(world, a, reply)?,
        "addVehicle" => rigs::add_vehicle(world, a, reply)?,
        "ignorePair" => world.ignore_pair(body_id(a)?, body_id(a)?, a.take())?,
        "timestep" => world.set_timestep(a.take())?,
        "gravity" => world.set_gravity(vector(a))?,
        "origin" => _ = world.set_origin(a.take::<DVector>())?,
        "blend" => world.set_blend(a.take())?,
        "restore" => match a.take() {
            true => world.restore(&a.blob())?,
            false => world.clone_from(&*a.held::<World>()?.try_borrow()?),
        },
        verb => return unknown(verb),
    }
    Ok(())
}
