//! Seeded random values.

use super::ours::{Pose, Vector};
use super::rotation;

pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// A vector with every coordinate between `low` and `high`.
    pub fn vector(&mut self, low: f32, high: f32) -> Vector {
        Vector::from_array(std::array::from_fn(|_| self.between(low, high)))
    }

    /// A unit vector, with every direction as likely as any other.
    pub fn direction(&mut self) -> Vector {
        loop {
            let vector = self.vector(-1.0, 1.0);
            if (0.1..=1.0).contains(&vector.length()) {
                return vector.normalize();
            }
        }
    }

    /// Any rotation, at `position`.
    pub fn pose(&mut self, position: Vector) -> Pose {
        Pose { position, rotation: rotation(self) }
    }
}
