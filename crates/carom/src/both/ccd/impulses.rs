//! Rigid impulses among a few bodies, by projected Gauss-Seidel.

use super::dim::{Inertia, NO_SPIN, Spin, Vector, moment, spin_dot, swing, tangents};

/// Sweeps times rows for one solve. A few rows get many sweeps, which unequal masses need.
const WORK: usize = 2048;
const FEWEST_SWEEPS: usize = 12;

/// A body's velocity, and what changes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub(super) velocity: Vector,
    pub(super) spin: Spin,
    pub(super) inverse_mass: f32,
    pub(super) inverse_inertia: Inertia,
}

impl Mover {
    #[inline(always)]
    fn push(&mut self, arm: Vector, impulse: Vector) {
        self.velocity += impulse * self.inverse_mass;
        self.spin += self.inverse_inertia * moment(arm, impulse);
    }

    /// The speed that a unit impulse along `direction` gives the point at `arm`.
    #[inline(always)]
    fn give(&self, arm: Vector, direction: Vector) -> f32 {
        let torque = moment(arm, direction);
        if torque == NO_SPIN {
            self.inverse_mass
        } else {
            self.inverse_mass + spin_dot(torque, self.inverse_inertia * torque)
        }
    }
}

/// One point of contact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) movers: [usize; 2],
    pub(super) arms: [Vector; 2],
    pub(super) normal: Vector,
    pub(super) friction: f32,
    /// Zero if the point closes too slowly to bounce.
    pub(super) restitution: f32,
    /// The speed at which the point must part.
    pub(super) parting_speed: f32,
    impulse: f32,
    /// What `impulse` may not be taken back below.
    least_impulse: f32,
    friction_impulse: Vector,
    give: f32,
    sliding_give: f32,
}

impl Row {
    pub(super) fn new(
        movers: [usize; 2],
        arms: [Vector; 2],
        normal: Vector,
        friction: f32,
    ) -> Self {
        Self {
            movers,
            arms,
            normal,
            friction,
            restitution: 0.0,
            parting_speed: 0.0,
            impulse: 0.0,
            least_impulse: 0.0,
            friction_impulse: Vector::ZERO,
            give: 0.0,
            sliding_give: 0.0,
        }
    }

    /// Makes it a frictionless row with no impulse yet, which must part at `parting_speed`.
    pub(super) fn restart(&mut self, parting_speed: f32) {
        (self.friction, self.impulse, self.least_impulse) = (0.0, 0.0, 0.0);
        self.parting_speed = parting_speed;
    }

    /// Works out how the movers answer an impulse here.
    pub(super) fn weigh(&mut self, movers: &[Mover]) {
        self.give = self.give_along(movers, self.normal);
        if self.friction > 0.0 {
            // One mass for every tangent keeps friction opposite to the slip.
            let gives = tangents(self.normal).map(|tangent| self.give_along(movers, tangent));
            self.sliding_give = gives.into_iter().fold(0.0, f32::max);
        }
    }

    #[inline(always)]
    fn give_along(&self, movers: &[Mover], direction: Vector) -> f32 {
        movers[self.movers[0]].give(self.arms[0], direction)
            + movers[self.movers[1]].give(self.arms[1], direction)
    }

    /// The velocity of the second mover against the first.
    #[inline(always)]
    pub(super) fn velocity(&self, movers: &[Mover]) -> Vector {
        let at = |side: usize| {
            let mover = &movers[self.movers[side]];
            mover.velocity + swing(mover.spin, self.arms[side])
        };
        at(1) - at(0)
    }

    #[inline(always)]
    fn push(&self, movers: &mut [Mover], impulse: Vector) {
        movers[self.movers[0]].push(self.arms[0], -impulse);
        movers[self.movers[1]].push(self.arms[1], impulse);
    }

    /// Gives back the restitution's share of the impulse that stopped the approach (Poisson's
    /// model), which cannot add energy the way that prescribing the parting speeds can.
    pub(super) fn rebound(&mut self, movers: &mut [Mover]) {
        let extra = self.restitution * self.impulse;
        self.push(movers, self.normal * extra);
        self.impulse += extra;
        self.least_impulse = self.impulse;
    }

    /// Meets this row's conditions. Returns the change of speed that it took.
    #[inline(always)]
    fn relax(&mut self, movers: &mut [Mover]) -> f32 {
        if self.give == 0.0 {
            return 0.0;
        }
        let shortfall = self.parting_speed - self.velocity(movers).dot(self.normal);
        let impulse = (self.impulse + shortfall / self.give).max(self.least_impulse);
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        self.push(movers, self.normal * change);
        if self.friction == 0.0 {
            return change.abs() * self.give;
        }
        let slip = self.velocity(movers).reject_from_normalized(self.normal);
        let wanted = self.friction_impulse - slip / self.sliding_give;
        // Speeds, unlike impulses, can be squared at any mass.
        let (size, limit) =
            ((wanted * self.sliding_give).length(), self.friction * impulse * self.sliding_give);
        let friction = if size > limit { wanted * (limit / size) } else { wanted };
        let drag = friction - std::mem::replace(&mut self.friction_impulse, friction);
        self.push(movers, drag);
        (change.abs() * self.give).max(drag.abs().max_element() * self.sliding_give)
    }
}

/// Sweeps the rows until no speed changes by more than `precision`, or the work is spent.
pub(super) fn solve(rows: &mut [Row], movers: &mut [Mover], precision: f32) {
    if let [row @ Row { friction: 0.0, .. }] = rows {
        row.relax(movers);
        return;
    }
    sweep(rows, movers, precision, FEWEST_SWEEPS.max(WORK / rows.len().max(1)));
}

/// Sweeps the rows at most `times`. Returns whether that reached `precision`.
pub(super) fn sweep(rows: &mut [Row], movers: &mut [Mover], precision: f32, times: usize) -> bool {
    (0..times).any(|_| {
        rows.iter_mut().fold(0.0_f32, |most, row| most.max(row.relax(movers))) <= precision
    })
}
