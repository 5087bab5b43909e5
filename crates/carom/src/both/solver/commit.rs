//! The end of a step, and the guard against numbers that run away.

use std::sync::atomic::{AtomicBool, Ordering};

use super::State;
use super::body::{BodyState, Event, Path};
use super::dim::{NO_SPIN, Vector, precessed, spin_length};
use super::{Support, accelerations};
use crate::base::error::LARGEST;
use crate::base::id::BodyId;
use crate::base::tuning::REST_TIME;

/// A body that touches nothing is at rest only below this share of the usual speed, since nothing
/// would have stopped its drift.
const ADRIFT: f32 = 0.01;

impl State {
    /// Moves every awake body to the end of its path.
    pub(crate) fn finish_paths(&mut self, supports: &[Support]) {
        let (tuning, may_sleep) = (&self.tuning, self.may_sleep);
        let any_rested = AtomicBool::new(false);
        self.bodies.for_each_awake(|state, path| {
            let travel = path.travel;
            *path =
                Path::at_rest(path.center_at(tuning.timestep), path.rotation_at(tuning.timestep));
            let is_pushed = state.force != Vector::ZERO || state.torque != NO_SPIN;
            (state.force, state.torque) = (Vector::ZERO, NO_SPIN);
            let is_resting = if state.is_dynamic() {
                state.spin =
                    precessed(state.spin, path.rotation, state.inverse_inertia, tuning.timestep);
                let is_supported =
                    supports.get(state.slot as usize).is_some_and(Support::is_solved);
                let limit = tuning.rest_speed * if is_supported { 1.0 } else { ADRIFT };
                may_sleep
                    && !is_pushed
                    && travel <= limit * tuning.timestep
                    && state.velocity.length() + spin_length(state.spin) * state.outer_radius
                        <= limit
            } else {
                !state.moves() && state.character.is_none()
            };
            state.rest_time = if is_resting { state.rest_time + tuning.timestep } else { 0.0 };
            if state.rest_time >= REST_TIME && !any_rested.load(Ordering::Relaxed) {
                any_rested.store(true, Ordering::Relaxed);
            }
        });
        self.islands.any_rested = any_rested.into_inner();
    }

    /// Takes out each body that the coming step would carry beyond the range of numbers. That is
    /// before it meets any other, so nothing spreads.
    pub(crate) fn quarantine_runaways(&mut self) {
        let (gravity, timestep) = (self.gravity, self.tuning.timestep);
        let runs_away = |state: &BodyState, path: &Path| {
            let (linear, angular) = accelerations(state, path, gravity);
            let velocity = state.velocity + linear * timestep;
            let (end, limit) = (path.center + velocity * timestep, Vector::splat(LARGEST));
            let is_in_range = (velocity.abs().cmple(limit) & end.abs().cmple(limit)).all()
                && spin_length(state.spin + angular * timestep) <= 2.0 * LARGEST;
            !is_in_range
        };
        let any = AtomicBool::new(false);
        self.bodies.for_each_awake(|state, path| {
            if runs_away(state, path) {
                any.store(true, Ordering::Relaxed);
            }
        });
        if any.into_inner() {
            for body in self.bodies.awake.clone() {
                if runs_away(&self.bodies.states[body], self.bodies.path(body)) {
                    self.quarantine(body);
                }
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
        self.events.push(Event::Quarantined { body, time: self.events.epoch });
    }
}
