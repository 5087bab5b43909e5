//! Driving a body to a pose by its velocity, so that it pushes and carries others on the way.

use super::BodyMut;
use super::body::BodyKind;
use super::body_mut::vector;
use super::calls::BodyCall;
use super::dim::{NO_SPIN, Spin, Vector, spin_length};
use super::goals::{FRAME_SLACK, Goal, ROUNDING};
use super::math::{DPose, IntoPose};
use crate::base::error::{Error, Result};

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
