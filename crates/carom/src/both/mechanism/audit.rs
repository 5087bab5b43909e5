//! Keeping a passive mechanism on fixed ground from gaining energy.
//!
//! Contacts know nothing of a link's added inertia, nor follow its turn, so under a heavy load they can
//! feed a zigzag. With no drive and nothing else to push it, all that it gains is such an error.

use super::body::{Bodies, BodyState};
use super::dim::{Rotation, Spin, Vector, narrow, spin_dot};
use super::parts::{Mechanism, Touched};
use crate::base::tuning::{LEAST_KEPT, UNNOTICED_GAIN};

impl Mechanism {
    pub(crate) fn note_touch(&mut self, touched: Touched) {
        self.touched = self.touched.max(touched);
    }

    fn is_passive(&self, bodies: &Bodies) -> bool {
        let is_plain = |own: &BodyState| {
            own.history.immersion == 0.0 && own.character.is_none() && own.is_awake()
        };
        !self.may_be_towed
            && self.openings[0] < 1.0
            && self.drives.iter().all(|own| own.given.motor.is_none() && own.given.spring.is_none())
            && self.bodies().all(|body| is_plain(&bodies.states[body]))
    }

    /// Slows its bodies, once they have moved, by what they have beyond the work of their forces. One
    /// share for all keeps the joints, and a loose mechanism keeps its momentum.
    pub(super) fn audit(&self, bodies: &mut Bodies) {
        if self.touched != Touched::Ground || !self.is_passive(bodies) {
            return;
        }
        let (mut most, mut found, mut momentum, mut mass) = (0.0, 0.0, Vector::ZERO, 0.0);
        for member in &self.members[self.pushed()] {
            let (own, path) = (&bodies.states[member.body], bodies.path(member.body));
            let shift = narrow(path.center - own.previous.position);
            most += energy(own, own.history.velocity, own.history.spin, own.previous.rotation)
                + member.acceleration.dot(shift) / member.inverse_mass
                + spin_dot(member.torque, member.turn);
            found += energy(own, own.velocity, own.spin, path.rotation);
            (momentum, mass) =
                (momentum + own.velocity / own.inverse_mass, mass + own.inverse_mass.recip());
        }
        let drift = if self.is_anchored { Vector::ZERO } else { momentum / mass };
        let (gain, inner) =
            (found * (1.0 - UNNOTICED_GAIN) - most, found - 0.5 * momentum.dot(drift));
        if gain > 0.0 && inner > 0.0 {
            let share = (1.0 - gain / inner).max(LEAST_KEPT).sqrt();
            for body in self.bodies() {
                let own = &mut bodies.states[body];
                (own.velocity, own.spin) = (drift.lerp(own.velocity, share), own.spin * share);
            }
        }
    }
}

fn energy(own: &BodyState, velocity: Vector, spin: Spin, rotation: Rotation) -> f32 {
    0.5 * velocity.length_squared() / own.inverse_mass + own.spin_energy(spin, rotation)
}
