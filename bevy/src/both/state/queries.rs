//! Rays, sweeps and overlaps, with entities for answers.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use carom::{BodyId, ColliderId};

use super::components::engine_pose;
use super::dim::{self, Direction, Isometry, Ray, Vector};
use super::engine::{self, Filter, Found};
use super::{Collider, Physics};
use crate::Result;

/// The longest distance that carom takes, which stands for any longer one.
const FARTHEST: f32 = 1e9;
/// The first stage of a shape's cast in metres, and how many times longer each next one is.
const STAGE: f32 = 100.0;

/// The queries of [`Physics`], as a system parameter. They see an entity as soon as the command that
/// spawns it is applied. A system that also changes bodies takes `ResMut<Physics>` in its place.
#[derive(SystemParam)]
pub struct SpatialQuery<'w>(Res<'w, Physics>);

impl Deref for SpatialQuery<'_> {
    type Target = Physics;

    fn deref(&self) -> &Physics {
        &self.0
    }
}

/// Which colliders a query looks at. The default is every solid one.
#[derive(Clone)]
pub struct SpatialFilter<'a> {
    /// Only those on one of these layers.
    pub mask: u64,
    /// Whether sensors count too.
    pub sensors: bool,
    /// Not those on the bodies of these entities.
    pub ignored: Vec<Entity>,
    /// Only those on a body whose entity passes this test.
    pub only: Option<&'a (dyn Fn(Entity) -> bool + Sync)>,
}

impl Default for SpatialFilter<'_> {
    fn default() -> Self {
        Self { mask: u64::MAX, sensors: false, ignored: Vec::new(), only: None }
    }
}

impl SpatialFilter<'_> {
    /// Every solid collider but those of one body, such as the one that asks.
    pub fn ignoring(entity: Entity) -> Self {
        Self { ignored: vec![entity], ..Self::default() }
    }
}

/// What a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryHit {
    /// The entity of the collider.
    pub collider: Entity,
    /// The entity of its body.
    pub body: Entity,
    /// How far a cast went, or how far away the surface is. In an overlap it is negative.
    pub distance: f32,
    /// The point on the collider.
    pub point: Vector,
    /// The unit normal there, out of the collider.
    pub normal: Vector,
    /// Its triangle, segment, tile or part; 0 for a convex shape.
    pub piece: u32,
}

/// An answer of carom's, as a distance, a point, a normal and a piece.
trait Answer {
    fn parts(&self) -> (f32, [engine::Vector; 2], u32);
}

impl Answer for engine::RayHit {
    fn parts(&self) -> (f32, [engine::Vector; 2], u32) {
        (self.distance, [self.point, self.normal], self.piece)
    }
}

impl Answer for engine::PointHit {
    fn parts(&self) -> (f32, [engine::Vector; 2], u32) {
        (self.distance, [self.point, self.normal], self.piece)
    }
}

impl Answer for engine::Separation {
    fn parts(&self) -> (f32, [engine::Vector; 2], u32) {
        (self.distance, [self.point_b, -self.normal], self.piece_b)
    }
}

/// Shapes are cast at unit speed, so a time is a distance.
impl Answer for engine::SweepHit {
    fn parts(&self) -> (f32, [engine::Vector; 2], u32) {
        (self.time, [self.point, -self.normal], self.piece_b)
    }
}

