//! Moving a body to where its `Transform`, or one above it, has been put.

use bevy_ecs::prelude::*;
use bevy_math::{BVec3A, Isometry3d, Vec3A};
use bevy_transform::components::Transform;
use carom::BodyId;

use super::engine::BodyKind;
use super::state::{
    BodyLink, Changes, Clock, Edit, Frame, Goal, Links, Physics, lift_pose, lower_pose, pose_of,
};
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
        let (frames, clock) = (links.frames, self.watch.clock());
        let Some(link) = links.body_mut(id) else { return Ok(()) };
        let (old_frame, old, new) =
            (link.frame(), dim::simulated(&link.shown), dim::simulated(&local));
        if frame != old_frame || pose_of(&new) != pose_of(&old) {
            // An interpolated transform is behind its body, so only what was edited in it counts.
            let is_behind =
                is_drawn && !link.is_carried() && (link.previous != link.current || link.rides);
            let nudges = note_edit(link, [&old, &new], frames, world.units_per_meter());
            let [previous, current] = [link.previous, link.current].map(|pose| {
                let own = if is_behind {
                    merge(old_frame.to_local(pose), [&old, &new], nudges)
                } else {
                    pose_of(&new)
                };
                frame.to_world(own)
            });
            let mut body = world.body_mut(id)?;
            let reached = link.goal.as_ref().map_or(body.view().pose(), |goal| goal.reached);
            let is_swept = link.kind == BodyKind::Kinematic
                && !link.is_driven
                && !link.is_off
                && !is_reparented
                && clock != Clock::STOPPED
                && link.birth < now;
            if let Err(error) = body.set_pose(lower_pose(current)) {
                if let Ok((mut transform, ..)) = self.motion.get_mut(link.entity) {
                    *transform = link.shown;
                }
                return Err(error.into());
            }
            link.current = lift_pose(body.view().pose());
            link.previous = if previous == current { link.current } else { previous };
            let due = (clock == Clock::Step).then_some(1.0);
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

/// Returns which of x, y, z and the rotation are *nudged*: edited by less than a metre, as they were
/// in the last frame. To teleport those would lose the body's lead on its transform in every frame.
fn note_edit(
    link: &mut BodyLink,
    [old, new]: [&Transform; 2],
    frame: u32,
    meter: f32,
) -> [bool; 4] {
    let [x, y, z] = old.translation.cmpne(new.translation).into();
    let edit = Edit { parts: [x, y, z, old.rotation != new.rotation], frame };
    if edit.parts == [false; 4] {
        return edit.parts;
    }
    let last = std::mem::replace(&mut link.last_edit, edit);
    let shift = (new.translation - old.translation) * link.frame().scale;
    let [x, y, z] = shift.to_array().map(|own| own.abs() < meter);
    // A body that does not spin has no lead to keep, and takes the new rotation exactly.
    let may_be = [x, y, z, link.previous.rotation != link.current.rotation];
    std::array::from_fn(|at| may_be[at] && last.parts[at] && frame.wrapping_sub(last.frame) <= 1)
}

/// A pose with each part that differs between two transforms taken from the new one, or, where it is
/// nudged, changed by as much.
fn merge(pose: Isometry3d, [old, new]: [&Transform; 2], nudges: [bool; 4]) -> Isometry3d {
    let ([from, to], [x, y, z, is_turned]) =
        ([old, new].map(|own| Vec3A::from(own.translation)), nudges);
    let edited = Vec3A::select(BVec3A::new(x, y, z), to + (pose.translation - from), to);
    let rotation = if old.rotation == new.rotation {
        pose.rotation
    } else if is_turned {
        (new.rotation * old.rotation.inverse() * pose.rotation).normalize()
    } else {
        new.rotation
    };
    Isometry3d { translation: Vec3A::select(from.cmpeq(to), pose.translation, edited), rotation }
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
