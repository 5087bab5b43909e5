//! Rays against shapes.

use glam::Vec4;

use super::Difference;
use super::dim::{DIM, DVector, Rotation, Vector, narrow, widen};
use super::index::{pack, unpack};
use super::kernels::Shear;
use super::math::Frame;
use super::math::{BoxCast, Pose, Ray};
use super::shape::column::Column;
use super::shape::{Convex, Core, Shape, Surface};
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::lanes::{Simd, with_simd};

/// The hierarchy is searched in `f32`, so the ray is thickened by this share of its coordinates.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// A squared length this near to 1 is made unit to 1e-12 by one Newton step.
const NEARLY_UNIT: f64 = 1e-6;

/// A ray that is this near to the edge of a column's top, as a share of its coordinates, is on it.
const SEAM: f64 = 1e-14;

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
pub(crate) fn cast_ray(shape: &Shape, frame: &Frame, ray: Ray, limit: f64) -> Option<RayHit> {
    first_hit(shape, frame, [pack(ray.origin), pack(ray.direction)], limit)
}

/// Visits the shares of a `way` from `start` at which it enters and leaves each piece, in the axes of
/// the shape and in no order.
pub(crate) fn visit_crossings(
    shape: &Shape,
    start: DVector,
    way: DVector,
    visit: &mut dyn FnMut(f64),
) {
    let ((direction, length), center) = (way.normalize_and_length(), narrow(start));
    let [forth, back] = [LocalRay::new(start, direction), LocalRay::new(start + way, -direction)];
    let half_extents = Vector::splat(ROUNDING * center.abs().max_element());
    shape.visit_cast(BoxCast { center, half_extents, velocity: narrow(way) }, 1.0, |index| {
        let piece = shape.piece(index);
        for (ray, end) in [(&forth, 0.0), (&back, 1.0)] {
            let Some(hit) = ray.hit(&piece, length).filter(|hit| hit.0 <= length) else { break };
            visit((end - hit.0 / length).abs());
        }
        1.0
    });
}

/// [`cast_ray`] at a pose. A level is seldom turned, and then its search can start at once.
#[inline(always)]
pub(crate) fn cast_ray_at(shape: &Shape, pose: Pose, ray: Ray, limit: f64) -> Option<RayHit> {
    if pose.rotation != Rotation::IDENTITY {
        return cast_ray(shape, &pose.into(), ray, limit);
    }
    cast_unturned(shape, pack(pose.position), [pack(ray.origin), pack(ray.direction)], limit)
}

#[inline(never)]
fn cast_unturned(shape: &Shape, position: Vec4, ray: PackedRay, limit: f64) -> Option<RayHit> {
    first_hit(shape, &position, ray, limit)
}

/// An origin and a direction, each in a register. The direction of a copied [`Ray`] straddles two
/// stores, and reading it waits for all earlier work to finish.
type PackedRay = [Vec4; 2];

/// Where a shape is: in a frame, or at a position with no turn.
trait Place {
    /// The ray in the axes of the shape, and the same in `f32` for the hierarchy.
    fn local(&self, ray: PackedRay, heading: DVector) -> (LocalRay, PackedRay);
    fn world_vector(&self, local: DVector) -> DVector;
}

impl Place for Frame {
    #[inline(always)]
    fn local(&self, [origin, _]: PackedRay, heading: DVector) -> (LocalRay, PackedRay) {
        let origin = self.local_point(widen(unpack(origin)));
        let direction = self.local_vector(heading);
        (LocalRay::new(origin, direction), [pack(narrow(origin)), pack(narrow(direction))])
    }

    #[inline(always)]
    fn world_vector(&self, local: DVector) -> DVector {
        self.vector(local)
    }
}

impl Place for Vec4 {
    #[inline(always)]
    fn local(&self, [origin, direction]: PackedRay, heading: DVector) -> (LocalRay, PackedRay) {
        let exact = LocalRay::new(widen(unpack(origin)) - widen(unpack(*self)), heading);
        (exact, [origin - *self, direction])
    }

    #[inline(always)]
    fn world_vector(&self, local: DVector) -> DVector {
        local
    }
}

#[inline(always)]
fn first_hit(shape: &Shape, place: &impl Place, ray: PackedRay, limit: f64) -> Option<RayHit> {
    let Some(surface) = shape.as_sharp_surface() else {
        return traced(place, ray, |exact, _| exact.first_piece(shape, limit));
    };
    // All the work is on one side of the dispatch, so that little has to pass through memory.
    with_simd!(simd => traced(
        place,
        ray,
        #[inline(always)]
        |exact, rough| exact.first_facet(simd, rough, surface, limit),
    ))
}

