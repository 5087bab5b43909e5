//! Making, changing and removing the collider on an entity.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use super::components::PhysicsMaterial;
use super::engine::{self, BodyKind};
use super::state::{BodyLink, Changes, ColliderLink, Links, Physics, Placement, Spec, lower_pose};
use super::{Syncer, dim};
use crate::Result;

impl Syncer<'_, '_> {
    pub(super) fn update_collider(&mut self, entity: Entity, changes: Changes) {
        let Physics { world, links, .. } = &*self.physics;
        let node = &links.nodes[&entity];
        // On a body's own entity, the marker switches off the body.
        let is_wanted = node.spec.collider.is_some() && (!node.is_disabled || node.body.is_some());
        let body = links.body_of(entity).filter(|_| is_wanted).and_then(|id| links.body(id));
        let placed = body.map(|body| (body, place(links, entity, body)));
        let Some((body, placement)) = placed.filter(|(_, own)| !own.is_collapsed()) else {
            self.faults.mend(entity, "Collider");
            return self.remove_collider(entity);
        };
        let old = node
            .collider
            .as_ref()
            .filter(|old| world.collider(old.id).is_some_and(|own| own.body().id() == body.id));
        let is_same = |old: &ColliderLink| old.is_current && old.placement == placement;
        if old.is_some_and(is_same) && !changes.intersects(Changes::SHAPE | Changes::SURFACE) {
            return;
        }
        // A character that changes its shape keeps its feet in place, but not while it is put together.
        if old.is_none() || body.kind == BodyKind::Character && body.birth == world.time() {
            self.remove_collider(entity);
        }
        let outcome = self.set_collider(entity, placement, changes.contains(Changes::SHAPE));
        self.faults.check(entity, "Collider", outcome);
    }

    fn set_collider(
        &mut self,
        entity: Entity,
        placement: Placement,
        is_reshaped: bool,
    ) -> Result<()> {
        let Physics { world, links, .. } = &mut *self.physics;
        let Some(node) = links.nodes.get_mut(&entity) else { return Ok(()) };
        let spec = node.spec.clone();
        let old = node.collider.as_mut().map(|old| {
            old.shape.take_if(|_| is_reshaped);
            let is_kept = std::mem::take(&mut old.is_current) && !is_reshaped;
            (old.id, old.shape.clone(), is_kept && old.placement.stretches_as(&placement))
        });
        let (Some(collider), Some(body)) = (&spec.collider, links.body_of(entity)) else {
            return Ok(());
        };
        let (id, mut base, is_kept) =
            old.map_or((None, None, false), |old| (Some(old.0), old.1, old.2));
        // The world's own shape keeps any tiles or voxels that the game has edited there.
        let shape = match id.filter(|_| is_kept).and_then(|id| world.collider(id)) {
            Some(own) => own.shape().clone(),
            None => {
                let made = base.take().map_or_else(|| self.watch.shapes.get(collider), Ok)?;
                placement.stretch(base.insert(made))?
            }
        };
        let describe = |old: engine::Collider| describe(old, links, entity, &placement);
        let id = match id {
            None => {
                let id = world.add_collider(body, describe(shape.into()))?;
                links.add_collider(id, [entity, links.owner(entity)], world.time());
                id
            }
            Some(id) => match world.edit_collider(id, |old| describe(old.shape(shape))) {
                // It stands up when it has room to.
                Err(carom::Error::NoRoom { .. }) => {
                    links.unfinished.push(entity);
                    return Ok(());
                }
                outcome => {
                    let is_character =
                        links.body(body).is_some_and(|own| own.kind == BodyKind::Character);
                    links.touched.extend(is_character.then_some(body));
                    outcome.map(|()| id)?
                }
            },
        };
        let link = ColliderLink { id, placement, is_current: true, shape: base };
        links.nodes.entry(entity).or_default().collider = Some(link);
        Ok(())
    }

    pub(super) fn remove_collider(&mut self, entity: Entity) {
        let Physics { world, links, .. } = &mut *self.physics;
        let Some(link) = links.nodes.get_mut(&entity).and_then(|node| node.collider.take()) else {
            return;
        };
        if world.collider(link.id).is_some() {
            self.faults.check(entity, "Collider", world.remove_collider(link.id));
        }
        links.remove_collider(link.id, world.time());
    }
}

/// Where an entity's collider is on its body.
fn place(links: &Links, entity: Entity, body: &BodyLink) -> Placement {
    let lineage = links.lineage(Some(entity));
    let under = |own: Placement, (_, node)| own.under(dim::simulated(&links.shown(node)));
    if body.frame().is_even || body.kind != BodyKind::Static || body.rides {
        let own = lineage.take_while(|own| own.0 != body.entity).fold(Placement::IDENTITY, under);
        return own.under(Transform::from_scale(body.scale));
    }
    // A body that never turns can take a shear from above it too.
    lineage.fold(Placement::IDENTITY, under).under(Transform::from_isometry(body.current.inverse()))
}

/// Gives a collider its pose, and the options that its entity has or inherits.
fn describe(
    collider: engine::Collider,
    links: &Links,
    entity: Entity,
    placement: &Placement,
) -> engine::Collider {
    let mut specs = Vec::<&Spec>::new();
    for (_, node) in links.lineage(Some(entity)) {
        specs.push(&node.spec);
        if node.spec.body.is_some() {
            break;
        }
    }
    let material =
        specs.iter().find_map(|own| own.material.as_deref().copied()).unwrap_or_default();
    let layers = specs.iter().find_map(|own| own.layers.as_deref().copied()).unwrap_or_default();
    let density = specs.iter().find_map(|own| own.density.as_deref()).map_or(1.0, |own| own.0);
    // These two are taken only from entities that have no collider to mean them for.
    let mut own = specs.iter().enumerate().filter(|(at, own)| *at == 0 || own.collider.is_none());
    let is_sensor = own.clone().any(|(_, own)| own.sensor.is_some());
    let one_way = own.find_map(|(_, own)| own.one_way.as_deref()).map(|own| own.0);

    let (pose, surface_velocity) =
        (lower_pose(placement.pose), placement.direction(material.surface_velocity));
    collider
        .at(pose.position)
        .rotation(pose.rotation)
        .material(PhysicsMaterial { surface_velocity, ..material }.describe())
        .density(density)
        .layers(layers.layers)
        .mask(layers.mask)
        .sensor(is_sensor)
        .one_way(placement.direction(one_way.unwrap_or_default()))
}
