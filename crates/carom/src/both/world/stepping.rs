//! The passing of a world's time.

use super::World;
use super::body::{Event, Report};
use super::calls::Call;
use super::dim::{DIM, DVector, Vector};
use super::goals::FRAME_SLACK;
use super::origin::count_from;
use super::state::State;
use super::step::Observer;
use crate::base::error::{Error, Result, finite, non_negative};
use crate::base::tuning::Tuning;

impl World {
    /// Takes one step. A game that keeps its own clock then calls [`set_blend`](Self::set_blend).
    pub fn step(&mut self) -> &Report {
        self.report.clear();
        self.take_step(&mut |_, _, _| {});
        &self.report
    }

    /// Takes as many steps as a frame of `seconds` has earned, which may be none. Draw each body
    /// at its [`smooth_pose`](super::BodyRef::smooth_pose).
    ///
    /// The forces and goals that were given since the last frame last for this one, however it
    /// falls across the steps.
    pub fn advance(&mut self, seconds: f32) -> Result<&Report> {
        self.advance_with(seconds, |_| Ok(()))
    }

    /// [`advance`](Self::advance), with the game's own code run before each step. What it does has
    /// the same result, bit for bit, at any frame rate. A force or a goal that it gives lasts for
    /// that step. If it fails, the rest of the frame is dropped and its error is returned.
    ///
    /// ```
    /// use carom::d2::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let bob = world.add(Body::dynamic(Shape::ball(0.1)?).mass(1.0).at([1.0, 0.0]))?;
    /// world.advance_with(1.0 / 24.0, |world| {
    ///     let mut bob = world.body_mut(bob)?;
    ///     bob.add_force(-40.0 * bob.view().position())
    /// })?;
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn advance_with(
        &mut self,
        seconds: f32,
        mut before_step: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<&Report> {
        // How much of the next step has been filled, by earlier frames and then by this one.
        let mut filled = self.owed.max(0.0) as f32;
        self.owed += f64::from(non_negative("seconds", seconds)?) / f64::from(self.timestep());
        let earned = (self.owed + FRAME_SLACK).floor();
        self.owed -= earned;
        let (steps, left) = ((earned as u32).min(self.max_steps_per_frame), self.owed.max(0.0));
        self.report.clear();
        self.begin_frame(f64::from(steps) + left);
        let outcome = (0..steps).try_for_each(|_| {
            before_step(self)?;
            self.carry(1.0 - std::mem::take(&mut filled));
            self.take_step(&mut |_, _, _| {});
            Ok(())
        });
        self.blend = left as f32;
        self.carry((self.blend - filled).max(0.0));
        self.end_frame();
        outcome.map(|()| &self.report)
    }

    /// Starts a frame that ends this many steps from now.
    pub(super) fn begin_frame(&mut self, steps: f64) {
        self.note(|| Call::BeginFrame(steps));
        self.forces.begin_frame();
        self.steering.begin_frame(steps);
    }

    /// The frame's forces fill this share of the next step.
    pub(super) fn carry(&mut self, share: f32) {
        self.note(|| Call::Carry(share));
        self.forces.carry(share);
    }

    pub(super) fn end_frame(&mut self) {
        self.note(|| Call::EndFrame);
        self.forces.end_frame();
        self.steering.end_frame(&mut self.state.bodies);
    }

    /// Takes one step, and adds it to the report.
    pub(super) fn take_step(&mut self, observer: &mut Observer) {
        self.finish_all_edits();
        self.note(|| Call::Step);
        self.steering.apply(&mut self.state);
        self.forces.apply(&mut self.state);
        let (first, has_joints) = (self.report.events().len(), !self.state.joints.is_empty());
        self.stepper.step(&mut self.state, &mut self.report, observer);
        if self.origin != DVector::ZERO {
            count_from(self.origin, &mut self.report.events[first..]);
        }
        self.step_events.clear();
        self.step_events.extend_from_slice(&self.report.events()[first..]);
        for index in (0..self.step_events.len()).filter(|_| has_joints) {
            if let Event::Broken { joint, .. } = self.step_events[index] {
                // A gear may have gone with a joint that broke before it.
                self.state.joints.find(joint).into_iter().for_each(|own| self.detach_joint(own));
            }
        }
        self.blend = 1.0;
    }

    /// How far the [smooth poses](super::BodyRef::smooth_pose) are from before the last step, at 0,
    /// to after it, at 1.
    pub fn blend(&self) -> f32 {
        self.blend
    }

    /// Sets the [`blend`](Self::blend) until the next step, for a game that calls
    /// [`step`](Self::step) itself: the time left on its clock, over the timestep. Drawing, culling
    /// and picking all follow it.
    pub fn set_blend(&mut self, blend: f32) -> Result<()> {
        if non_negative("blend", blend)? > 1.0 {
            return Err(Error::invalid("blend", format_args!("must be at most 1, but is {blend}")));
        }
        self.blend = blend;
        Ok(())
    }

    /// The events of the last step alone, whichever frame took it. The code that
    /// [`advance_with`](Self::advance_with) runs sees each event once here.
    pub fn step_events(&self) -> &[Event] {
        &self.step_events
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

    /// Changes the length of the steps to come. It wakes nothing.
    pub fn set_timestep(&mut self, timestep: f32) -> Result<()> {
        let Tuning { timestep: old, substeps, units_per_meter, .. } = self.state.tuning;
        let builder = Self::builder().substeps(substeps).units_per_meter(units_per_meter);
        self.state.tuning = builder.timestep(timestep).checked()?.tuning();
        self.note(|| Call::SetTimestep(timestep));
        if timestep != old {
            let State { contacts, sleepers, .. } = &mut self.state;
            let all = contacts.iter_mut().chain(sleepers.all_contacts_mut());
            all.for_each(|contact| contact.scale_impulses(timestep / old));
        }
        Ok(())
    }

    /// How many steps were taken since the world was made.
    pub fn step_count(&self) -> u64 {
        self.state.events.steps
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
        self.note(|| Call::SetGravity(gravity));
        if gravity != std::mem::replace(&mut self.state.gravity, gravity) {
            let bodies: Vec<u32> = self.state.bodies.states.indices().collect();
            bodies.into_iter().for_each(|body| self.state.wake(body));
        }
        Ok(())
    }
}
