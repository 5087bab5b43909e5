//! Where a body is, and where it goes in the rest of a step.

use super::ColliderState;
use super::dim::{
    DVector, NO_SPIN, Rotation, Spin, Vector, dmatrix, dturn, integrate_rotation, narrow, rotate,
    spin_cross, spin_length, widen, widen_spin,
};
use super::math::{Aabb, Pose};
use super::math::{Frame, Motion};
use crate::base::id::NONE;

/// Straight motion with constant spin, from the time `start` to the end of the step. Between
/// steps it stands still, and is the body's pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    /// The absolute position of the centre of mass at `start`.
    pub(crate) center: DVector,
    pub(crate) rotation: Rotation,
    pub(crate) velocity: Vector,
    pub(crate) spin: Spin,
    /// From the pivot, which moves straight, to the centre. It is zero unless the body rides on
    /// another that turns.
    pub(crate) arm: Vector,
    pub(crate) start: f32,
    /// No point of the surface gets further than this from where it began the step.
    pub(crate) travel: f32,
    /// The path that this one replaced, among the step's earlier legs. It tells a body's paths
    /// apart.
    pub(crate) earlier: u32,
}

/// A centre, its velocity at first, and the most that it accelerates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovingBall {
    pub(crate) center: DVector,
    pub(crate) velocity: Vector,
    pub(crate) bend: f32,
}

impl Path {
    #[inline(always)]
    pub(crate) fn at_rest(center: DVector, rotation: Rotation) -> Self {
        let (velocity, spin) = (Vector::ZERO, NO_SPIN);
        Self {
            center,
            rotation,
            velocity,
            spin,
            arm: Vector::ZERO,
            start: 0.0,
            travel: 0.0,
            earlier: NONE,
        }
    }

    #[inline(always)]
    pub(crate) fn moves(&self) -> bool {
        self.velocity != Vector::ZERO || self.spin != NO_SPIN
    }

    /// The most that a point within `radius` of the centre moves in a second.
    #[inline(always)]
    pub(crate) fn speed(&self, radius: f32) -> f32 {
        self.velocity.length() + spin_length(self.spin) * (radius + self.arm.abs().element_sum())
    }

    #[inline(always)]
    pub(crate) fn center_at(&self, time: f32) -> DVector {
        let center = self.center + widen(self.velocity * (time - self.start));
        if self.rides() { center + self.arm_turned(time) } else { center }
    }

    #[inline(always)]
    pub(crate) fn rides(&self) -> bool {
        self.arm != Vector::ZERO
    }

    #[cold]
    fn arm_turned(&self, time: f32) -> DVector {
        let turn = dturn(widen_spin(self.spin * (time - self.start)));
        turn * widen(self.arm) - widen(self.arm)
    }

    /// The velocity of the material that is at `point` at `time`.
    #[inline(always)]
    pub(crate) fn velocity_at(&self, point: DVector, time: f32) -> Vector {
        self.velocity + spin_cross(self.spin, narrow(point - self.pivot_at(time)))
    }

    #[inline(always)]
    pub(crate) fn pivot_at(&self, time: f32) -> DVector {
        self.center + widen(self.velocity * (time - self.start) - self.arm)
    }

    #[inline(always)]
    pub(crate) fn rotation_at(&self, time: f32) -> Rotation {
        integrate_rotation(self.rotation, self.spin * (time - self.start))
    }

    /// How the ball that holds a collider moves from `time` on.
    #[inline(always)]
    pub(crate) fn ball_of(&self, collider: &ColliderState, time: f32) -> MovingBall {
        let center = self.center_at(time);
        if collider.ball_center == Vector::ZERO && !self.rides() {
            return MovingBall { center, velocity: self.velocity, bend: 0.0 };
        }
        let center = center + widen(rotate(self.rotation_at(time), collider.ball_center));
        let velocity = self.velocity_at(center, time);
        MovingBall {
            center,
            velocity,
            bend: spin_length(self.spin) * velocity.distance(self.velocity),
        }
    }

    /// The pose of a collider's shape at `start`, counted from the centre of mass.
    #[inline(always)]
    pub(crate) fn offset_of(&self, collider: &ColliderState) -> Pose {
        let own = Pose { position: Vector::ZERO, rotation: self.rotation };
        if collider.pose == Pose::IDENTITY { own } else { own * collider.pose }
    }

    /// The absolute frame of a collider's shape at `start`.
    #[inline(always)]
    pub(crate) fn frame_of(&self, collider: &ColliderState) -> Frame {
        let own = Frame { matrix: dmatrix(self.rotation), offset: self.center };
        if collider.pose == Pose::IDENTITY {
            return own;
        }
        let local = Frame::from(collider.pose);
        Frame { matrix: own.matrix * local.matrix, offset: own.point(local.offset) }
    }

    /// How a collider's shape moves, with `time` as its time zero.
    #[inline]
    pub(crate) fn motion_of(&self, collider: &ColliderState, time: f32) -> Motion {
        let is_unchanged =
            collider.is_round && collider.pose.position == Vector::ZERO && !self.rides();
        let spin = widen_spin(if is_unchanged { NO_SPIN } else { self.spin });
        let (pivot, velocity) = (self.center - widen(self.arm), widen(self.velocity));
        let motion = Motion { frame: self.frame_of(collider), pivot, velocity, spin };
        if time == self.start {
            return motion;
        }
        let elapsed = f64::from(time) - f64::from(self.start);
        Motion { frame: motion.frame_at(elapsed), pivot: motion.pivot_at(elapsed), ..motion }
    }

    /// A box that holds a collider from `start` until `end`, counted from the centre of mass.
    #[inline]
    pub(crate) fn bounds_of(&self, collider: &ColliderState, end: f32) -> Aabb {
        let (span, ball) = (end - self.start, self.ball_of(collider, self.start));
        let mut bounds =
            Aabb::around(narrow(ball.center - self.center), Vector::splat(collider.ball_radius));
        if !collider.is_round {
            let swing = spin_length(self.spin) * span * collider.ball_radius;
            let tight = collider.shape.bounds(self.offset_of(collider)).grown(swing);
            bounds = Aabb { min: bounds.min.max(tight.min), max: bounds.max.min(tight.max) };
        }
        let swept = |bounds: Aabb, shift: Vector| Aabb {
            min: bounds.min + shift.min(Vector::ZERO),
            max: bounds.max + shift.max(Vector::ZERO),
        };
        if ball.bend == 0.0 {
            return swept(bounds, ball.velocity * span);
        }
        // However far it turns, it stays in a ball about the pivot.
        let whole =
            Aabb::around(-self.arm, Vector::splat(collider.outer_radius + self.arm.length()));
        let (own, whole) = (
            swept(bounds, ball.velocity * span).grown(0.5 * ball.bend * span * span),
            swept(whole, self.velocity * span),
        );
        Aabb { min: own.min.max(whole.min), max: own.max.min(whole.max) }
    }
}
