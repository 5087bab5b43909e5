//! Making, changing and removing the body on an entity.

use bevy_ecs::prelude::*;
use carom::BodyId;

use super::components::{RigidBody, Velocity};
use super::dim::{self, DIM, Vector};
use super::engine::{self, Body, BodyKind, BodyMut};
use super::state::{BodyLink, Changes, Edit, Links, Physics, Spec, lift_pose, lower_pose, pose_of};
use super::{DEEPEST, DofAxis, Syncer};
use crate::Result;

/// The kind of body that an entity is to have. A collider with no body above it has a static one.
pub(super) fn wanted_kind(links: &Links, entity: Entity) -> Option<BodyKind> {
    let spec = &links.nodes.get(&entity)?.spec;
    match spec.body.as_deref() {
        Some(_) if spec.character.is_some() => Some(BodyKind::Character),
        Some(RigidBody::Dynamic) => Some(BodyKind::Dynamic),
        Some(RigidBody::Kinematic) => Some(BodyKind::Kinematic),
        Some(RigidBody::Static) => Some(BodyKind::Static),
        None => {
            (spec.collider.is_some() && links.owner(entity) == entity).then_some(BodyKind::Static)
        }
    }
}

impl Syncer<'_, '_> {
    /// Returns what is left of `changes` for its colliders and its children, with what it adds.
    pub(super) fn update_body(&mut self, entity: Entity, mut changes: Changes) -> Changes {
        let links = &self.physics.links;
        let old = links.body_on(entity).map(|link| (link.id, link.kind));
        let Some(kind) = wanted_kind(links, entity) else {
            self.faults.mend(entity, "Transform");
            return if self.remove_body(entity) { changes | Changes::INHERITED } else { changes };
        };
        let id = match old {
            Some((id, old)) => {
                if old != kind && self.change_kind(entity, id, kind) {
                    changes |= Changes::OWNER | Changes::BODY;
                }
                id
            }
            None => {
                let added = self.add_body(entity, kind);
                let Some(id) = self.faults.check(entity, "Transform", added) else {
                    return changes;
                };
                changes |= Changes::INHERITED | Changes::BODY | Changes::TIES;
                id
            }
        };
        self.take_switch(entity, id);
        self.take_velocity(entity, id);
        changes = self.take_transform(entity, id, changes);
        if changes.contains(Changes::BODY) {
            self.configure(entity, id);
        }
        changes
    }

    fn add_body(&mut self, entity: Entity, kind: BodyKind) -> Result<BodyId> {
        let Physics { world, links, .. } = &mut *self.physics;
        let (parent, shown) = (links.nodes[&entity].parent, links.nodes[&entity].transform);
        let (frame, local) = (super::poses::parent_frame(links, parent)?, dim::simulated(&shown));
        let pose = lower_pose(frame.to_world(pose_of(&local)));
        let id = world.add(Body::empty(kind).at(pose.position).rotation(pose.rotation))?;
        let current = lift_pose(world.body_mut(id)?.view().pose());
        let mut link = BodyLink {
            previous: current,
            current,
            shown,
            velocity: Velocity::default(),
            entity,
            id,
            frame: None,
            goal: None,
            scale: frame.then(&local).scale,
            kind,
            is_interpolated: false,
            rides: false,
            carries: false,
            is_driven: false,
            is_off: false,
            birth: world.time(),
            last_edit: Edit::default(),
        };
        link.set_frame(frame);
        links.add_body(link);
        links.nodes.entry(entity).or_default().body = Some(id);
        Ok(id)
    }

    /// Returns whether there was one.
    pub(super) fn remove_body(&mut self, entity: Entity) -> bool {
        let Physics { world, links, .. } = &mut *self.physics;
        let Some(id) = links.nodes.get_mut(&entity).and_then(|node| node.body.take()) else {
            return false;
        };
        if let Some(body) = world.body(id) {
            body.colliders().for_each(|own| links.remove_collider(own.id(), world.time()));
            links.revisit_joints(body);
            let ignored = body.ignored().filter_map(|own| Some(links.body(own)?.entity));
            links.unfinished.extend(ignored.collect::<Vec<_>>());
        }
        links.bodies[id.index()].take_if(|link| link.id == id);
        // The game may have removed it from the world itself.
        _ = world.remove(id);
        true
    }

    /// It is tried again if it is refused, since the collider that is in the way may be about to go.
    fn change_kind(&mut self, entity: Entity, id: BodyId, kind: BodyKind) -> bool {
        let Physics { world, links, .. } = &mut *self.physics;
        let changed = world.body_mut(id).and_then(|mut body| body.set_kind(kind));
        let (Some(()), Some(link)) =
            (self.faults.check(entity, "RigidBody", changed), links.body_mut(id))
        else {
            links.unfinished.push(entity);
            return false;
        };
        if link.kind == BodyKind::Static {
            // It has not taken the velocity that it was given while it could not move.
            link.velocity = Velocity::default();
        }
        (link.kind, link.goal) = (kind, None);
        link.is_driven = link.velocity != Velocity::default();
        links.touched.push(id);
        true
    }

