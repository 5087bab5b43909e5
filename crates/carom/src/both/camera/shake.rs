//! Camera shake, from smooth noise that is a function of time.

use super::Camera;
use super::dim::{DIM, Rotation, Vector, integrate_rotation, spin_from_array};
use super::math::Pose;
use super::smoothing::Smoothing;
use crate::base::digest::mix;
use crate::base::each::Each;
use crate::base::error::{Result, non_negative};

/// Weaker than this share of full strength, a shake is over.
const STILL: f32 = 1e-3;

/// Shakes a camera after a blow, and dies away. It looks the same at any frame rate.
///
/// Keep the camera that you pass in, and draw with the one that comes out. A camera that comes
/// from a [`Boom`](crate::d3::Boom) shakes only as far as it has room to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Shake {
    distance: f32,
    angle: f32,
    frequency: f32,
    half_life: f32,
    seed: u64,
    strength: f32,
    /// How many swings have gone by.
    phase: f64,
}

impl Shake {
    /// At full strength it moves the camera by up to `distance` along each of its axes, and turns
    /// it by up to `angle` radians about each.
    pub fn new(distance: f32, angle: f32) -> Self {
        Self {
            distance,
            angle,
            frequency: 25.0,
            half_life: 0.15,
            seed: 0,
            strength: 0.0,
            phase: 0.0,
        }
    }

    /// Swings in a second. The default is 25.
    pub fn frequency(self, frequency: f32) -> Self {
        Self { frequency, ..self }
    }

    /// Seconds in which its strength halves. The default is 0.15.
    pub fn half_life(self, half_life: f32) -> Self {
        Self { half_life, ..self }
    }

    /// Chooses the pattern, so that two cameras do not shake in step.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds to its strength, which stops at 1.
    pub fn kick(&mut self, strength: f32) -> Result<()> {
        self.strength = (self.strength + non_negative("strength", strength)?).min(1.0);
        Ok(())
    }

    /// Its strength, from 0 to 1.
    pub fn strength(&self) -> f32 {
        self.strength
    }

    /// The shaken camera, `seconds` after the last call.
    pub fn update(&mut self, camera: Camera, seconds: f32) -> Result<Camera> {
        let strength = self.strength * Smoothing::new(self.half_life, seconds)?.kept();
        let distance = non_negative("distance", self.distance)? * strength;
        let angle = non_negative("angle", self.angle)? * strength;
        self.phase += f64::from(non_negative("frequency", self.frequency)?) * f64::from(seconds);
        if strength < STILL {
            self.strength = 0.0;
            return Ok(camera);
        }
        self.strength = strength;
        camera.shaken([distance, angle], |[distance, angle]| {
            let shift = std::array::from_fn(|axis| self.noise(axis) * distance);
            let turn = spin_from_array(std::array::from_fn(|axis| self.noise(DIM + axis) * angle));
            Pose {
                position: Vector::from_array(shift),
                rotation: integrate_rotation(Rotation::IDENTITY, turn),
            }
        })
    }

    /// Eases between random values from -1 to 1, one for each swing.
    fn noise(&self, channel: usize) -> f32 {
        // Channels that turned at the same instants would move in straight lines.
        let phase = self.phase + 0.37 * channel as f64;
        let stream = mix(mix(0, self.seed), channel as u64);
        let [from, to] = [0, 1].each(|next| mix(stream, (phase as u64).wrapping_add(next)));
        let [from, to] = [from, to].each(|bits| f32::from(bits as i16) / -f32::from(i16::MIN));
        let share = phase.fract() as f32;
        from + (to - from) * share * share * (3.0 - 2.0 * share)
    }
}
