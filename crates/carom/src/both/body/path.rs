//! Where a body is, and where it goes in the rest of a step.

use super::ColliderState;
use super::dim::{NO_SPIN, Rotation, Spin, Vector, spin_length, turned, widen, widen_spin};
use super::index::{Aabb, Pose};
use super::query::{Frame, Motion};
use crate::base::id::NONE;

/// Straight motion with constant spin, from the time `start` to the end of the step. Between
/// steps it stands still, and is the body's pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    /// The centre of mass at `start`.
    pub(crate) center: Vector,
    pub(crate) rotation: Rotation,
    pub(crate) velocity: Vector,
    pub(crate) spin: Spin,
    pub(crate) start: f32,
    /// No point of the surface gets further than this from where it began the step.
    pub(crate) travel: f32,
    /// The path that this one replaced, among the step's earlier legs. It tells a body's paths apart.
    pub(crate) earlier: u32,
}

impl Path {
    #[inline(always)]
    pub(crate) fn at_rest(center: Vector, rotation: Rotation) -> Self {
        let (velocity, spin) = (Vector::ZERO, NO_SPIN);
        Self { center, rotation, velocity, spin, start: 0.0, travel: 0.0, earlier: NONE }
    }

    #[inline(always)]
    pub(crate) fn moves(&self) -> bool {
        self.velocity != Vector::ZERO || self.spin != NO_SPIN
    }

    /// The most that a point within `radius` of the centre moves in a second.
    #[inline(always)]
    pub(crate) fn speed(&self, radius: f32) -> f32 {
        self.velocity.length() + spin_length(self.spin) * radius
    }

    #[inline(always)]
    pub(crate) fn center_at(&self, time: f32) -> Vector {
        self.center + self.velocity * (time - self.start)
    }

    #[inline(always)]
    pub(crate) fn rotation_at(&self, time: f32) -> Rotation {
        turned(self.rotation, self.spin * (time - self.start))
    }

    /// The pose of a collider's shape at `start`.
    #[inline(always)]
    pub(crate) fn pose_of(&self, collider: &ColliderState) -> Pose {
        let own = Pose { position: self.center, rotation: self.rotation };
        if collider.pose == Pose::IDENTITY { own } else { own * collider.pose }
    }

    /// The frame of a collider's shape at `start`.
    #[inline(always)]
    pub(crate) fn frame_of(&self, collider: &ColliderState) -> Frame {
        let own = Frame::from(Pose { position: self.center, rotation: self.rotation });
        if collider.pose == Pose::IDENTITY {
            return own;
        }
        let local = Frame::from(collider.pose);
        Frame { matrix: own.matrix * local.matrix, offset: own.point(local.offset) }
    }

    /// How a collider's shape moves, with `time` as its time zero.
    #[inline]
    pub(crate) fn motion_of(&self, collider: &ColliderState, time: f32) -> Motion {
        let is_unchanged = collider.is_round && collider.pose.position == Vector::ZERO;
        let spin = widen_spin(if is_unchanged { NO_SPIN } else { self.spin });
        let (pivot, velocity) = (widen(self.center), widen(self.velocity));
        let motion = Motion { frame: self.frame_of(collider), pivot, velocity, spin };
        if time == self.start {
            return motion;
        }
        let elapsed = f64::from(time) - f64::from(self.start);
        Motion { frame: motion.frame_at(elapsed), pivot: motion.pivot_at(elapsed), ..motion }
    }

    /// A box that holds a collider from `start` until `end`.
    #[inline]
    pub(crate) fn bounds_of(&self, collider: &ColliderState, end: f32) -> Aabb {
        let span = end - self.start;
        let mut bounds = Aabb::around(self.center, Vector::splat(collider.outer_radius));
        if !collider.is_round {
            let swing = spin_length(self.spin) * span * collider.outer_radius;
            let tight = collider.shape.bounds(self.pose_of(collider)).grown(swing);
            bounds = Aabb { min: bounds.min.max(tight.min), max: bounds.max.min(tight.max) };
        }
        let shift = self.velocity * span;
        Aabb {
            min: bounds.min + shift.min(Vector::ZERO),
            max: bounds.max + shift.max(Vector::ZERO),
        }
    }
}
