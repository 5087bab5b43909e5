//! Keeping a lone body from gaining energy as it clatters on the ground.
//!
//! Each impact guesses how much of its weight is borne for the rest of the step. A small body turns
//! far in that time, and a wrong guess would throw it.

use super::super::dim::{Spin, Vector, integrate_rotation};
use super::{Cluster, State};

impl Cluster {
    /// Takes back the kinetic energy that the body would end the step with, beyond what it had and
    /// what the further fall of its new path pays for.
    pub(super) fn audit(&mut self, State { bodies, gravity, tuning, .. }: &State) {
        let &[(body, (velocity, spin))] = &self.turns[..] else { return };
        let (own, path) = (&bodies.states[body], bodies.path(body));
        let is_ground =
            |other: u32| !bodies.states[other].is_dynamic() && !bodies.path(other).moves();
        if own.swing_radius == 0.0
            || self.is_fed
            || !self.is_sound
            || !self.members.iter().all(|member| member.body == body || is_ground(member.body))
        {
            return;
        }
        let Some(member) = self.members.iter_mut().find(|own| own.body == body) else { return };
        let energy = |(velocity, spin): (Vector, Spin), rotation| {
            0.5 * velocity.length_squared() + own.spin_energy(spin, rotation) * own.inverse_mass
        };
        let end = (member.kept.0 + member.pending, member.kept.1);
        let found = energy(end, integrate_rotation(path.rotation_at(self.now), spin * self.left));
        let fall = own.acceleration(*gravity).dot(velocity - path.velocity) * self.left;
        let most =
            energy((own.velocity, own.spin), path.rotation_at(tuning.timestep)) + fall.max(0.0);
        if found > most {
            let share = (most / found).sqrt();
            member.kept = (end.0 * share - member.pending, end.1 * share);
        }
    }
}