/// Takes a ray into the axes of a shape, and brings back the distance, normal and part of its hit.
#[inline(always)]
fn traced(
    place: &impl Place,
    [origin, mut direction]: PackedRay,
    search: impl FnOnce(LocalRay, PackedRay) -> Option<(f64, DVector, u32)>,
) -> Option<RayHit> {
    let mut heading = widen(unpack(direction));
    let squared = heading.length_squared();
    // Most directions are unit already, and then the search need not wait for a root.
    if (squared - 1.0).abs() < NEARLY_UNIT {
        heading *= 1.5 - 0.5 * squared;
    } else {
        heading /= squared.sqrt();
        direction = pack(narrow(heading));
    }
    let (exact, rough) = place.local([origin, direction], heading);
    let (distance, normal, piece) = search(exact, rough)?;
    let point = narrow(widen(unpack(origin)) + heading * distance);
    let normal = place.world_vector(normal);
    let length = normal.length();
    let normal = narrow(if length > 0.0 { normal / length } else { -heading });
    Some(RayHit { distance: distance as f32, point, normal, piece })
}

/// A distance as the limit of a search in `f32`, along a direction that is only nearly unit.
#[inline(always)]
fn reach(distance: f64) -> f32 {
    distance as f32 * (1.0 + NEARLY_UNIT as f32)
}

impl LocalRay {
    #[inline(always)]
    fn new(origin: DVector, direction: DVector) -> Self {
        Self { origin, direction, shear: Shear::new(origin, direction) }
    }

    /// The distance to the first facet within `limit`, the normal there, and its index.
    #[inline(always)]
    fn first_facet<S: Simd>(
        &self,
        simd: S,
        rough: PackedRay,
        surface: &Surface,
        limit: f64,
    ) -> Option<(f64, DVector, u32)> {
        let shear = self.shear.scaled(surface.scale);
        let (mut facet, mut nearest) = (NONE, limit);
        surface.visit_ray(
            simd,
            rough,
            reach(limit),
            #[inline(always)]
            |index| {
                let distance = shear.distance(surface.unscaled_corners(index));
                if let Some(distance) = distance.filter(|&distance| distance <= nearest) {
                    (facet, nearest) = (index, distance);
                }
                reach(nearest)
            },
        );
        if facet == NONE {
            return None;
        }
        Some((nearest, self.shear.normal(&surface.corners(facet)), facet))
    }

    /// The distance to the first piece within `limit`, the normal there, and its part.
    #[inline(never)]
    fn first_piece(&self, shape: &Shape, mut limit: f64) -> Option<(f64, DVector, u32)> {
        let center = narrow(self.origin);
        let half_extents = Vector::splat(ROUNDING * center.abs().max_element());
        let cast = BoxCast { center, half_extents, velocity: narrow(self.direction) };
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
            Core::Column(column) if sharp => self.column(column),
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
        let mut on_edge = false;
        for axis in 0..DIM {
            let (rate, half) = (self.direction[axis], half_extents[axis]);
            if rate == 0.0 {
                if origin[axis].abs() > half {
                    return None;
                }
                continue;
            }
            let [near, far] =
                [-half, half].each(|face| (face * rate.signum() - origin[axis]) / rate);
            if near > enter {
                (enter, normal, on_edge) = (near, DVector::AXES[axis] * -rate.signum(), false);
            } else {
                on_edge |= near == enter && near > 0.0;
            }
            leave = leave.min(far);
        }
        // At a seam, the box that is entered through an edge yields to the one that has a face there.
        (enter <= leave).then_some((if on_edge { enter.next_up() } else { enter }, normal))
    }

    /// Clips the ray by each plane. Neighbours agree exactly on when it crosses the wall between them.
    #[inline]
    fn column(&self, column: &Column) -> Option<(f64, DVector)> {
        let (corner, upward) = (widen(column.top[0]), column.top_normal());
        let floor = [DVector::Y * f64::from(column.floor), DVector::Y * -column.up()];
        let (mut enter, mut leave, mut normal) = (0.0, f64::INFINITY, -self.direction);
        for [point, outward] in (0..DIM).map(|wall| column.wall_plane(wall)).chain([floor]) {
            let (height, rate) = ((self.origin - point).dot(outward), self.direction.dot(outward));
            if rate > 0.0 {
                leave = leave.min(-height / rate);
            } else if rate == 0.0 && height > 0.0 {
                return None;
            } else if -height / rate > enter && rate < 0.0 {
                (enter, normal) = (-height / rate, outward);
            }
        }
        let (start, rate) = ((self.origin - corner).dot(upward), self.direction.dot(upward));
        let height = start + rate * enter;
        let rounding = SEAM * (self.origin.abs() + corner.abs() + enter).dot(upward.abs());
        if enter > leave {
            None
        } else if height <= rounding {
            // Through the upper edge of a wall, it has hit the surface.
            let is_on_top = enter > 0.0 && height >= -rounding && rate < 0.0;
            Some((enter, if is_on_top { upward } else { normal }))
        } else {
            let time = -start / rate;
            (rate < 0.0 && start + rate * leave <= rounding).then_some((time, upward))
        }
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
