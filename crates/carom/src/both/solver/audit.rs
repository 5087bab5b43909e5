//! Keeping a tumbling body from gaining energy.
//!
//! Its contacts are straight lines in the step, so it sinks as it turns, and is lifted out for free.
//! A spun egg would feed on that. But a contact can give it no more than the impulse times the speed of
//! the other side, so what it has beyond that and the work of its forces is taken from its spin.

use super::Problem;
use super::body::{BodyState, Path};
use super::dim::{Spin, Vector, spin_dot, spin_length};
use super::effort::Island;
use super::entry::Entry;
use crate::base::real::Real;
use crate::base::tuning::{
    AUDITED_TURN, CALM_SAG, CARRIED_CHANGE, LEAST_KEPT, WHIRLING_DEPTH, WHIRLING_TURN,
};

/// For each manifold of a tumbling body: that body, over the bits of the most work done on it.
#[derive(Clone, Debug, Default)]
pub(super) struct Audit(Vec<u64>);

impl Audit {
    pub(super) fn check(
        &mut self,
        problem: &mut Problem<'_>,
        entries: &[Entry],
        islands: &[Island],
    ) {
        let Problem { bodies, contacts, supports, gravity, tuning, .. } = problem;
        self.0.clear();
        if !islands.iter().any(Island::may_be_audited) {
            return;
        }
        for entry in entries.iter().filter(|own| islands[own.island as usize].may_be_audited()) {
            let contact = &contacts[entry.contact as usize];
            for side in (0..2).filter(|&side| entry.pushed[side]) {
                let (body, other) =
                    (contact.bodies[side], &bodies.states[contact.bodies[1 - side]]);
                let (own, support) = (&bodies.states[body], &supports[entry.slots[side] as usize]);
                let turn = spin_length(bodies.path(body).spin) * tuning.timestep;
                let is_top = turn > WHIRLING_TURN
                    && !support.is_whirled
                    && support.depth < WHIRLING_DEPTH * own.inner_radius;
                if turn < AUDITED_TURN || is_top || own.swing_radius == 0.0 || support.is_jointed {
                    continue;
                }
                let manifold = &contact.manifolds[entry.manifold as usize];
                let arm = manifold
                    .points
                    .iter()
                    .map(|own| own.arm)
                    .map(|arm| if side == 1 { manifold.apart + arm } else { arm });
                let reach = arm.map(Vector::length).fold(0.0, f32::max);
                let speed =
                    |velocity: Vector, spin: Spin| velocity.length() + spin_length(spin) * reach;
                let speed = speed(other.velocity, other.spin)
                    .max(speed(other.history.velocity, other.history.spin));
                let impulse = manifold.total_impulse * (1.0 + manifold.surface.friction);
                let work = impulse * (speed + manifold.surface.velocity.length());
                self.0.push(u64::from(body) << 32 | u64::from(work.to_bits()));
            }
        }
        self.0.sort_unstable();
        for manifolds in self.0.chunk_by(|a, b| a >> 32 == b >> 32) {
            let body = (manifolds[0] >> 32) as u32;
            let work = manifolds.iter().map(|&own| f32::from_bits(own as u32)).sum();
            let (own, path) = (&mut bodies.states[body], &bodies.paths[body as usize]);
            settle(own, path, work, *gravity, tuning.timestep);
        }
    }
}

fn settle(own: &mut BodyState, path: &Path, work: f32, gravity: Vector, timestep: f32) {
    // These energies are twice those of a unit of mass.
    let turning = |spin: Spin, time: f32| {
        2.0 * own.spin_energy(spin, path.rotation_at(time)) * own.inverse_mass
    };
    let power = own.acceleration(gravity).dot(path.velocity)
        + spin_dot(own.torque, path.spin) * own.inverse_mass;
    let before = own.history.velocity.length_squared() + turning(own.history.spin, 0.0);
    let most =
        before + 2.0 * (power * timestep + work * own.inverse_mass) - own.velocity.length_squared();
    let found = turning(own.spin, timestep);
    // A sag comes and goes, so a little of what it has lost may come back.
    let (owed, sag) = (own.history.credit + most - found, CALM_SAG * own.inner_radius);
    own.history.credit = owed
        .min(2.0 * own.acceleration(gravity).length() * sag + CARRIED_CHANGE * before)
        .at_least(0.0);
    if owed < 0.0 && found > 0.0 {
        own.spin *= (1.0 + owed / found).max(LEAST_KEPT).sqrt();
    }
}
