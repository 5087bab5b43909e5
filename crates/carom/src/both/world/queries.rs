//! Questions to the world. All are current, with no step or refresh after an edit.

use std::ops::Deref;

use super::body::Part;
use super::dim::{DIM, Vector, narrow, widen};
use super::math::Frame;
use super::math::{Aabb, BoxCast, Ray};
use super::query::{self, Placed, PointHit, RayHit, Separation};
use super::shape::Shape;
use super::{Filter, World};
use crate::base::error::{Result, finite};
use crate::base::id::{BodyId, ColliderId};
use crate::base::threads::answer_each;

/// The answer of a pair query, and the collider that gave it. It dereferences to the answer, in
/// which the caller's shape is the first and the collider is the second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<T> {
    /// The body.
    pub body: BodyId,
    /// Its collider.
    pub collider: ColliderId,
    /// The answer.
    pub hit: T,
}

impl<T> Deref for Found<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.hit
    }
}

/// Two colliders that touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touching {
    /// One of them.
    pub a: Part,
    /// The other.
    pub b: Part,
    /// How deep they are, where, and the normal from `a` toward `b`.
    pub separation: Separation,
}

/// The order of answers: by a measure, and then by id, so that it never depends on the index.
pub(super) fn sort_by<T>(found: &mut [Found<T>], measure: impl Fn(&T) -> f32) {
    found.sort_unstable_by(|a, b| {
        measure(a).total_cmp(&measure(b)).then(a.collider.cmp(&b.collider))
    });
}

/// Keeps the answer with the lesser measure, and returns that measure.
pub(super) fn keep_least<T>(
    best: &mut Option<Found<T>>,
    next: Found<T>,
    measure: impl Fn(&T) -> f32,
) -> f32 {
    let rank = |found: &Found<T>| (measure(found), found.collider);
    let kept = best.take().filter(|best| rank(best) <= rank(&next)).unwrap_or(next);
    measure(best.insert(kept))
}

impl World {
    /// The first collider along a ray.
    pub fn cast_ray(&self, ray: Ray, filter: Filter<'_>) -> Result<Option<Found<RayHit>>> {
        let mut first = None;
        self.visit_ray(ray, filter, |found| keep_least(&mut first, found, |hit| hit.distance))?;
        Ok(first)
    }

    /// Fills `found` with the answer of [`cast_ray`](Self::cast_ray) for each ray, on all threads.
    pub fn cast_rays(
        &self,
        rays: &[Ray],
        filter: Filter<'_>,
        found: &mut Vec<Option<Found<RayHit>>>,
    ) -> Result<()> {
        answer_each(rays, found, |&ray| self.cast_ray(ray, filter))
    }

    /// Fills `found` with every collider along a ray, nearest first.
    pub fn cast_ray_all(
        &self,
        ray: Ray,
        filter: Filter<'_>,
        found: &mut Vec<Found<RayHit>>,
    ) -> Result<()> {
        found.clear();
        self.visit_ray(ray, filter, |hit| {
            found.push(hit);
            f32::INFINITY
        })?;
        sort_by(found, |hit| hit.distance);
        Ok(())
    }

    /// Fills `found` with every collider that a shape touches or overlaps, deepest first.
    pub fn overlapping(
        &self,
        shape: Placed<'_>,
        filter: Filter<'_>,
        found: &mut Vec<Found<Separation>>,
    ) -> Result<()> {
        let (frame, margin) = (shape.frame()?, filter.limits.margin()?);
        found.clear();
        self.visit_near(
            frame.bounds(shape.shape.local_bounds()),
            margin,
            filter,
            |index, other, at, limit| {
                let separation = query::separation([shape.shape, other], [&frame, at], limit);
                found.extend(separation.map(|hit| self.found(index, hit)));
                f32::INFINITY
            },
        );
        sort_by(found, |hit| hit.distance);
        Ok(())
    }

    /// The collider that is nearest to a shape, or deepest in it.
    pub fn nearest(
        &self,
        shape: Placed<'_>,
        filter: Filter<'_>,
    ) -> Result<Option<Found<Separation>>> {
        let (frame, mut best) = (shape.frame()?, None);
        self.visit_near(
            frame.bounds(shape.shape.local_bounds()),
            filter.limits.reach()?,
            filter,
            |index, other, at, limit| {
                let separation = query::separation([shape.shape, other], [&frame, at], limit);
                separation.map_or(f32::INFINITY, |hit| {
                    keep_least(&mut best, self.found(index, hit), |hit| hit.distance)
                })
            },
        );
        Ok(best)
    }

