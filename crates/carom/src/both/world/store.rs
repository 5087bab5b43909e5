//! What a world holds. Its methods are in the files beside this one, by topic.

use std::collections::BTreeSet;

use super::body::{Event, Report};
use super::dim::DVector;
use super::goals::Steering;
use super::loads::Forces;
use super::recording::Recording;
use super::shape::Shape;
use super::state::State;
use super::step::Stepper;

/// Bodies that move and collide, with nothing tunnelling.
///
/// Queries are always current, with no refresh after an edit. The results of a step are the same
/// for any number of threads and any CPU, and a clone steps exactly as its original does, so
/// rolling back is restoring a clone. Threads come from the current rayon pool.
#[derive(Debug)]
pub struct World {
    pub(crate) state: State,
    /// What `f32` positions count from. It is no part of the state, so no step depends on it.
    pub(crate) origin: DVector,
    pub(super) stepper: Stepper,
    pub(super) report: Report,
    pub(super) step_events: Vec<Event>,
    pub(super) forces: Forces,
    pub(super) steering: Steering,
    /// The bodies whose mass has yet to follow their colliders.
    pub(super) unsettled: BTreeSet<u32>,
    /// Frame time that has not been stepped yet, in steps.
    pub(super) owed: f64,
    /// How far drawing is from the pose before the last step to the pose after it.
    pub(super) blend: f32,
    pub(super) max_steps_per_frame: u32,
    /// A point, which vacant colliders hold in place of their shapes.
    pub(super) nothing: Shape,
    pub(super) recording: Option<Box<Recording>>,
    pub(super) spare: Spare,
}

impl Clone for World {
    // A derived one would be compiled again, at 30 kB, wherever it is called.
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            origin: self.origin,
            // It is only memory to reuse.
            stepper: Stepper::default(),
            report: self.report.clone(),
            step_events: self.step_events.clone(),
            forces: self.forces.clone(),
            steering: self.steering.clone(),
            unsettled: self.unsettled.clone(),
            owed: self.owed,
            blend: self.blend,
            max_steps_per_frame: self.max_steps_per_frame,
            nothing: self.nothing.clone(),
            recording: self.recording.clone(),
            spare: self.spare.clone(),
        }
    }
}

impl World {
    pub(super) fn from_state(state: State, max_steps_per_frame: u32) -> Self {
        let (stepper, report, step_events, forces, steering, unsettled) = Default::default();
        Self {
            state,
            origin: DVector::ZERO,
            stepper,
            report,
            step_events,
            forces,
            steering,
            unsettled,
            owed: 0.0,
            blend: 1.0,
            max_steps_per_frame,
            nothing: Shape::point(),
            recording: None,
            spare: Spare::default(),
        }
    }
}

/// The memory that the last restore has left, for the next. A clone starts without.
#[derive(Debug, Default)]
pub(super) struct Spare(pub(super) Option<Box<State>>);

impl Clone for Spare {
    fn clone(&self) -> Self {
        Self(None)
    }
}
