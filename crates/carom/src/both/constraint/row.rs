//! A solver body, and one row of a constraint between two of them.

use super::dim::{Inertia, NO_INERTIA, NO_SPIN, Spin, Vector, cross, spin_cross, spin_dot};
use crate::base::each::Each;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SolverBody {
    pub(crate) velocity: Vector,
    pub(crate) spin: Spin,
    /// The two with no impulse from any row.
    pub(crate) free: (Vector, Spin),
    pub(crate) inverse_mass: f32,
    /// In world axes.
    pub(crate) inverse_inertia: Inertia,
}

impl SolverBody {
    #[inline(always)]
    pub(crate) fn new(free: (Vector, Spin), inverse_mass: f32, inverse_inertia: Inertia) -> Self {
        Self { velocity: free.0, spin: free.1, free, inverse_mass, inverse_inertia }
    }

    #[inline(always)]
    pub(crate) fn immovable(velocity: Vector, spin: Spin) -> Self {
        Self::new((velocity, spin), 0.0, NO_INERTIA)
    }
}

/// The least parting speed for a corner at `arm` that is `above` the lowest. A wheel's next corner
/// closes fast, but swings level as it comes down: at `v² = 2 a s` it gets no lower than the first.
#[inline]
pub(crate) fn levelling(spin: Spin, arm: Vector, up: Vector, above: f32) -> f32 {
    let square = 2.0 * spin_cross(spin, spin_cross(spin, arm)).dot(up) * above;
    if square > 0.0 { -square.sqrt() } else { 0.0 }
}

/// One row of the Jacobian: `speed = linear · (vb - va) + angular[1] · wb - angular[0] · wa`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub(super) linear: Vector,
    pub(super) angular: [Spin; 2],
    /// The spin that a unit impulse gives each body.
    responses: [Spin; 2],
    pub(super) inverse_effective_mass: f32,
    /// The speed that it aims for.
    pub(crate) target: f32,
    /// The accumulated impulse, and what a normal row may not take it back below.
    pub(crate) impulse: f32,
    pub(super) least: f32,
}

impl Row {
    /// A force along `direction`, at an arm from each body.
    #[inline(always)]
    pub(super) fn force(direction: Vector, arms: [Vector; 2]) -> Self {
        Self { linear: direction, ..Self::torques(arms.each(|arm| cross(arm, direction))) }
    }

    #[inline(always)]
    pub(super) fn torques(angular: [Spin; 2]) -> Self {
        Self {
            linear: Vector::ZERO,
            angular,
            responses: [NO_SPIN; 2],
            inverse_effective_mass: 0.0,
            target: 0.0,
            impulse: 0.0,
            least: 0.0,
        }
    }

    /// Works out how the bodies answer an impulse.
    #[inline(always)]
    pub(super) fn prepare(&mut self, [a, b]: [&SolverBody; 2]) {
        let [on_a, on_b] = self.angular;
        self.responses = [a.inverse_inertia * on_a, b.inverse_inertia * on_b];
        self.inverse_effective_mass = (a.inverse_mass + b.inverse_mass)
            * self.linear.length_squared()
            + (spin_dot(on_a, self.responses[0]) + spin_dot(on_b, self.responses[1]));
    }

    /// The speed that a unit impulse on a row at right angles to it gives this one.
    #[inline(always)]
    pub(super) fn coupling(&self, other: &Self) -> f32 {
        spin_dot(self.angular[0], other.responses[0])
            + spin_dot(self.angular[1], other.responses[1])
    }

    #[inline(always)]
    pub(super) fn speed(&self, [a, b]: [&SolverBody; 2]) -> f32 {
        self.linear.dot(b.velocity - a.velocity)
            + (spin_dot(self.angular[1], b.spin) - spin_dot(self.angular[0], a.spin))
    }

    /// Brings the accumulated impulse to `impulse`. Returns the change of speed that it took.
    #[inline(always)]
    pub(super) fn apply(&mut self, [a, b]: [&mut SolverBody; 2], impulse: f32) -> f32 {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        a.velocity -= self.linear * (change * a.inverse_mass);
        b.velocity += self.linear * (change * b.inverse_mass);
        a.spin -= self.responses[0] * change;
        b.spin += self.responses[1] * change;
        change.abs() * self.inverse_effective_mass
    }
}
