//! What ties one entity to others: its joint, and the bodies that it ignores. These wait for a full
//! sync, by which the others have been spawned and put in place.

use std::sync::Arc;

use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use carom::BodyId;

use super::components::{Joint, Motor, Spring};
use super::dim::{self, DIM, Vector};
use super::engine::{self, Axis, Pose};
use super::state::{Changes, Physics};
use super::{JointKind, Syncer};
use crate::{Error, Result};

/// A body that a joint holds, or the world.
struct End {
    id: Option<BodyId>,
    pose: Pose,
    scale: Vector,
}

impl Syncer<'_, '_> {
    pub(super) fn finish_ties(&mut self) {
        let links = &mut self.physics.links;
        let entities: EntityIndexSet = std::mem::take(&mut links.unfinished).into_iter().collect();
        let is_gear = |entity: &Entity| {
            let joint = links.nodes.get(entity).and_then(|node| node.spec.joint.as_ref());
            joint.is_some_and(|own| own.kind == JointKind::Gear)
        };
        let (gears, others): (Vec<_>, Vec<_>) = entities.into_iter().partition(is_gear);
        for entity in others.into_iter().chain(gears) {
            // A change of kind or of shape that was refused is tried again.
            let inherited = self.apply(entity, Changes::RETRY);
            self.descend(entity, inherited);
            self.update_joint(entity);
            self.update_ignored(entity);
            self.prune(entity);
        }
    }

    fn update_joint(&mut self, entity: Entity) {
        let Physics { world, links, .. } = &*self.physics;
        let Some(node) = links.nodes.get(&entity) else { return };
        // On a body's own entity, the marker switches off the body.
        let is_wanted = !node.is_disabled || node.body.is_some();
        let Some(joint) = node.spec.joint.as_deref().filter(|_| is_wanted).cloned() else {
            self.faults.mend(entity, "Joint");
            return self.remove_joint(entity);
        };
        let gone = joint.a.into_iter().chain([joint.b]).find(|&own| !self.family.contains(own));
        let outcome = match gone {
            Some(_) if node.joint.is_some_and(|id| world.joint(id).is_none()) => {
                // It has gone with its body, which needs no care.
                let id = node.joint;
                return id.into_iter().for_each(|id| _ = self.physics.links.joints.remove(&id));
            }
            Some(gone) => Err(Error::new(format_args!("it joins {gone}, which does not exist"))),
            None => match self.describe(&joint) {
                Ok(new) => self.set_joint(entity, &joint, new),
                Err(error) => {
                    self.physics.links.unfinished.push(entity);
                    Err(error)
                }
            },
        };
        self.faults.check(entity, "Joint", outcome);
    }

    fn end(&self, entity: Option<Entity>) -> Result<End> {
        let Some(entity) = entity else {
            return Ok(End { id: None, pose: Pose::IDENTITY, scale: Vector::ONE });
        };
        let Physics { world, links, .. } = &*self.physics;
        let found = links.body_on(entity).and_then(|link| Some((world.body(link.id)?, link.scale)));
        let (body, scale) =
            found.ok_or_else(|| Error::new(format_args!("it joins {entity}, which is no body")))?;
        Ok(End { id: Some(body.id()), pose: body.pose(), scale: dim::lower(scale) })
    }

    /// carom's joint for a component. It fails only while an end is missing.
    fn describe(&self, joint: &Joint) -> Result<engine::Joint> {
        let mut own = if joint.kind == JointKind::Gear {
            let [first, second] = [joint.a, Some(joint.b)].map(|entity| {
                let found = entity.and_then(|own| self.physics.joint(own));
                found.map(|own| own.id()).ok_or_else(|| Error::new("a gear joins two joints"))
            });
            engine::Joint::gear(first?, second?, joint.ratio)
        } else {
            place(joint, [self.end(joint.a)?, self.end(Some(joint.b))?])
        };
        own = joint.limits.into_iter().fold(own, |own, [low, high]| own.limits(low, high));
        own = joint.motor.map(Motor::describe).into_iter().fold(own, engine::Joint::motor);
        own = joint.spring.map(Spring::describe).into_iter().fold(own, engine::Joint::spring);
        own = joint.break_force.into_iter().fold(own, engine::Joint::break_force);
        own = joint.break_torque.into_iter().fold(own, engine::Joint::break_torque);
        if joint.friction != 0.0 {
            own = own.friction(joint.friction);
        }
        if joint.ratio != 1.0 {
            own = own.ratio(joint.ratio);
        }
        for &(axis, dof) in &joint.dofs {
            own = own.dof(Axis::ALL[axis as usize], dof.describe());
        }
        Ok(own.collide(joint.collide))
    }