    /// Fills `found` with every collider that holds a point, deepest first.
    pub fn containing(
        &self,
        point: impl Into<[f32; DIM]>,
        filter: Filter<'_>,
        found: &mut Vec<Found<PointHit>>,
    ) -> Result<()> {
        let (point, margin) =
            (Vector::from_array(finite("point", point.into())?), filter.limits.margin()?);
        found.clear();
        self.visit_near(Aabb::new(point, point), margin, filter, |index, shape, frame, limit| {
            found.extend(
                query::project(shape, frame, point, limit).map(|hit| self.found(index, hit)),
            );
            f32::INFINITY
        });
        sort_by(found, |hit| hit.distance);
        Ok(())
    }

    /// The point on any collider that is nearest to `point`.
    pub fn project_point(
        &self,
        point: impl Into<[f32; DIM]>,
        filter: Filter<'_>,
    ) -> Result<Option<Found<PointHit>>> {
        let (point, mut best) = (Vector::from_array(finite("point", point.into())?), None);
        self.visit_near(
            Aabb::new(point, point),
            filter.limits.reach()?,
            filter,
            |index, shape, frame, limit| {
                let hit = query::project(shape, frame, point, limit);
                hit.map_or(f32::INFINITY, |hit| {
                    keep_least(&mut best, self.found(index, hit), |hit| hit.distance)
                })
            },
        );
        Ok(best)
    }

    /// Fills `found` with every pair of colliders that touch now, whatever their bodies' kinds.
    /// Both must pass the filter, and their own layers and ignored pairs apply.
    pub fn touching_pairs(&self, filter: Filter<'_>, found: &mut Vec<Touching>) -> Result<()> {
        let (bodies, margin) = (&self.state.bodies, filter.limits.margin()?);
        found.clear();
        for own in bodies
            .colliders
            .indices()
            .filter(|&own| bodies.colliders[own].enabled && filter.admits(bodies, own))
        {
            let ((shape, frame), first) = (self.shape_and_frame(own), found.len());
            let region = frame.bounds(shape.local_bounds()).grown(margin as f32);
            self.state.broad.visit_overlaps(self.origin, region, &mut |index| {
                if index > own && bodies.may_meet([own, index]) && filter.admits(bodies, index) {
                    let (other, at) = self.shape_and_frame(index);
                    found.extend(query::separation([shape, other], [&frame, &at], margin).map(
                        |separation| {
                            let (a, b) = (
                                bodies.named_part(own, separation.piece_a),
                                bodies.named_part(index, separation.piece_b),
                            );
                            Touching { a, b, separation }
                        },
                    ));
                }
            });
            found[first..].sort_unstable_by_key(|pair| pair.b.collider);
        }
        Ok(())
    }

    /// Its frame counts from the origin.
    #[inline]
    pub(crate) fn shape_and_frame(&self, collider: u32) -> (&Shape, Frame) {
        let collider = &self.state.bodies.colliders[collider];
        (
            collider.seen_shape(),
            self.state.bodies.path(collider.body).frame_of(collider).shifted(-self.origin),
        )
    }

    #[inline]
    pub(crate) fn found<T>(&self, collider: u32, hit: T) -> Found<T> {
        let Part { body, collider, .. } = self.state.bodies.named_part(collider, 0);
        Found { body, collider, hit }
    }

    /// In each of these, `visit` returns a measure beyond which no more is wanted.
    fn visit_ray(
        &self,
        ray: Ray,
        filter: Filter<'_>,
        mut visit: impl FnMut(Found<RayHit>) -> f32,
    ) -> Result<()> {
        let (ray, mut limit) = (ray.checked()?, filter.limits.reach()?);
        let velocity = narrow(widen(ray.direction).normalize());
        let cast = BoxCast { center: ray.origin, half_extents: Vector::ZERO, velocity };
        self.state.broad.visit_cast(self.origin, cast, limit as f32, &mut |index| {
            if filter.admits(&self.state.bodies, index) {
                let (shape, frame) = self.shape_and_frame(index);
                if let Some(hit) = query::cast_ray(shape, &frame, ray, limit) {
                    limit = limit.min(visit(self.found(index, hit)).next_up().into());
                }
            }
            limit as f32
        });
        Ok(())
    }

    /// Gives `visit` each collider near `region`, with its shape, its frame and the limit so far.
    fn visit_near(
        &self,
        region: Aabb,
        mut limit: f64,
        filter: Filter<'_>,
        mut visit: impl FnMut(u32, &Shape, &Frame, f64) -> f32,
    ) {
        self.state.broad.visit_nearest(self.origin, region, limit as f32, &mut |index| {
            if filter.admits(&self.state.bodies, index) {
                let (shape, frame) = self.shape_and_frame(index);
                // What overlaps may be deeper still, so the search never narrows below zero.
                limit = limit.min(visit(index, shape, &frame, limit).max(0.0).next_up().into());
            }
            limit as f32
        });
    }
}
