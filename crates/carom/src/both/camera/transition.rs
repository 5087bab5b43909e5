//! A timed blend from one camera to another.

use super::Camera;
use super::dim::{DIM, Vector};
use super::turn::Turn;
use crate::base::error::{Result, finite, non_negative};

/// Eases from a camera that stands still to one that may keep moving. It sets off the short way
/// round, and keeps to that way however far the other turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    from: Camera,
    duration: f32,
    elapsed: f64,
    turn: Option<Turn>,
}

impl Transition {
    /// Starts at `from` and takes `duration` seconds. To interrupt another transition without a
    /// jump, start from the camera that it last gave.
    pub fn new(from: Camera, duration: f32) -> Result<Self> {
        Ok(Self { from, duration: non_negative("duration", duration)?, elapsed: 0.0, turn: None })
    }

    /// Whether it has arrived. From then on it gives the destination as it is.
    pub fn is_done(&self) -> bool {
        self.elapsed >= self.duration.into()
    }

    /// Moves it by what [`World::set_origin`](super::super::World::set_origin) returned, so that
    /// nothing jumps.
    pub fn shift(&mut self, shift: impl Into<[f32; DIM]>) -> Result<()> {
        self.from =
            self.from.at(self.from.position() + Vector::from(finite("shift", shift.into())?))?;
        Ok(())
    }

    /// The camera to draw with, `seconds` after the last call.
    pub fn update(&mut self, to: Camera, seconds: f32) -> Result<Camera> {
        self.elapsed += f64::from(non_negative("seconds", seconds)?);
        let time = if self.is_done() { 1.0 } else { self.elapsed as f32 / self.duration };
        let from = &self.from;
        let turn = self.turn.map_or_else(|| Turn::new(from, &to), |turn| turn.followed(from, &to));
        self.turn = Some(turn);
        from.blend_by(turn, &to, time * time * (3.0 - 2.0 * time))
    }
}