    fn set_joint(&mut self, entity: Entity, joint: &Joint, mut new: engine::Joint) -> Result<()> {
        let old = self.physics.joint(entity).map(|old| (old.id(), old.settings().angles));
        if let Some((id, angles)) = old {
            if joint.kind != JointKind::Gear {
                // It keeps its count of whole turns.
                new = Axis::ALL[DIM..]
                    .iter()
                    .zip(angles)
                    .fold(new, |own, (&axis, at)| own.wound(axis, at));
            }
            match self.physics.world.joint_mut(id)?.edit(|_| new.clone()) {
                // Another kind, or other bodies, make another joint.
                Err(carom::Error::Invalid { argument: "joint", .. }) => {}
                outcome => {
                    return outcome
                        .map_err(Error::from)
                        .and_then(|()| self.localize(entity, joint));
                }
            }
        }
        let id = self.physics.world.add_joint(new)?;
        self.remove_joint(entity);
        let links = &mut self.physics.links;
        links.joints.insert(id, entity);
        links.nodes.entry(entity).or_default().joint = Some(id);
        self.localize(entity, joint)
    }

    /// Writes into the component what carom has taken from how the bodies lie.
    fn localize(&mut self, entity: Entity, old: &Joint) -> Result<()> {
        let Some(made) = self.physics.joint(entity).filter(|_| old.kind != JointKind::Gear) else {
            return Ok(());
        };
        let mut new = old.clone();
        if !old.is_local || old.axis.is_some() || old.rotations.is_none() {
            let (frames, ends) =
                (made.settings().frames, [self.end(old.a)?, self.end(Some(old.b))?]);
            new.anchors = [0, 1].map(|side| dim::vector(frames[side].position) / ends[side].scale);
            new.rotations = Some(frames.map(|frame| dim::rotation(frame.rotation)));
            (new.is_local, new.axis) = (true, None);
        }
        if matches!(old.kind, JointKind::Distance | JointKind::Pulley(_)) && old.dofs.is_empty() {
            let length = made.dof(Axis::X).settings();
            match (&mut new.spring, length.spring) {
                (Some(spring), Some(made)) => spring.target = made.settings().target,
                _ if old.motor.is_none() => new.limits = old.limits.or(Some(length.limits)),
                _ => {}
            }
        }
        if new != *old {
            let node = self.physics.links.nodes.entry(entity).or_default();
            Arc::make_mut(&mut node.spec).joint = Some(Box::new(new.clone()));
            self.commands.entity(entity).try_insert(new);
        }
        Ok(())
    }

    pub(super) fn remove_joint(&mut self, entity: Entity) {
        let Physics { world, links, .. } = &mut *self.physics;
        let Some(id) = links.nodes.get_mut(&entity).and_then(|node| node.joint.take()) else {
            return;
        };
        links.joints.remove(&id);
        // Its gears go with it.
        let body = world.joint(id).and_then(|joint| world.body(joint.bodies().1));
        let gears = body.into_iter().flat_map(|body| body.joints());
        let gears = gears.filter(|own| own.kind() == engine::JointKind::Gear);
        links.unfinished.extend(gears.filter_map(|own| links.joints.get(&own.id())));
        _ = world.remove_joint(id);
    }

    fn update_ignored(&mut self, entity: Entity) {
        let Physics { world, links, .. } = &mut *self.physics;
        let Some((node, id)) = links.nodes.get(&entity).and_then(|node| Some((node, node.body?)))
        else {
            return;
        };
        let others = node.spec.ignored.iter().flat_map(|own| &own.0);
        let others = others.filter(|&&other| self.family.contains(other));
        let found: Vec<_> = others.map(|&other| links.body_of(other)).collect();
        let new: Vec<_> = found.iter().flatten().copied().filter(|&other| other != id).collect();
        let is_mutual = |other| {
            let node = links.body(other).and_then(|link| links.nodes.get(&link.entity));
            node.is_some_and(|node| node.ignored.contains(&id))
        };
        for &other in node.ignored.iter().chain(&new) {
            // One that has been removed is ignored no more.
            _ = world.ignore_pair(id, other, new.contains(&other) || is_mutual(other));
        }
        links.unfinished.extend(found.contains(&None).then_some(entity));
        links.nodes.entry(entity).or_default().ignored = new;
    }
}

/// A joint with its frames, or with what carom needs to find them.
fn place(joint: &Joint, ends: [End; 2]) -> engine::Joint {
    let own = joint.kind.between(ends[0].id, ends[1].id.expect("the second end is a body"));
    let given = |side: usize| {
        joint.anchors[side] * if joint.is_local { ends[side].scale } else { Vector::ONE }
    };
    match joint.rotations.filter(|_| joint.axis.is_none()) {
        Some(rotations) => {
            let [on_a, on_b] = [0, 1].map(|side| {
                let to_local = if joint.is_local { Pose::IDENTITY } else { ends[side].pose };
                Pose::new(to_local.to_local(given(side)), dim::engine_rotation(rotations[side]))
            });
            own.frames(on_a, on_b)
        }
        None => {
            let poses =
                [0, 1].map(|side| if joint.is_local { ends[side].pose } else { Pose::IDENTITY });
            let turn = Pose::new(Vector::ZERO, poses[0].rotation);
            let own = own.anchors(poses[0].to_world(given(0)), poses[1].to_world(given(1)));
            joint.axis.into_iter().fold(own, |own, axis| own.axis(turn.to_world(axis)))
        }
    }
}
