//! Colliders, their materials, and edits to the ground that they hold.

use carom::ColliderId;
use carom_tape::{Arguments, Refusal, Reply, Result, unknown};

use super::shape::give_shape;
use super::values::{cell, collider_id, corners, gravity, vector};
use crate::dim;
use crate::dim::engine::{Collider, ColliderRef, Combine, Detail, Material, Shape, Water, World};

pub const DETAILS: [Detail; 3] = [Detail::Exact, Detail::Sphere, Detail::Box];

const RULES: [Combine; 5] =
    [Combine::GeometricMean, Combine::Average, Combine::Min, Combine::Multiply, Combine::Max];

pub fn make(a: &Arguments) -> Result<Collider> {
    edit(Collider::new(a.copied()?), Material::default(), a)
}

fn edit(mut collider: Collider, mut own: Material, a: &Arguments) -> Result<Collider> {
    for key in a.keys() {
        collider = match key {
            "position" => collider.at(vector(a)),
            "rotation" => collider.rotation(dim::rotation(a)),
            "density" => collider.density(a.take()),
            "layers" => collider.layers(a.take()),
            "mask" => collider.mask(a.take()),
            "sensor" => collider.sensor(a.take()),
            "detail" => collider.detail(a.choice(&DETAILS)),
            "oneWay" => collider.one_way(vector(a)),
            "water" => collider.water(a.maybe(water).transpose()?),
            "gravityField" => collider.gravity_field(a.maybe(gravity).transpose()?),
            "carries" => collider.carries(a.take()),
            "pieceMaterials" => {
                for entry in a.list(|a| (a.take::<Vec<u32>>(), material(a))) {
                    let (pieces, own) = (entry.0.into_iter(), entry.1?);
                    collider = pieces.fold(collider, |it, piece| it.piece_material(piece, own));
                }
                collider
            }
            _ => {
                own = material_option(own, key, a)?;
                collider.material(own)
            }
        };
    }
    Ok(collider)
}

pub fn material(a: &Arguments) -> Result<Material> {
    a.keys().try_fold(Material::default(), |own, key| material_option(own, key, a))
}

fn material_option(own: Material, key: &str, a: &Arguments) -> Result<Material> {
    Ok(match key {
        "friction" => own.friction(a.take()),
        "restitution" => own.restitution(a.take()),
        "rollingResistance" => own.rolling_resistance(a.take()),
        "spinningResistance" => own.spinning_resistance(a.take()),
        "surfaceVelocity" => own.surface_velocity(vector(a)),
        "frictionRule" => own.friction_rule(a.choice(&RULES)),
        "restitutionRule" => own.restitution_rule(a.choice(&RULES)),
        _ => return unknown(key),
    })
}

fn water(a: &Arguments) -> Result<Water> {
    let water = Water::new(a.take());
    a.keys().try_fold(water, |water, key| match key {
        "drag" => Ok(water.drag(a.take())),
        "angularDrag" => Ok(water.angular_drag(a.take())),
        "current" => Ok(water.current(vector(a))),
        _ => unknown(key),
    })
}

pub fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (held, id) = (a.held::<World>()?, collider_id(a)?);
    match a.word() {
        "get" => get(find(&*held.try_borrow()?, id)?, a, reply),
        "change" => change(&mut *held.try_borrow_mut()?, id, a),
        _ => {
            reply.give(held.try_borrow()?.collider(id).is_some());
            Ok(())
        }
    }
}

fn find(world: &World, id: ColliderId) -> Result<ColliderRef<'_>> {
    world.collider(id).ok_or_else(|| Refusal::stale("collider"))
}

fn get(collider: ColliderRef<'_>, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "identity" => reply.give(collider.shape().identity()),
        "shape" => give_shape(collider.shape().clone(), reply),
        "body" => reply.give(collider.body().id()),
        "position" => reply.give(collider.settings().local_pose.position),
        "rotation" => reply.give(collider.settings().local_pose.rotation),
        "toLocal" => reply.give(collider.pose().to_local(vector(a))),
        "bounds" => reply.give(corners(collider.bounds())),
        "sensor" => reply.give(collider.is_sensor()),
        "layers" => reply.give(collider.layers()),
        "mask" => reply.give(collider.settings().mask),
        "density" => reply.give(collider.settings().density),
        "friction" => reply.give(collider.settings().friction),
        "restitution" => reply.give(collider.settings().restitution),
        verb => return unknown(verb),
    }
    Ok(())
}

fn change(world: &mut World, id: ColliderId, a: &Arguments) -> Result<()> {
    match a.word() {
        "remove" => world.remove_collider(id)?,
        "shape" => world.set_shape(id, &a.copied::<Shape>()?)?,
        "set" => {
            let old = find(world, id)?;
            let new = edit(old.description(), old.material(), a)?;
            world.edit_collider(id, |_| new)?;
        }
        "setHeights" => world.set_heights(id, a.take::<Vec<_>>())?,
        "setFieldCells" => world.set_field_cells(id, a.take::<Vec<_>>())?,
        "setVoxels" => world.set_voxels(id, a.list(|a| (cell(a), a.take())))?,
        verb => dim::shape::change_collider(world, id, verb, a)?,
    }
    Ok(())
}
