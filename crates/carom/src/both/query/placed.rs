//! A shape at a pose: the front door of the pair queries.

use super::dim::{DIM, IntoSpin, NO_SPIN, Spin, Vector, narrow, spin_to_array, widen, widen_spin};
use super::math::{Aabb, Pose, Ray};
use super::math::{Frame, Motion};
use super::shape::Shape;
use super::{Limits, Manifold, PointHit, RayHit, Separation, SweepHit};
use super::{gap, manifold, ray, sweep};
use crate::base::each::Each;
use crate::base::error::{Result, finite};

/// A shape at a pose, perhaps moving. [`Shape::at`] makes one.
///
/// Every query works between any two shapes, answers in world space, and fails only on a number
/// that is not finite or out of range.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) pose: Pose,
    pub(crate) velocity: Vector,
    pub(crate) spin: Spin,
    /// How deep it may lie in what it rests on, if it is a collider of a world.
    pub(crate) rest_limit: f32,
}

impl Shape {
    /// This shape at a pose or a position, ready for queries.
    #[inline]
    pub fn at(&self, pose: impl Into<Pose>) -> Placed<'_> {
        Placed {
            shape: self,
            pose: pose.into(),
            velocity: Vector::ZERO,
            spin: NO_SPIN,
            rest_limit: 0.0,
        }
    }
}

impl<'a> Placed<'a> {
    /// Moves it during a sweep, in units a second.
    #[inline]
    #[must_use]
    pub fn velocity(self, velocity: impl Into<[f32; DIM]>) -> Self {
        Self { velocity: Vector::from_array(velocity.into()), ..self }
    }

    /// Turns it about its position during a sweep, in radians a second.
    #[inline]
    #[must_use]
    pub fn angular_velocity(self, angular_velocity: impl IntoSpin) -> Self {
        Self { spin: angular_velocity.into_spin(), ..self }
    }

    /// The shape.
    pub fn shape(&self) -> &'a Shape {
        self.shape
    }

    /// Where it is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// A box that holds it while it moves and turns, within the limits. That is the box for a
    /// broad phase, so that no fast pair is missed.
    pub fn swept_bounds(&self, limits: Limits) -> Result<Aabb> {
        let motion = self.motion()?;
        let end = limits.end(motion.velocity.length())?;
        let (start, shift) = (motion.turning_bounds(self.shape), narrow(motion.velocity * end));
        Ok(start.union(Aabb { min: start.min + shift, max: start.max + shift }))
    }

    /// The signed distance to `other`, with its normal and witness points.
    ///
    /// It is `None` beyond the limit on distance, and between two half-spaces.
    pub fn distance(&self, other: Placed<'_>, limits: Limits) -> Result<Option<Separation>> {
        let frames = [&self.frame()?, &other.frame()?];
        Ok(gap::separation([self.shape, other.shape], frames, limits.reach()?))
    }

    /// Whether the two touch or overlap, or are within the limit on distance.
    pub fn overlaps(&self, other: Placed<'_>, limits: Limits) -> Result<bool> {
        let frames = [&self.frame()?, &other.frame()?];
        Ok(gap::overlaps([self.shape, other.shape], frames, limits.margin()?))
    }

    /// Fills `found` with the pieces of this shape and of `other` that touch or cross, or that are
    /// within the limit on distance, in order. For two meshes they are pairs of triangles.
    pub fn touching_pieces(
        &self,
        other: Placed<'_>,
        limits: Limits,
        found: &mut Vec<[u32; 2]>,
    ) -> Result<()> {
        let (frames, margin) = ([&self.frame()?, &other.frame()?], limits.margin()?);
        found.clear();
        gap::touching_pieces([self.shape, other.shape], frames, margin, found);
        Ok(())
    }

    /// Fills `found` with a manifold for each pair of pieces that touch, or that are within the
    /// limit on distance. Two convex shapes have at most one.
    pub fn manifolds(
        &self,
        other: Placed<'_>,
        limits: Limits,
        found: &mut Vec<Manifold>,
    ) -> Result<()> {
        let (frames, margin) = ([&self.frame()?, &other.frame()?], limits.margin()?);
        found.clear();
        manifold::manifolds([self.shape, other.shape], frames, margin, found);
        Ok(())
    }

    /// The first contact as both move and turn, within the limits on time and on the distance that
    /// one moves against the other.
    ///
    /// A touch that never gets deeper than about 1e-4 of the smaller shape is a graze and no hit:
    /// leaving a surface, sliding along it, or sliding over a flush join. Crossing a surface of no
    /// thickness is a hit, and so is overlap at the start.
    pub fn sweep(&self, other: Placed<'_>, limits: Limits) -> Result<Option<SweepHit>> {
        let motions = [&self.motion()?, &other.motion()?];
        let end = limits.end(motions[0].velocity.distance(motions[1].velocity))?;
        let hit = sweep::sweep([self.shape, other.shape], motions, end);
        if hit.is_some_and(|hit| hit.started_overlapping)
            && let Some(sunk) = self.resting_depth(&other).or_else(|| other.resting_depth(self))
        {
            return Ok(sweep::sweep_sunk([self.shape, other.shape], motions, end, sunk));
        }
        Ok(hit)
    }

    /// Where `ray` first meets the shape, within the limit on distance. No ray slips between
    /// triangles or segments that share their corners.
    #[inline(always)]
    pub fn cast_ray(&self, ray: Ray, limits: Limits) -> Result<Option<RayHit>> {
        Ok(ray::cast_ray_at(self.shape, self.pose.checked()?, ray.checked()?, limits.reach()?))
    }

    /// The point of the surface that is nearest to `point`, within the limit on distance. With a
    /// limit of zero, it tells whether the shape holds the point.
    pub fn project_point(
        &self,
        point: impl Into<[f32; DIM]>,
        limits: Limits,
    ) -> Result<Option<PointHit>> {
        let point = Vector::from_array(finite("point", point.into())?);
        Ok(gap::project(self.shape, &self.frame()?, point, limits.reach()?))
    }

    /// How deep it lies in `ground`, if it is a world's collider that sets off from rest on that.
    fn resting_depth(&self, ground: &Placed<'_>) -> Option<f64> {
        let frames = [self.pose, ground.pose].each(Frame::from);
        (self.rest_limit > 0.0 && (self.velocity != Vector::ZERO || self.spin != NO_SPIN)).then(
            || sweep::resting_depth([self.shape, ground.shape], frames.each_ref(), self.rest_limit),
        )?
    }

    #[inline(always)]
    pub(crate) fn frame(&self) -> Result<Frame> {
        self.pose.checked().map(Frame::from)
    }

    #[inline(always)]
    pub(crate) fn motion(&self) -> Result<Motion> {
        finite("velocity", self.velocity.to_array())?;
        finite("angular_velocity", spin_to_array(self.spin))?;
        let (frame, velocity) = (self.frame()?, widen(self.velocity));
        Ok(Motion { frame, pivot: frame.offset, velocity, spin: widen_spin(self.spin) })
    }
}
