//! Queries of a world at the poses at which it is drawn.

use glam::{DVec3, Vec3};

use super::math::{Aabb, BoxCast, Pose, Ray};
use super::math::{Frame, Motion};
use super::query::{self, PointHit};
use super::shape::Shape;
use super::world::{BodyRef, Filter, World};

/// What can be in a camera's way.
pub(super) struct Scenery<'a> {
    world: &'a World,
    filter: Filter<'a>,
    /// The colliders that are drawn outside their box in the broad phase.
    strays: Vec<(u32, Aabb)>,
}

impl<'a> Scenery<'a> {
    pub(super) fn new(world: &'a World, filter: Filter<'a>) -> Self {
        let mut strays = Vec::new();
        world.visit_strays(|collider, bounds| strays.push((collider, bounds)));
        Self { world, filter, strays }
    }

    /// The distance to the first body that is `wanted` along `way`, and that body.
    pub(super) fn cast_ray(
        &self,
        origin: Vec3,
        way: Vec3,
        wanted: impl Fn(u32) -> bool,
    ) -> Option<(f32, BodyRef<'a>)> {
        let (ray, length) = (Ray { origin, direction: way.try_normalize()? }, way.length());
        let cast = BoxCast { center: origin, half_extents: Vec3::ZERO, velocity: ray.direction };
        let mut first: Option<(f32, u32)> = None;
        self.visit_cast(cast, length, |body, shape, frame| {
            let limit = first.map_or(length, |(distance, _)| distance).into();
            let hit = wanted(body).then(|| query::cast_ray(shape, frame, ray, limit)).flatten();
            first = hit.map(|hit| (hit.distance, body)).or(first);
            first.map_or(length, |(distance, _)| distance)
        });
        first.map(|(distance, index)| (distance, BodyRef { world: self.world, index }))
    }

    /// The share of `way` that a shape can move.
    pub(super) fn sweep(&self, shape: &Shape, pose: Pose, way: Vec3) -> f32 {
        let moving = |frame: Frame, velocity| Motion {
            frame,
            pivot: frame.offset,
            velocity,
            spin: DVec3::ZERO,
        };
        let (own, bounds) = (moving(pose.into(), way.as_dvec3()), shape.bounds(pose));
        let (center, half_extents) = (bounds.center(), bounds.half_extents());
        let mut clear = 1.0_f32;
        self.visit_cast(BoxCast { center, half_extents, velocity: way }, 1.0, |_, other, frame| {
            let hit = query::sweep([shape, other], [&own, &moving(*frame, DVec3::ZERO)], 1.0);
            clear = hit.map_or(clear, |hit| clear.min(hit.time));
            clear
        });
        clear
    }

    /// The signed distance from a shape to the nearest collider, up to `limit`.
    pub(super) fn distance(&self, shape: &Shape, pose: Pose, limit: f32) -> f32 {
        let (own, mut least) = (Frame::from(pose), limit);
        self.visit_nearest(shape.bounds(pose), limit, |other, frame| {
            let gap = query::separation([shape, other], [&own, frame], least.max(0.0).into());
            least = gap.map_or(least, |gap| least.min(gap.distance));
            least.max(0.0)
        });
        least
    }

    /// The nearest point of any collider within `limit`.
    pub(super) fn project(&self, point: Vec3, limit: f32) -> Option<PointHit> {
        let mut nearest: Option<PointHit> = None;
        self.visit_nearest(Aabb::new(point, point), limit, |shape, frame| {
            let hit = query::project(shape, frame, point, limit.into());
            nearest =
                nearest.into_iter().chain(hit).min_by(|a, b| a.distance.total_cmp(&b.distance));
            limit
        });
        nearest
    }

    /// In both of these, `visit` returns the new limit.
    fn visit_cast(
        &self,
        cast: BoxCast,
        limit: f32,
        mut visit: impl FnMut(u32, &Shape, &Frame) -> f32,
    ) {
        let mut each = |index| self.visit(index, &mut visit);
        self.world.state.broad.visit_cast(self.world.origin, cast, limit, &mut each);
        let ends = Aabb::from_points([cast.center, cast.center + cast.velocity * limit]);
        let region = ends.grown(cast.half_extents.max_element());
        let strays = self.strays.iter().filter(|(_, bounds)| bounds.overlaps(region));
        strays.for_each(|&(index, _)| _ = each(index));
    }

    fn visit_nearest(&self, near: Aabb, limit: f32, mut visit: impl FnMut(&Shape, &Frame) -> f32) {
        let mut each = |index| self.visit(index, |_, shape, frame| visit(shape, frame));
        self.world.state.broad.visit_nearest(self.world.origin, near, limit, &mut each);
        let strays = self.strays.iter().filter(|(_, bounds)| bounds.overlaps(near.grown(limit)));
        strays.for_each(|&(index, _)| _ = each(index));
    }

    fn visit(&self, collider: u32, visit: impl FnOnce(u32, &Shape, &Frame) -> f32) -> f32 {
        let bodies = &self.world.state.bodies;
        if !self.filter.admits(bodies, collider) {
            return f32::INFINITY;
        }
        let (shape, frame) = self.world.drawn(collider);
        visit(bodies.colliders[collider].body, shape, &frame)
    }
}
