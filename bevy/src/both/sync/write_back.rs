//! From bodies to their components. Only what has moved is looked at.

use bevy_ecs::prelude::*;
use bevy_math::Isometry3d;
use bevy_transform::components::Transform;

use super::components::{Footing, Touch, Velocity};
use super::engine::{self, BodyKind};
use super::state::{BodyLink, Changes, Frame, Links, Physics, lift_pose};
use super::{Syncer, dim, poses};

/// The bodies that were written and are above or beneath another.
type Carried = Vec<Entity>;

#[inline]
fn put(link: &mut BodyLink, pose: Isometry3d, frame: Option<&Frame>, mut to: Mut<'_, Transform>) {
    dim::put(&mut link.shown, frame.map_or(pose, |frame| frame.to_local(pose)));
    *to = link.shown;
}

/// Writes a body's transform, unless that has to wait for those above it. One that is only carried
/// keeps its transform.
#[inline]
fn show(link: &mut BodyLink, pose: Isometry3d, to: Mut<'_, Transform>, carried: &mut Carried) {
    if link.carries || link.rides {
        carried.push(link.entity);
    }
    if !link.rides || link.is_carried() && link.is_driven {
        let frame = link.frame.take();
        put(link, pose, frame.as_deref(), to);
        link.frame = frame;
    }
}

#[inline]
fn show_velocity(link: &mut BodyLink, body: engine::BodyRef<'_>, to: Option<Mut<'_, Velocity>>) {
    link.velocity = Velocity::of(body);
    to.map(|mut own| own.set_if_neq(link.velocity));
}

pub(super) fn footing(links: &Links, body: engine::BodyRef<'_>) -> Footing {
    let footing = body.footing();
    let [ground, wall, ceiling] = [footing.ground, footing.wall, footing.ceiling].map(|touched| {
        let (touched, [collider, body]) = (touched?, links.entities(touched?.part.collider));
        let [point, normal] = [touched.point, touched.normal].map(dim::vector);
        Some(Touch { collider, body, point, normal })
    });
    Footing { ground, wall, ceiling, air_time: footing.air_time }
}

impl Syncer<'_, '_> {
    /// After a step.
    pub(super) fn write_moved(&mut self) -> Carried {
        let (Physics { world, links, .. }, mut carried) = (&mut *self.physics, Vec::new());
        for body in world.moved() {
            let id = body.id();
            let Some(link) = links.body_mut(id) else { continue };
            let Ok((transform, velocity)) = self.motion.get_mut(link.entity) else { continue };
            show_velocity(link, body, velocity);
            let pose = lift_pose(body.pose());
            let has_moved = pose != link.current && link.goal.is_none();
            if has_moved {
                link.current = pose;
                show(link, pose, transform, &mut carried);
            }
            let (entity, kind) = (link.entity, link.kind);
            if has_moved && link.is_interpolated && !link.is_carried() {
                links.moving.push(id);
            } else {
                link.previous = link.current;
            }
            if kind == BodyKind::Character
                && let Ok(mut own) = self.footings.get_mut(entity)
            {
                own.set_if_neq(footing(links, body));
            }
        }
        carried
    }

    /// Puts interpolated transforms at their true poses, from which the next step starts.
    pub(super) fn rewind(&mut self) {
        if self.physics.links.blend.take().is_some() {
            self.write_moving();
        } else {
            let links = &mut self.physics.links;
            for index in 0..links.moving.len() {
                links
                    .body_mut(links.moving[index])
                    .into_iter()
                    .for_each(|own| own.previous = own.current);
            }
        }
        self.physics.links.moving.clear();
    }

    pub(super) fn interpolate(&mut self, blend: f32) {
        if self.watch.interpolates && self.physics.world.set_blend(blend).is_ok() {
            self.physics.links.blend = Some(blend);
            self.write_moving();
        }
    }

    fn write_moving(&mut self) {
        let (Links { bodies, moving, blend, .. }, mut carried) =
            (&mut self.physics.links, Vec::new());
        for id in moving {
            let Some(link) = bodies[id.index()].as_mut().filter(|link| link.id == *id) else {
                continue;
            };
            if let Ok((transform, _)) = self.motion.get_mut(link.entity) {
                show(link, link.pose_at(*blend), transform, &mut carried);
            }
            if blend.is_none() {
                link.previous = link.current;
            }
        }
        self.write_riders(carried);
    }

    /// The bodies that the game has changed by a call, and not through their components.
    pub(super) fn write_touched(&mut self) {
        let Physics { links, is_all_touched, .. } = &mut *self.physics;
        let mut touched = std::mem::take(&mut links.touched);
        if std::mem::take(is_all_touched) {
            touched.extend(links.bodies.iter().flatten().map(|link| link.id));
        }
        for id in touched {
            let Physics { world, links, .. } = &mut *self.physics;
            let (Some(body), Some(link)) = (world.body(id), links.body_mut(id)) else { continue };
            let Ok((transform, velocity)) = self.motion.get_mut(link.entity) else { continue };
            show_velocity(link, body, velocity);
            let (pose, entity) = (lift_pose(body.pose()), link.entity);
            if pose != link.current || link.is_carried() && link.previous != pose {
                (link.previous, link.current, link.goal) = (pose, pose, None);
                put(link, pose, link.frame.as_deref().copied().as_ref(), transform);
                if link.carries {
                    self.descend(entity, Changes::PLACE);
                }
                self.write_riders(vec![entity]);
            }
        }
    }

    /// The bodies beneath those that have moved, from the top down. One that physics moves keeps its
    /// place in the world, and any other is carried along.
    pub(super) fn write_riders(&mut self, mut stack: Carried) {
        let mut riders = Vec::new();
        while let Some(entity) = stack.pop() {
            let links = &self.physics.links;
            let link = links.body_on(entity);
            let depth = || links.lineage(Some(entity)).count();
            riders.extend(link.filter(|link| link.rides).map(|link| (depth(), link.id)));
            if link.is_none_or(|link| link.carries) {
                stack.extend(self.children(entity));
            }
        }
        riders.sort_unstable();
        riders.dedup();
        for (_, id) in riders {
            let links = &mut self.physics.links;
            let Some(entity) = links.body(id).map(|link| link.entity) else { continue };
            let (parent, blend) = (links.nodes[&entity].parent, links.blend);
            let Ok(frame) = poses::parent_frame(links, parent) else { continue };
            let drawn = blend.map_or(frame, |_| links.frame(parent, true));
            let Some(link) = links.body_mut(id) else { continue };
            if link.is_carried() {
                let shown = link.shown;
                let carried = self.relocate(id, frame, shown, false);
                self.faults.check(entity, "Transform", carried);
            } else if let Ok((transform, _)) = self.motion.get_mut(entity) {
                link.set_frame(frame);
                put(link, link.pose_at(blend), Some(&drawn), transform);
            }
        }
    }
}
