//! Driving a body to a pose by its velocity, so that it pushes and carries others on the way.

use rustc_hash::FxHashMap;

use super::BodyMut;
use super::body::{Bodies, BodyKind};
use super::body_mut::vector;
use super::dim::{NO_SPIN, Spin, Vector, narrow, spin_length, turn_between};
use super::math::{DPose, IntoPose};
use super::replay::BodyCall;
use super::state::State;
use super::stepping::FRAME_SLACK;
use crate::base::codec::{plain, record};
use crate::base::error::{Error, Result};
use crate::base::id::BodyId;

/// A body is there once the way left is this share of a metre and of the whole way, and this many radians.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) pose: DPose,
    /// How long the way was when it was given.
    length: f32,
    /// Steps until it is to be there. It is `None` until the next frame or step begins.
    due: Option<f64>,
    /// Whether the goal sets the velocity and the spin. The game can take either back.
    drives: [bool; 2],
    /// The velocity and the spin from before it was given, until a step or a frame has passed.
    last_motion: Option<(Vector, Spin)>,
}

impl Goal {
    /// The shift of the centre of mass and the turn that are left.
    fn way(&self, bodies: &Bodies, body: u32) -> (Vector, Spin) {
        let now = bodies.central_pose(body);
        let center = self.pose.moved(bodies.states[body].local_center).position;
        (narrow(center - now.position), turn_between(now.rotation, self.pose.rotation))
    }

    fn is_reached(&self, state: &State, body: u32) -> bool {
        let (shift, turn) = self.way(&state.bodies, body);
        let scale = self.length
            + state.bodies.states[body].local_center.length()
            + state.tuning.units_per_meter;
        (!self.drives[0] || shift.length() <= ROUNDING * scale)
            && (!self.drives[1] || spin_length(turn) <= ROUNDING)
    }

    /// A kinematic body that was blocked goes on when it can. Any other has had its try.
    fn is_over(&self, state: &State, body: u32) -> bool {
        self.due.is_some_and(|due| due <= FRAME_SLACK)
            && (state.bodies.states[body].kind != BodyKind::Kinematic
                || self.is_reached(state, body))
    }

    fn drive(&self, bodies: &mut Bodies, body: u32, (velocity, spin): (Vector, Spin)) {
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
pub(super) struct Steering(FxHashMap<BodyId, Goal>);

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

impl BodyMut<'_> {
    /// Takes it to `pose` by the end of the next frame of [`advance`](super::World::advance), or
    /// of the next [`step`](super::World::step), and stops it there. It pushes what is in the way,
    /// and carries what rides on it. A bare position keeps its rotation. A character slides there
    /// as far as it can, with no walk and no fall.
    ///
    /// A kinematic body that is blocked goes on when it can. Setting the pose or the kind, or an
    /// impulse, ends the steering; setting the velocity or the spin takes back that part of it.
    pub fn steer_to(&mut self, pose: impl IntoPose) -> Result<()> {
        let rotation = self.world.state.bodies.path(self.index).rotation;
        self.steer(self.absolute(pose.into_pose(rotation))?)
    }

    pub(super) fn steer(&mut self, pose: DPose) -> Result<()> {
        self.note(BodyCall::Steer(pose));
        if !self.view().is_enabled() {
            return Err(Error::invalid("body", "is switched off, so it can only be put somewhere"));
        }
        let (id, state) = (self.view().id(), &self.world.state);
        // A goal that is given again keeps its time, or the body would only ever get nearer.
        let (earlier, own) = (self.world.steering.goal(id), self.view());
        let due = earlier.filter(|goal| goal.pose == pose).and_then(|goal| goal.due);
        let due = due.filter(|&due| due > FRAME_SLACK);
        let last_motion = earlier.and_then(|goal| goal.last_motion);
        let last_motion = last_motion.or(Some((own.velocity(), own.angular_velocity())));
        let length = pose.position.distance(own.absolute_position()) as f32;
        let goal = Goal { pose, length, due, drives: [true; 2], last_motion };
        let (shift, turn) = goal.way(&state.bodies, self.index);
        let stays = match own.kind() {
            BodyKind::Kinematic => {
                length <= f32::EPSILON * state.tuning.units_per_meter
                    && spin_length(turn) <= ROUNDING
            }
            _ => own.is_asleep() && goal.is_reached(state, self.index),
        };
        if stays {
            self.release([true; 2]);
            goal.drive(&mut self.world.state.bodies, self.index, (Vector::ZERO, NO_SPIN));
            return Ok(());
        }
        let rate = self.world.timestep().recip();
        let velocity = vector("pose", shift * rate)?;
        self.stir(|state| (state.velocity, state.spin) = (velocity, turn * rate));
        if self.state().is_awake() {
            self.world.steering.0.insert(id, goal);
        }
        Ok(())
    }

    /// Its velocity and spin, less what is left over from steering that is done.
    pub(super) fn unsteered_motion(&self) -> (Vector, Spin) {
        let goal = self.world.steering.goal(self.view().id());
        let over = goal.filter(|goal| goal.is_over(&self.world.state, self.index));
        let ([moved, turned], own) = (over.map_or([false; 2], |goal| goal.drives), self.view());
        (
            if moved { Vector::ZERO } else { own.velocity() },
            if turned { NO_SPIN } else { own.angular_velocity() },
        )
    }

    /// Stops whatever part of its motion was being steered.
    pub(super) fn end_steering(&mut self) {
        if let Some(goal) = self.world.steering.0.remove(&self.view().id()) {
            goal.drive(&mut self.world.state.bodies, self.index, (Vector::ZERO, NO_SPIN));
        }
    }

    /// Leaves the velocity, the spin or both to the game.
    pub(super) fn release(&mut self, [velocity, spin]: [bool; 2]) {
        let id = self.view().id();
        if let Some(goal) = self.world.steering.0.get_mut(&id) {
            goal.drives = [goal.drives[0] && !velocity, goal.drives[1] && !spin];
            if goal.drives == [false; 2] {
                self.world.steering.0.remove(&id);
            }
        }
    }
}