/// Each logs an error and finds nothing if it is given a bad number.
impl Physics {
    /// The first collider along a ray.
    pub fn cast_ray(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<QueryHit> {
        let ray = engine::Ray::new(ray.origin, *ray.direction);
        self.find("cast_ray", filter, |filter| {
            Ok(self.world.cast_ray(ray, filter.distance(reach(max_distance)))?)
        })
    }

    /// Every collider along a ray, nearest first.
    pub fn cast_ray_all(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Vec<QueryHit> {
        let ray = engine::Ray::new(ray.origin, *ray.direction);
        self.find_all("cast_ray_all", filter, |filter, found| {
            Ok(self.world.cast_ray_all(ray, filter.distance(reach(max_distance)), found)?)
        })
    }

    /// The first collider that a shape hits as it moves from `pose` along `direction`.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        pose: impl Into<Isometry>,
        direction: Direction,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<QueryHit> {
        self.find("cast_shape", filter, |filter| {
            let shape = shape.shape()?;
            let moving = shape.at(engine_pose(pose.into())).velocity(*direction);
            // A sweep's tolerance grows with its length, so a long one is tried in stages.
            let (mut length, whole) = (STAGE * self.world.units_per_meter(), reach(max_distance));
            while length < whole {
                if let Some(hit) = self.world.sweep(moving, filter.time(length))? {
                    return Ok(Some(hit));
                }
                length *= STAGE;
            }
            Ok(self.world.sweep(moving, filter.time(whole))?)
        })
    }

    /// Every collider that a shape touches or overlaps, deepest first.
    pub fn overlapping(
        &self,
        shape: &Collider,
        pose: impl Into<Isometry>,
        filter: &SpatialFilter,
    ) -> Vec<QueryHit> {
        self.find_all("overlapping", filter, |filter, found| {
            Ok(self.world.overlapping(
                shape.shape()?.at(engine_pose(pose.into())),
                filter,
                found,
            )?)
        })
    }

    /// Every collider that holds a point, deepest first.
    pub fn containing(&self, point: Vector, filter: &SpatialFilter) -> Vec<QueryHit> {
        self.find_all("containing", filter, |filter, found| {
            Ok(self.world.containing(point, filter, found)?)
        })
    }

    /// The point on any collider that is nearest to `point`.
    pub fn project_point(&self, point: Vector, filter: &SpatialFilter) -> Option<QueryHit> {
        self.find("project_point", filter, |filter| Ok(self.world.project_point(point, filter)?))
    }

    fn find<A: Answer>(
        &self,
        call: &str,
        filter: &SpatialFilter,
        query: impl FnOnce(Filter<'_>) -> Result<Option<Found<A>>>,
    ) -> Option<QueryHit> {
        self.ask(call, filter, query)?.map(|found| self.hit(found.collider, &found.hit))
    }

    fn find_all<A: Answer>(
        &self,
        call: &str,
        filter: &SpatialFilter,
        query: impl FnOnce(Filter<'_>, &mut Vec<Found<A>>) -> Result<()>,
    ) -> Vec<QueryHit> {
        let mut found = Vec::new();
        self.ask(call, filter, |filter| query(filter, &mut found));
        found.iter().map(|found| self.hit(found.collider, &found.hit)).collect()
    }

    fn ask<T>(
        &self,
        call: &str,
        filter: &SpatialFilter,
        query: impl FnOnce(Filter<'_>) -> Result<T>,
    ) -> Option<T> {
        let ignored: Vec<_> =
            filter.ignored.iter().filter_map(|&own| self.links.body_of(own)).collect();
        let passes = |body: BodyId| {
            let entity = || self.links.body(body).map_or(Entity::PLACEHOLDER, |link| link.entity);
            !ignored.contains(&body) && filter.only.is_none_or(|only| only(entity()))
        };
        let outcome =
            query(Filter::default().mask(filter.mask).sensors(filter.sensors).only(&passes));
        outcome.inspect_err(|error| log::error!("{call}: {error}")).ok()
    }

    fn hit(&self, collider: ColliderId, answer: &impl Answer) -> QueryHit {
        let ([collider, body], (distance, place, piece)) =
            (self.links.entities(collider), answer.parts());
        let [point, normal] = place.map(dim::vector);
        QueryHit { collider, body, distance, point, normal, piece }
    }
}

/// Unlike `min`, this keeps a NaN, to be refused.
fn reach(max_distance: f32) -> f32 {
    max_distance.clamp(f32::MIN, FARTHEST)
}
