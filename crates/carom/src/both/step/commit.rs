//! The end of a step, and the guard against numbers that run away.

use super::State;
use super::body::Event;
use super::body::Path;
use super::dim::{NO_SPIN, Vector, precessed, spin_length};
use super::solver::{Support, accelerations};
use crate::base::error::LARGEST;
use crate::base::id::BodyId;

/// A body that touches nothing is at rest only below this share of the usual speed, since nothing
/// would have stopped its drift.
const ADRIFT: f32 = 0.01;

impl State {
    /// Moves every awake body to the end of its path.
    pub(super) fn finish_paths(&mut self, supports: &[Support]) {
        let (bodies, tuning) = (&mut self.bodies, &self.tuning);
        for (slot, &body) in bodies.awake.iter().enumerate() {
            let (state, path) = (&mut bodies.states[body], &mut bodies.paths[body as usize]);
            let travel = path.travel;
            *path =
                Path::at_rest(path.center_at(tuning.timestep), path.rotation_at(tuning.timestep));
            let is_pushed = state.force != Vector::ZERO || state.torque != NO_SPIN;
            (state.force, state.torque) = (Vector::ZERO, NO_SPIN);
            let is_resting = if state.is_dynamic() {
                state.spin =
                    precessed(state.spin, path.rotation, state.inverse_inertia, tuning.timestep);
                let is_supported = supports.get(slot).is_some_and(Support::is_solved);
                let limit = tuning.rest_speed * if is_supported { 1.0 } else { ADRIFT };
                self.may_sleep
                    && !is_pushed
                    && travel <= limit * tuning.timestep
                    && state.velocity.length() + spin_length(state.spin) * state.outer_radius
                        <= limit
            } else {
                !state.moves() && state.character.is_none()
            };
            state.rest_time = if is_resting { state.rest_time + tuning.timestep } else { 0.0 };
        }
    }

    /// Takes out each body that the coming step would carry beyond the range of numbers. That is
    /// before it meets any other, so nothing spreads.
    pub(super) fn quarantine_runaways(&mut self) {
        let mut slot = 0;
        while let Some(&body) = self.bodies.awake.get(slot) {
            let (state, timestep) = (&self.bodies.states[body], self.tuning.timestep);
            let (linear, angular) = accelerations(&self.bodies, body, self.gravity);
            let velocity = state.velocity + linear * timestep;
            let end = self.bodies.path(body).center + velocity * timestep;
            let limit = Vector::splat(LARGEST);
            if (velocity.abs().cmple(limit) & end.abs().cmple(limit)).all()
                && spin_length(state.spin + angular * timestep) <= 2.0 * LARGEST
            {
                slot += 1;
            } else {
                self.quarantine(body);
            }
        }
    }

    #[cold]
    fn quarantine(&mut self, body: u32) {
        self.bodies.unlist_awake(body);
        let pose = self.bodies.central_pose(body);
        let state = &mut self.bodies.states[body];
        state.stop();
        (state.quarantined, state.previous) = (true, pose);
        for &collider in &state.colliders {
            self.bodies.colliders[collider].enabled = false;
            self.broad.remove(collider);
        }
        self.contacts.any_edits = true;
        let body = BodyId(self.bodies.states.id(body));
        self.journal.push(Event::Quarantined { body, time: self.journal.epoch });
    }
}
