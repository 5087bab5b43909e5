//! Seeded random values for the tests of both dimensions.

use super::dim::{Rotation, Spin, Vector, integrate_rotation, spin_from_array};
use super::math::Pose;

pub(crate) struct Random(pub(crate) fastrand::Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// A vector with every coordinate between `low` and `high`.
    pub(crate) fn vector_between(&mut self, low: f32, high: f32) -> Vector {
        Vector::from_array(std::array::from_fn(|_| self.between(low, high)))
    }

    pub(crate) fn vector(&mut self, reach: f32) -> Vector {
        self.vector_between(-reach, reach)
    }

    pub(crate) fn direction(&mut self) -> Vector {
        self.vector(1.0).normalize_or(Vector::X)
    }

    pub(crate) fn spin(&mut self, reach: f32) -> Spin {
        spin_from_array(std::array::from_fn(|_| self.between(-reach, reach)))
    }

    pub(crate) fn rotation(&mut self) -> Rotation {
        integrate_rotation(Rotation::IDENTITY, self.spin(4.0))
    }

    pub(crate) fn pose(&mut self, reach: f32) -> Pose {
        Pose { position: self.vector(reach), rotation: self.rotation() }
    }
}