    /// A body is not swept while it is off, nor to where it is put as it comes on.
    fn take_switch(&mut self, entity: Entity, id: BodyId) {
        let Physics { world, links, .. } = &mut *self.physics;
        let is_off = links.nodes[&entity].is_disabled;
        if let Some(link) = links.body_mut(id).filter(|link| link.is_off != is_off) {
            (link.is_off, link.goal) = (is_off, None);
            if !is_off {
                link.birth = world.time();
            }
        }
    }

    /// An edit counts as made before any impulse that the component does not show yet.
    fn take_velocity(&mut self, entity: Entity, id: BodyId) {
        let Physics { world, links, .. } = &mut *self.physics;
        let (Ok((_, Some(&new), _)), Some(link)) = (self.motion.get(entity), links.body_mut(id))
        else {
            return;
        };
        let old = std::mem::replace(&mut link.velocity, new);
        if new == old {
            return;
        }
        let outcome = world.body_mut(id).and_then(|mut body| {
            let now = if link.is_pushed() { Velocity::of(body.view()) } else { old };
            if new.linear != old.linear {
                body.set_velocity(new.linear + (now.linear - old.linear))?;
            }
            if new.angular != old.angular {
                body.set_angular_velocity(new.angular + (now.angular - old.angular))?;
            }
            Ok(())
        });
        if self.faults.check(entity, "Velocity", outcome).is_none() {
            link.velocity = old;
            links.touched.push(id);
        } else {
            link.is_driven = new != Velocity::default();
            link.goal.take_if(|_| link.is_driven);
        }
    }

    /// Gives a body all of its options. carom wakes nothing for those that it already has.
    pub(super) fn configure(&mut self, entity: Entity, id: BodyId) {
        let Physics { world, links, .. } = &mut *self.physics;
        let Some(node) = links.nodes.get(&entity) else { return };
        let (spec, is_enabled) =
            (node.spec.clone(), !node.is_disabled && links.held.binary_search(&id).is_err());
        let (Ok(mut body), Some(link)) = (world.body_mut(id), links.body_mut(id)) else { return };
        link.is_interpolated = self.watch.interpolates && spec.no_interpolation.is_none();

        let mut check =
            |topic, outcome: carom::Result<()>| self.faults.check(entity, topic, outcome);
        let damping = spec.damping.as_deref().copied().unwrap_or_default();
        check("PhysicsDisabled", body.set_enabled(is_enabled));
        check(
            "Damping",
            body.set_damping(damping.linear).and(body.set_angular_damping(damping.angular)),
        );
        check(
            "GravityScale",
            body.set_gravity_scale(spec.gravity_scale.as_ref().map_or(1.0, |own| own.0)),
        );
        check("Mass", set_mass(&mut body, &spec, dim::lower(link.scale)));
        check("LockedAxes", lock_axes(&mut body, &spec));
        if let Some(own) = spec.character.as_ref().filter(|_| link.kind == BodyKind::Character) {
            check("Character", body.set_gait(own.gait()).and(body.walk(own.walk)));
        }
    }

    /// Switches off the bodies that would fall through the floor while their only collider loads.
    pub(super) fn hold_loading(&mut self) {
        let Physics { world, links, .. } = &mut *self.physics;
        let is_bare = |&id: &BodyId| {
            links.body(id).is_some_and(BodyLink::is_pushed)
                && world.body(id).is_some_and(|body| body.collider().is_none())
        };
        // An entity that has nothing to collide with yet may have no node.
        let body_of = |entity| {
            let parent = |&own: &Entity| Some(self.family.get(own).ok()?.0?.parent());
            let mut lineage = std::iter::successors(Some(entity), parent).take(DEEPEST);
            links.body_of(lineage.find(|own| links.nodes.contains_key(own))?)
        };
        let mut held: Vec<_> = self.loading.iter().filter_map(body_of).filter(is_bare).collect();
        held.sort_unstable();
        held.dedup();
        if held == links.held {
            return;
        }
        for id in [std::mem::replace(&mut links.held, held.clone()), held].concat() {
            if let Some(entity) = self.physics.links.body(id).map(|link| link.entity) {
                self.configure(entity, id);
            }
        }
    }
}

fn set_mass(body: &mut BodyMut<'_>, spec: &Spec, scale: Vector) -> carom::Result<()> {
    let mass = spec.mass.as_ref().map(|own| own.0);
    let center = spec.center_of_mass.as_ref().map(|own| own.0 * scale);
    let old = body.view().settings();
    if old.mass.is_some() && mass.is_none() || old.center_of_mass.is_some() && center.is_none() {
        body.reset_mass()?;
    }
    mass.map_or(Ok(()), |own| body.set_mass(own))?;
    center.map_or(Ok(()), |own| body.set_center_of_mass(own))
}

/// A body that cannot turn at all needs no joint to hold it.
fn lock_axes(body: &mut BodyMut<'_>, spec: &Spec) -> carom::Result<()> {
    let is_dynamic = body.view().kind() == BodyKind::Dynamic;
    let locked = spec.locked_axes.as_ref().filter(|_| is_dynamic).map_or(&[][..], |own| &own.0);
    let is_upright = DofAxis::ALL[DIM..].iter().all(|axis| locked.contains(axis));
    let axes = locked.iter().map(|&axis| axis as usize).filter(|&axis| axis < DIM || !is_upright);
    body.set_locked_axes(axes.map(|axis| engine::Axis::ALL[axis]));
    body.set_lock_rotation(is_upright)
}
