//! Rays against shapes.

use super::dim::{DIM, DVector, Rotation, Vector, narrow, widen};
use super::index::{BoxCast, Pose, Ray};
use super::kernels::Shear;
use super::shape::{Convex, Core, Shape};
use super::{Difference, Frame};
use crate::base::id::NONE;

/// The hierarchy is searched in `f32`, so the ray is thickened by this share of its coordinates.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// A squared length this near to 1 is made unit to 1e-12 by one Newton step.
const NEARLY_UNIT: f64 = 1e-6;

/// Where a ray first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// From the ray's origin, in world units. It is 0 from inside a solid.
    pub distance: f32,
    /// The point that was hit.
    pub point: Vector,
    /// The unit normal: outward, or toward the origin on a two-sided surface or from inside.
    pub normal: Vector,
    /// The triangle, segment, tile or part; 0 for a convex shape.
    pub piece: u32,
}

/// A ray of unit direction in the axes of a shape.
struct LocalRay {
    origin: DVector,
    direction: DVector,
    shear: Shear,
}

/// The first hit within `limit`.
#[inline]
pub(crate) fn cast_ray(shape: &Shape, frame: &Frame, ray: Ray, limit: f64) -> Option<RayHit> {
    let heading = unit(ray.direction);
    let local = [frame.local_point(widen(ray.origin)), frame.local_vector(heading)];
    let (distance, normal, piece) = first_hit(shape, local, limit)?;
    Some(RayHit::new(ray.origin, heading, distance, frame.vector(normal), piece))
}

/// [`cast_ray`] at a pose. A level is seldom turned, and then its search can start at once.
#[inline(always)]
pub(crate) fn cast_ray_at(shape: &Shape, pose: Pose, ray: Ray, limit: f64) -> Option<RayHit> {
    if pose.rotation != Rotation::IDENTITY {
        return cast_ray(shape, &pose.into(), ray, limit);
    }
    let heading = unit(ray.direction);
    let local = [widen(ray.origin) - widen(pose.position), heading];
    let (distance, normal, piece) = first_hit(shape, local, limit)?;
    Some(RayHit::new(ray.origin, heading, distance, normal, piece))
}

impl RayHit {
    #[inline(always)]
    fn new(origin: Vector, heading: DVector, distance: f64, normal: DVector, piece: u32) -> Self {
        let (point, length) = (widen(origin) + heading * distance, normal.length());
        let normal = if length > 0.0 { normal / length } else { -heading };
        Self { distance: distance as f32, point: narrow(point), normal: narrow(normal), piece }
    }
}

#[inline(always)]
fn unit(direction: Vector) -> DVector {
    // Most directions are unit already, and one Newton step is much quicker than a root.
    match widen(direction).length_squared() {
        squared if (squared - 1.0).abs() < NEARLY_UNIT => widen(direction) * (1.5 - 0.5 * squared),
        squared => widen(direction) / squared.sqrt(),
    }
}

/// For a ray in the axes of `shape`: the distance to the first hit, its normal and its part.
#[inline(always)]
fn first_hit(
    shape: &Shape,
    [origin, direction]: [DVector; 2],
    limit: f64,
) -> Option<(f64, DVector, u32)> {
    let center = narrow(origin);
    let half_extents = Vector::splat(ROUNDING * center.abs().max_element());
    let cast = BoxCast { center, half_extents, velocity: narrow(direction) };
    let (shear, mut facet, mut nearest) = (Shear::new(origin, direction), NONE, limit);
    let is_sharp = shape.visit_facets(
        cast,
        reach(limit),
        #[inline(always)]
        |index, corners| {
            if let Some(distance) = shear.distance(&corners).filter(|&found| found <= nearest) {
                (facet, nearest) = (index, distance);
            }
            reach(nearest)
        },
    );
    match is_sharp {
        true if facet == NONE => None,
        true => Some((nearest, shear.normal(&shape.facet_corners(facet)?), facet)),
        false => LocalRay::new(origin, direction).first_piece(shape, cast, limit),
    }
}

/// A distance as the limit of a search in `f32`.
#[inline(always)]
fn reach(distance: f64) -> f32 {
    distance as f32 * (1.0 + ROUNDING)
}

