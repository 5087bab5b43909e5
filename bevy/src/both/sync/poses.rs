//! Moving a body to where its `Transform`, or one above it, has been put.

use bevy_ecs::prelude::*;
use bevy_math::{Isometry3d, Vec3A};
use bevy_transform::components::Transform;
use carom::BodyId;

use super::engine::BodyKind;
use super::state::{Changes, Clock, Frame, Goal, Links, Physics, lift_pose, lower_pose, pose_of};
use super::{Syncer, dim};
use crate::{Error, Result};

pub(super) fn parent_frame(links: &Links, parent: Option<Entity>) -> Result<Frame> {
    let frame = links.frame(parent, false);
    let error = || Error::new("one above it has a scale of zero, or a number that is not finite");
    frame.is_invertible().then_some(frame).ok_or_else(error)
}

impl Syncer<'_, '_> {
    /// Returns `changes`, with [`Changes::PLACE`] only if more than the body itself has to follow.
    pub(super) fn take_transform(
        &mut self,
        entity: Entity,
        id: BodyId,
        changes: Changes,
    ) -> Changes {
        let links = &mut self.physics.links;
        let (parent, local) = (links.nodes[&entity].parent, links.nodes[&entity].transform);
        if changes.contains(Changes::OWNER) {
            note_carrier(links, id, parent);
        }
        let Some(link) = links.body(id) else { return changes };
        if local == link.shown && !changes.contains(Changes::PLACE) {
            return changes;
        }
        let (scale, was_even) = (link.scale, link.frame().is_even);
        let moved = parent_frame(links, parent)
            .and_then(|frame| self.relocate(id, frame, local, changes.contains(Changes::PARENT)));
        self.faults.check(entity, "Transform", moved);

        let Physics { world, links, .. } = &mut *self.physics;
        let Some(link) = links.body(id) else { return changes };
        if link.scale != scale {
            world.body(id).into_iter().for_each(|body| links.revisit_joints(body));
            changes | Changes::PLACE | Changes::BODY
        } else if link.carries
            || changes.contains(Changes::OWNER)
            || !(was_even && link.frame().is_even)
        {
            changes | Changes::PLACE
        } else {
            changes - Changes::PLACE
        }
    }

    /// Takes a body's new transform and its parent's new frame. A refused pose is put back.
    pub(super) fn relocate(
        &mut self,
        id: BodyId,
        frame: Frame,
        local: Transform,
        is_reparented: bool,
    ) -> Result<()> {
        let Physics { world, links, .. } = &mut *self.physics;
        let (is_drawn, now) = (links.blend.is_some(), world.time());
        let Some(link) = links.body_mut(id) else { return Ok(()) };
        let (old_frame, old, new) =
            (link.frame(), dim::simulated(&link.shown), dim::simulated(&local));
        if frame != old_frame || pose_of(&new) != pose_of(&old) {
            // An interpolated transform is behind its body, so only what was edited in it counts.
            let is_behind =
                is_drawn && !link.is_carried() && (link.previous != link.current || link.rides);
            let [previous, current] = [link.previous, link.current].map(|pose| {
                let own = if is_behind {
                    merge(old_frame.to_local(pose), &old, &new)
                } else {
                    pose_of(&new)
                };
                frame.to_world(own)
            });
            let mut body = world.body_mut(id)?;
            let reached = link.goal.as_ref().map_or(body.view().pose(), |goal| goal.reached);
            let is_swept = link.kind == BodyKind::Kinematic
                && !link.is_driven
                && !is_reparented
                && link.birth < now;
            if let Err(error) = body.set_pose(lower_pose(current)) {
                if let Ok((mut transform, ..)) = self.motion.get_mut(link.entity) {
                    *transform = link.shown;
                }
                return Err(error.into());
            }
            link.current = lift_pose(body.view().pose());
            link.previous = if previous == current { link.current } else { previous };
            let due = (self.watch.clock == Clock::Step).then_some(1.0);
            let goal = is_swept.then(|| Box::new(Goal { reached, due }));
            if std::mem::replace(&mut link.goal, goal).is_none() && is_swept {
                links.steered.push(id);
            }
        }
        if let Some(link) = links.body_mut(id) {
            (link.shown, link.scale) = (local, frame.then(&new).scale);
            link.set_frame(frame);
        }
        Ok(())
    }
}

/// A pose with each coordinate that differs between two transforms taken from the new one.
fn merge(pose: Isometry3d, old: &Transform, new: &Transform) -> Isometry3d {
    let [from, to] = [old, new].map(|own| Vec3A::from(own.translation));
    Isometry3d {
        translation: Vec3A::select(from.cmpeq(to), pose.translation, to),
        rotation: if old.rotation == new.rotation { pose.rotation } else { new.rotation },
    }
}

/// Finds what a body is beneath.
fn note_carrier(links: &mut Links, id: BodyId, parent: Option<Entity>) {
    let above: Vec<_> = links.lineage(parent).filter_map(|(_, node)| node.body).collect();
    let mut rides = false;
    for carrier in above {
        if let Some(carrier) = links.body_mut(carrier) {
            carrier.carries = true;
            rides |= carrier.kind != BodyKind::Static;
        }
    }
    links.body_mut(id).into_iter().for_each(|link| link.rides = rides);
}
