//! The world, and the passing of its time.

use super::WorldBuilder;
use super::body::Report;
use super::dim::{DIM, Vector, spin_to_array};
use super::shape::Shape;
use super::step::{State, Stepper};
use crate::base::digest::mix;
use crate::base::error::{Result, finite, non_negative};
use crate::base::tuning::Tuning;

/// A frame this much of a step short still takes the step, so that rounding never skips one.
const FRAME_SLACK: f64 = 1e-4;

/// Bodies that move and collide, with nothing tunnelling.
///
/// Queries are always current, with no refresh after an edit. The results of a step are the same
/// for any number of threads and any CPU, and a clone steps exactly as its original does, so
/// rolling back is restoring a clone. Threads come from the current rayon pool.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) state: State,
    pub(super) stepper: Stepper,
    pub(super) report: Report,
    /// Frame time that has not been stepped yet, in steps.
    owed: f64,
    /// How far drawing is from the pose before the last step to the pose after it.
    pub(super) blend: f32,
    pub(super) max_steps_per_frame: u32,
    /// A point, which vacant colliders hold in place of their shapes.
    pub(super) nothing: Shape,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world in metres, with no gravity and 60 steps a second.
    pub fn new() -> Self {
        WorldBuilder::default().build_unchecked()
    }

    /// Settings for a new world.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    pub(super) fn from_state(state: State, max_steps_per_frame: u32) -> Self {
        let (stepper, report) = Default::default();
        Self {
            state,
            stepper,
            report,
            owed: 0.0,
            blend: 1.0,
            max_steps_per_frame,
            nothing: Shape::point(),
        }
    }

    /// Takes one step.
    pub fn step(&mut self) -> &Report {
        self.report.clear();
        self.stepper.step(&mut self.state, &mut self.report, &mut |_, _, _| {});
        self.blend = 1.0;
        &self.report
    }

    /// Takes as many steps as a frame of `seconds` has earned, which may be none. Draw each body
    /// at its [`smooth_pose`](super::BodyRef::smooth_pose).
    pub fn advance(&mut self, seconds: f32) -> Result<&Report> {
        self.owed += f64::from(non_negative("seconds", seconds)?) / f64::from(self.timestep());
        let earned = (self.owed + FRAME_SLACK).floor();
        self.owed -= earned;
        self.report.clear();
        for _ in 0..(earned as u32).min(self.max_steps_per_frame) {
            self.stepper.step(&mut self.state, &mut self.report, &mut |_, _, _| {});
        }
        self.blend = self.owed.max(0.0) as f32;
        Ok(&self.report)
    }

    /// What the last call to [`step`](Self::step) or [`advance`](Self::advance) returned. It can be
    /// read beside the bodies.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Seconds stepped since the world was made.
    pub fn time(&self) -> f64 {
        self.state.events.epoch
    }

    /// The length of a step in seconds.
    pub fn timestep(&self) -> f32 {
        self.state.tuning.timestep
    }

    /// World units in a metre.
    pub fn units_per_meter(&self) -> f32 {
        self.state.tuning.units_per_meter
    }

    /// In world units a second squared.
    pub fn gravity(&self) -> Vector {
        self.state.gravity
    }

    /// Changes gravity, and wakes every body.
    pub fn set_gravity(&mut self, gravity: impl Into<[f32; DIM]>) -> Result<()> {
        let gravity = Vector::from_array(finite("gravity", gravity.into())?);
        if gravity != std::mem::replace(&mut self.state.gravity, gravity) {
            let Tuning { timestep, substeps, units_per_meter, .. } = self.state.tuning;
            self.state.tuning = Tuning::new(timestep, substeps, units_per_meter, gravity.length());
            let bodies: Vec<u32> = self.state.bodies.states.indices().collect();
            bodies.into_iter().for_each(|body| self.state.wake(body));
        }
        Ok(())
    }

    /// A digest of the time and of every body's pose, velocity and sleep. Peers in a lockstep game
    /// can compare it to see that they agree.
    pub fn state_hash(&self) -> u64 {
        let bodies = &self.state.bodies;
        bodies.states.indices().fold(mix(0, self.time().to_bits()), |hash, body| {
            let (state, path) = (&bodies.states[body], bodies.path(body));
            let numbers = (path.center.to_array().into_iter().chain(path.rotation.to_array()))
                .chain(state.velocity.to_array().into_iter().chain(spin_to_array(state.spin)));
            let hash = mix(hash, u64::from(body) << 1 | u64::from(state.is_awake()));
            // Adding zero makes the two zeros one.
            numbers.fold(hash, |hash, number| mix(hash, (number + 0.0).to_bits().into()))
        })
    }
}
