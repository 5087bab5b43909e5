//! Bodies.

use carom::BodyId;
use carom_tape::{Arguments, Give, Refusal, Reply, Result, unknown};

use super::collider::{self, DETAILS};
use super::values::{KINDS, axis, body_id, corners, gait, gravity, part, place, spin, vector};
use crate::dim;
use crate::dim::engine::{Axis, Body, BodyRef, Footing, Touched, World};

/// Gives its id, and those of its colliders.
pub fn add(world: &mut World, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let mut body = Body::empty(a.choice(&KINDS));
    for collider in a.list(collider::make) {
        body = body.with(collider?);
    }
    let (mut center, mut inertia, mut is_enabled) = (None, None, true);
    for key in a.keys() {
        body = match key {
            "position" => body.at_absolute(place(a, world)),
            "rotation" => body.rotation(dim::rotation(a)),
            "velocity" => body.velocity(vector(a)),
            "angularVelocity" => body.angular_velocity(spin(a)),
            "gravity" => body.gravity(gravity(a)?),
            "gravityScale" => body.gravity_scale(a.take()),
            "damping" => body.damping(a.take()),
            "angularDamping" => body.angular_damping(a.take()),
            "mass" => body.mass(a.take()),
            "lockRotation" => body.lock_rotation(a.take()),
            "lockAxes" => body.lock_axes(a.list(axis)),
            "unstoppable" => body.unstoppable(a.take()),
            "ignore" => {
                a.list(body_id).try_fold(body, |body, id| id.map(|id| body.ignoring(id)))?
            }
            "zOrder" => body.z_order(a.take()),
            "gait" => body.gait(gait(a)?),
            "walk" => body.walk(vector(a)),
            _ => {
                match key {
                    "centerOfMass" => center = Some(vector(a)),
                    "inertia" => inertia = Some(dim::inertia(a)),
                    "enabled" => is_enabled = a.take(),
                    _ => return unknown(key),
                }
                body
            }
        };
    }
    let id = world.add(body)?;
    // These can be set only in a world. A refusal must still leave no body behind.
    let finished = world.body_mut(id).and_then(|mut body| {
        center.map_or(Ok(()), |center| body.set_center_of_mass(center))?;
        inertia.map_or(Ok(()), |inertia| body.set_inertia(inertia))?;
        if is_enabled { Ok(()) } else { body.set_enabled(false) }
    });
    finished.or_else(|error| world.remove(id).and(Err(error)))?;
    reply.give(id);
    reply.list(find(world, id)?.colliders().map(|collider| collider.id()));
    Ok(())
}

pub fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (held, id) = (a.held::<World>()?, body_id(a)?);
    match a.word() {
        "get" => get(&*held.try_borrow()?, id, a, reply),
        "change" => change(&mut *held.try_borrow_mut()?, id, a, reply),
        _ => {
            reply.give(held.try_borrow()?.body(id).is_some());
            Ok(())
        }
    }
}

pub fn find(world: &World, id: BodyId) -> Result<BodyRef<'_>> {
    world.body(id).ok_or_else(|| Refusal::stale("body"))
}

fn get(world: &World, id: BodyId, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let body = find(world, id)?;
    match a.word() {
        "position" => reply.give(body.absolute_position() - world.origin()),
        "rotation" => reply.give(body.pose().rotation),
        "velocity" => reply.give(body.velocity()),
        "angularVelocity" => reply.give(body.angular_velocity()),
        "smoothPosition" => reply.give(body.smooth_pose().position),
        "smoothRotation" => reply.give(body.smooth_pose().rotation),
        "velocityAt" => reply.give(body.velocity_at(vector(a))),
        "toWorld" => reply.give(body.pose().to_world(vector(a))),
        "toLocal" => reply.give(body.pose().to_local(vector(a))),
        "kind" => reply.choice(&KINDS, body.kind()),
        "mass" => reply.give(body.mass()),
        "centerOfMass" => reply.give(body.center_of_mass()),
        "inertia" => reply.give(body.inertia()),
        "isAsleep" => reply.give(body.is_asleep()),
        "enabled" => reply.give(body.is_enabled()),
        "bounds" => reply.give(corners(body.bounds())),
        "gravity" => reply.give(body.gravity()),
        "gravityScale" => reply.give(body.settings().gravity_scale),
        "damping" => reply.give(body.settings().damping),
        "angularDamping" => reply.give(body.settings().angular_damping),
        "lockRotation" => reply.give(body.settings().lock_rotation),
        "lockAxes" => {
            let place = |axis| Axis::ALL.iter().take_while(|own| **own != axis).count();
            reply.list(body.locked_axes().map(place));
        }
        "unstoppable" => reply.give(body.settings().unstoppable),
        "zOrder" => reply.give(body.z_order()),
        "immersion" => reply.give(body.immersion()),
        "colliders" => reply.list(body.colliders().map(|collider| collider.id())),
        "joints" => reply.list(body.joints().map(|joint| joint.id())),
        "contacts" => reply.list(body.contacts().map(|it| {
            ([part(it.own), part(it.other)], it.point, it.normal, it.distance, it.impulse)
        })),
        "footing" => reply.give(footing(body.footing())),
        "isGrounded" => reply.give(body.is_grounded()),
        "isClimbing" => reply.give(body.is_climbing()),
        "up" => reply.give(body.up()),
        verb => return unknown(verb),
    }
    Ok(())
}

