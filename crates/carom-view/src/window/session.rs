//! A show in the window, with the settings that the user has given it.

use carom::Viewport;

use crate::error::Result;
use crate::overlay::{Overlay, Overlays};
use crate::show::{Controls, Show};
use crate::sketch::Sketch;

/// With steps that are very short, time slows down before the window does.
const MOST_STEPS_IN_A_FRAME: f64 = 24.0;

pub(super) struct Session {
    pub show: Box<dyn Show>,
    pub overlays: Overlays,
    pub speed: f32,
    pub is_paused: bool,
    /// Whether it is asked to run backward in this frame.
    pub is_rewinding: bool,
    /// The part of a step that it has yet to go back.
    owed_back: f64,
}

/// What a key or a button asks for.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Pause,
    Step,
    StepBack,
    Seek(u64),
    Switch,
    NextCamera,
    Toggle(Overlay),
}

impl Session {
    pub fn new(mut show: Box<dyn Show>) -> Self {
        show.record();
        let (overlays, speed) = (show.about().overlays, show.about().speed);
        Self { show, overlays, speed, is_paused: false, is_rewinding: false, owed_back: 0.0 }
    }

    /// Starts on a new version of the same source, with the same view and settings.
    pub fn replace(&mut self, mut show: Box<dyn Show>) {
        show.keep_view_of(&*self.show);
        show.record();
        if self.show.is_switched() {
            show.flip_switch();
        }
        self.show = show;
    }

    pub fn obey(&mut self, order: Order) -> Result {
        let (clock, show) = (self.show.clock(), &mut self.show);
        match order {
            Order::Pause => self.is_paused ^= true,
            Order::Step => self.obey(Order::Seek(clock.step + u64::from(!clock.is_mid_step)))?,
            Order::StepBack => self.obey(Order::Seek(clock.step.saturating_sub(1)))?,
            Order::Seek(step) => {
                self.is_paused = true;
                show.seek(step)?;
            }
            Order::Switch if show.about().switch.is_some() => {
                show.flip_switch();
                // The game learns of it in its next step.
                show.advance(f64::from(self.is_paused))?;
            }
            Order::Switch => {}
            Order::NextCamera => show.look_through((show.camera() + 1) % show.cameras().len()),
            Order::Toggle(one) => self.overlays = self.overlays.with(one, !self.overlays.has(one)),
        }
        Ok(())
    }

    pub fn frame(&mut self, controls: &Controls, area: Viewport) -> Result<Sketch> {
        let (clock, show) = (self.show.clock(), &mut self.show);
        let steps = f64::from(controls.seconds * self.speed / clock.timestep);
        let steps = steps.min(MOST_STEPS_IN_A_FRAME);
        show.handle(controls, area, self.overlays)?;
        if self.is_rewinding {
            self.owed_back += steps;
            show.seek(clock.step.saturating_sub(self.owed_back as u64))?;
            self.owed_back = self.owed_back.fract();
        } else if !self.is_paused {
            show.advance(steps).inspect_err(|_| self.is_paused = true)?;
        }
        show.sketch(area, self.overlays)
    }
}
