//! The poses that bodies are being steered to, and the velocities that take them there.

use rustc_hash::FxHashMap;

use super::body::{Bodies, BodyKind};
use super::dim::{NO_SPIN, Spin, Vector, narrow, spin_length, turn_between};
use super::math::DPose;
use super::state::State;
use crate::base::codec::{plain, record};
use crate::base::id::BodyId;

/// A frame this much of a step short still takes the step, so that rounding never skips one.
pub(super) const FRAME_SLACK: f64 = 1e-4;

/// A body is there once the way left is this share of a metre and of the whole way, and this many radians.
pub(super) const ROUNDING: f32 = 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) pose: DPose,
    /// How long the way was when it was given.
    pub(super) length: f32,
    /// Steps until it is to be there. It is `None` until the next frame or step begins.
    pub(super) due: Option<f64>,
    /// Whether the goal sets the velocity and the spin. The game can take either back.
    pub(super) drives: [bool; 2],
    /// The velocity and the spin from before it was given, until a step or a frame has passed.
    pub(super) last_motion: Option<(Vector, Spin)>,
}

impl Goal {
    /// The shift of the centre of mass and the turn that are left.
    pub(super) fn way(&self, bodies: &Bodies, body: u32) -> (Vector, Spin) {
        let now = bodies.central_pose(body);
        let center = self.pose.moved(bodies.states[body].local_center).position;
        (narrow(center - now.position), turn_between(now.rotation, self.pose.rotation))
    }

    pub(super) fn is_reached(&self, state: &State, body: u32) -> bool {
        let (shift, turn) = self.way(&state.bodies, body);
        let scale = self.length
            + state.bodies.states[body].local_center.length()
            + state.tuning.units_per_meter;
        (!self.drives[0] || shift.length() <= ROUNDING * scale)
            && (!self.drives[1] || spin_length(turn) <= ROUNDING)
    }

    /// A kinematic body that was blocked goes on when it can. Any other has had its try.
    pub(super) fn is_over(&self, state: &State, body: u32) -> bool {
        self.due.is_some_and(|due| due <= FRAME_SLACK)
            && (state.bodies.states[body].kind != BodyKind::Kinematic
                || self.is_reached(state, body))
    }

    pub(super) fn drive(&self, bodies: &mut Bodies, body: u32, (velocity, spin): (Vector, Spin)) {
        let state = &mut bodies.states[body];
        if self.drives[0] {
            state.velocity = velocity;
        }
        if self.drives[1] && !state.stays_upright() {
            state.spin = spin;
        }
    }
}

/// The bodies that are being steered. All are awake, so the order of the map changes nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Steering(pub(super) FxHashMap<BodyId, Goal>);

record!(Goal { pose, length, due, drives, last_motion });
plain!(Steering { 0 });

impl Steering {
    /// New goals fall due as the frame ends, `steps` from now. That is seldom at the end of a step,
    /// and aiming for the true time is what keeps a platform's speed even at any frame rate.
    pub(super) fn begin_frame(&mut self, steps: f64) {
        // A paused frame takes no time, and its goals still get their step.
        let steps = steps.max(2.0 * FRAME_SLACK);
        self.0.values_mut().for_each(|goal| goal.due = goal.due.or(Some(steps)));
    }

    /// A frame that took no step leaves the last step's velocities. Those of `steer_to` cover the
    /// way in one whole step, so they would read as a sawtooth at a high frame rate.
    pub(super) fn end_frame(&mut self, bodies: &mut Bodies) {
        for (body, goal) in &mut self.0 {
            if let Some((body, motion)) = bodies.states.find(body.0).zip(goal.last_motion.take()) {
                goal.drive(bodies, body, motion);
            }
        }
    }

    /// Sets the velocities for the step that begins, and stops the bodies that have arrived.
    pub(super) fn apply(&mut self, state: &mut State) {
        self.0.retain(|body, goal| {
            let awake = |&body: &u32| state.bodies.states[body].is_awake();
            let Some(body) = state.bodies.states.find(body.0).filter(awake) else { return false };
            if goal.is_over(state, body) {
                goal.drive(&mut state.bodies, body, (Vector::ZERO, NO_SPIN));
                return false;
            }
            let (due, (shift, turn)) = (goal.due.unwrap_or(1.0), goal.way(&state.bodies, body));
            let rate = (state.tuning.timestep * due.max(1.0) as f32).recip();
            goal.drive(&mut state.bodies, body, (shift * rate, turn * rate));
            let character = &mut state.bodies.states[body].character;
            character.iter_mut().for_each(|own| own.is_steered = goal.drives[0]);
            (goal.due, goal.last_motion) = (Some(due - 1.0), None);
            state.wake(body);
            true
        });
    }

    pub(super) fn goal(&self, body: BodyId) -> Option<&Goal> {
        self.0.get(&body)
    }
}
