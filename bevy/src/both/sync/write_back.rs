//! From bodies to their components. Only what has moved is looked at.

use bevy_ecs::prelude::*;
use bevy_math::Isometry3d;
use bevy_transform::components::Transform;

use super::components::{Footing, Touch, Velocity};
use super::engine::{self, BodyKind};
use super::rows::{Row, Rows};
use super::state::{BodyLink, Changes, Links, Physics, lift_pose};
use super::{Syncer, dim, poses};

/// The bodies that were written and are above or beneath another.
type Carried = Vec<Entity>;

/// Both copies are written from registers: loading what was just stored in parts stalls the CPU.
#[inline(always)]
fn put(link: &mut BodyLink, local: Isometry3d, to: &mut Transform) {
    let (translation, rotation) = dim::placed(&link.shown, local);
    (to.translation, to.rotation) = (translation, rotation);
    (link.shown.translation, link.shown.rotation) = (translation, rotation);
}

/// Writes a body's transform, unless that has to wait for those above it. One that is only carried
/// keeps its transform.
#[inline(always)]
fn show(link: &mut BodyLink, pose: Isometry3d, mut to: Row<'_, '_>, carried: &mut Carried) {
    if link.carries || link.rides {
        carried.push(link.entity);
    }
    if !link.rides || link.is_carried() && link.is_driven && !link.is_off {
        put(link, link.to_local(pose), to.transform());
    }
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
        if world.moved().next().is_none() {
            return carried;
        }
        let mut rows = Rows::new(&mut self.motion, self.entities);
        for body in world.moved() {
            let (id, pose, velocity) = (body.id(), lift_pose(body.pose()), Velocity::of(body));
            let Some(link) = links.body_mut(id) else { continue };
            let Some(mut row) = rows.find(link.entity) else { continue };
            link.velocity = velocity;
            row.set_velocity(velocity);
            let has_moved = pose != link.current && link.goal.is_none();
            if has_moved {
                link.current = pose;
                show(link, pose, row, &mut carried);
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
        let Physics { world, links, .. } = &mut *self.physics;
        links.frames = links.frames.wrapping_add(1);
        // In a pause the blend stays, and nothing is written.
        if self.watch.interpolates
            && world.set_blend(blend).is_ok()
            && links.blend.replace(blend) != Some(blend)
        {
            self.write_moving();
        }
    }

    fn write_moving(&mut self) {
        let Links { ref mut bodies, ref moving, blend, .. } = self.physics.links;
        if moving.is_empty() {
            return;
        }
        let (mut rows, mut carried) = (Rows::new(&mut self.motion, self.entities), Vec::new());
        for &id in moving {
            let Some(link) = bodies[id.index()].as_mut().filter(|link| link.id == id) else {
                continue;
            };
            if let Some(row) = rows.find(link.entity) {
                show(link, link.pose_at(blend), row, &mut carried);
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
            let Ok((transform, velocity, _)) = self.motion.get_mut(link.entity) else { continue };
            link.velocity = Velocity::of(body);
            velocity.map(|mut own| own.set_if_neq(link.velocity));
            let (pose, entity) = (lift_pose(body.pose()), link.entity);
            if pose != link.current || link.is_carried() && link.previous != pose {
                (link.previous, link.current, link.goal) = (pose, pose, None);
                put(link, link.to_local(pose), transform.into_inner());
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
            } else if let Ok((transform, ..)) = self.motion.get_mut(entity) {
                link.set_frame(frame);
                put(link, drawn.to_local(link.pose_at(blend)), transform.into_inner());
            }
        }
    }
}