impl LocalRay {
    fn new(origin: DVector, direction: DVector) -> Self {
        Self { origin, direction, shear: Shear::new(origin, direction) }
    }

    /// The distance to the first piece within `limit`, the normal there, and its part.
    #[inline(never)]
    fn first_piece(
        &self,
        shape: &Shape,
        cast: BoxCast,
        mut limit: f64,
    ) -> Option<(f64, DVector, u32)> {
        let mut best = None;
        shape.visit_cast(cast, reach(limit), |index| {
            let hit = self.hit(&shape.piece(index), limit);
            if let Some((distance, normal)) = hit.filter(|&(distance, _)| distance <= limit) {
                (best, limit) = (Some((distance, normal, index)), distance);
            }
            reach(limit)
        });
        best.map(|(distance, normal, index)| (distance, normal, shape.part_of(index)))
    }

    fn facet(&self, corners: &[Vector]) -> Option<(f64, DVector)> {
        self.shear.distance(corners).map(|distance| (distance, self.shear.normal(corners)))
    }

    /// The distance to `piece` and the normal there, of any length. It may be beyond `limit`.
    #[inline]
    fn hit(&self, piece: &Convex, limit: f64) -> Option<(f64, DVector)> {
        let sharp = piece.radius == 0.0;
        match &piece.core {
            Core::Triangle(corners) if sharp && DIM == 3 => self.facet(corners),
            Core::Segment(ends) if sharp && DIM == 2 => self.facet(ends),
            Core::Point(center) => self.ball(widen(*center), piece.radius.into()),
            Core::Cuboid { center, half_extents } if sharp => {
                self.cuboid(widen(*center), widen(*half_extents))
            }
            Core::HalfSpace { point, normal } => {
                let normal = widen(*normal);
                self.half_space(widen(*point) + normal * f64::from(piece.radius), normal)
            }
            _ => self.any_convex(piece, limit),
        }
    }

    fn inside(&self) -> Option<(f64, DVector)> {
        Some((0.0, -self.direction))
    }

    fn any_convex(&self, piece: &Convex, limit: f64) -> Option<(f64, DVector)> {
        let dot = Convex { core: Core::Point(Vector::ZERO), radius: 0.0 };
        let frame = Frame::IDENTITY.shifted(self.origin);
        let touch = Difference { a: piece, b: &dot, frame: &frame }.cast(self.direction, limit)?;
        if touch.time == 0.0 { self.inside() } else { Some((touch.time, touch.normal)) }
    }

    fn ball(&self, center: DVector, radius: f64) -> Option<(f64, DVector)> {
        let from_center = self.origin - center;
        if from_center.length_squared() <= radius * radius {
            return self.inside();
        }
        // Measuring from the closest approach does not cancel when the ball is far and small.
        let ahead = -from_center.dot(self.direction);
        let room = radius * radius - (from_center + self.direction * ahead).length_squared();
        (ahead > 0.0 && room >= 0.0).then(|| {
            let distance = ahead - room.sqrt();
            (distance, from_center + self.direction * distance)
        })
    }

    fn cuboid(&self, center: DVector, half_extents: DVector) -> Option<(f64, DVector)> {
        let origin = self.origin - center;
        let (mut enter, mut leave, mut normal) = (0.0, f64::INFINITY, -self.direction);
        for axis in 0..DIM {
            let (rate, half) = (self.direction[axis], half_extents[axis]);
            if rate == 0.0 {
                if origin[axis].abs() > half {
                    return None;
                }
                continue;
            }
            let [near, far] =
                [-half, half].map(|face| (face * rate.signum() - origin[axis]) / rate);
            if near > enter {
                (enter, normal) = (near, DVector::AXES[axis] * -rate.signum());
            }
            leave = leave.min(far);
        }
        (enter <= leave).then_some((enter, normal))
    }

    fn half_space(&self, point: DVector, normal: DVector) -> Option<(f64, DVector)> {
        let (height, closing) = ((self.origin - point).dot(normal), -self.direction.dot(normal));
        if height <= 0.0 {
            self.inside()
        } else {
            (closing > 0.0).then(|| (height / closing, normal))
        }
    }
}