pub fn footing(footing: Footing) -> impl Give {
    let touch = |own: Option<Touched>| own.map(|own| (part(own.part), own.point, own.normal));
    ([footing.ground, footing.wall, footing.ceiling].map(touch), footing.air_time)
}

fn change(world: &mut World, id: BodyId, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (origin, verb) = (world.origin(), a.word());
    match verb {
        "remove" => return Ok(world.remove(id)?),
        "addCollider" => {
            reply.give(world.add_collider(id, collider::make(a)?)?);
            return Ok(());
        }
        _ => {}
    }
    let place = |a: &Arguments| origin + a.take::<dim::engine::DVector>();
    let mut body = world.body_mut(id)?;
    let rotation = body.view().pose().rotation;
    let rotation = |a: &Arguments| a.maybe(dim::rotation).unwrap_or(rotation);
    match verb {
        "position" => body.set_absolute_position(place(a))?,
        "rotation" => body.set_absolute_pose(body.view().absolute_position(), dim::rotation(a))?,
        "setPose" => body.set_absolute_pose(place(a), rotation(a))?,
        "steerTo" => body.steer_to_absolute(place(a), rotation(a))?,
        "velocity" => body.set_velocity(vector(a))?,
        "angularVelocity" => body.set_angular_velocity(spin(a))?,
        "addForce" => match (vector(a), a.maybe(place)) {
            (force, Some(point)) => body.add_force_at_absolute(force, point)?,
            (force, None) => body.add_force(force)?,
        },
        "applyImpulse" => match (vector(a), a.maybe(place)) {
            (impulse, Some(point)) => body.apply_impulse_at_absolute(impulse, point)?,
            (impulse, None) => body.apply_impulse(impulse)?,
        },
        "addTorque" => body.add_torque(spin(a))?,
        "applyAngularImpulse" => body.apply_angular_impulse(spin(a))?,
        "walk" => body.walk(vector(a))?,
        "jump" => body.jump(a.take())?,
        "tryJump" => reply.give(body.try_jump(a.take())?),
        "cutJump" => reply.give(body.cut_jump(a.take())?),
        "wallJump" => reply.give(body.wall_jump(a.take(), a.take())?),
        "climb" => body.climb(vector(a))?,
        "letGo" => body.let_go()?,
        "dropThrough" => body.drop_through()?,
        "setGait" => body.set_gait(gait(a)?)?,
        "kind" => body.set_kind(a.choice(&KINDS))?,
        "mass" => body.set_mass(a.take())?,
        "setCenterOfMass" => body.set_center_of_mass(vector(a))?,
        "setInertia" => body.set_inertia(dim::inertia(a))?,
        "resetMass" => body.reset_mass()?,
        "enabled" => body.set_enabled(a.take())?,
        "setGravity" => body.set_gravity(a.maybe(gravity).transpose()?)?,
        "gravityScale" => body.set_gravity_scale(a.take())?,
        "damping" => body.set_damping(a.take())?,
        "angularDamping" => body.set_angular_damping(a.take())?,
        "lockRotation" => body.set_lock_rotation(a.take())?,
        "lockAxes" => body.set_locked_axes(a.list(axis)),
        "unstoppable" => body.set_unstoppable(a.take()),
        "zOrder" => body.set_z_order(a.take())?,
        "setDetail" => body.set_detail(a.choice(&DETAILS))?,
        "wake" => body.wake(),
        _ => return unknown(verb),
    }
    Ok(())
}
