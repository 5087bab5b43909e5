//! A soft constraint: an implicit damped spring, as the factors that one substep needs.

use std::f32::consts::TAU;

/// With `w` the angular frequency, `z` the damping ratio and `h` the substep, backward Euler gives
/// `impulse = mass_scale * (accumulated - mass * (speed + bias_rate * separation))`, where
/// `bias_rate = w / (2 z + h w)`, `mass_scale = k / (1 + k)` and `k = h w (2 z + h w)`
/// (Catto, "Soft Constraints", 2011).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Softness<T = f32> {
    pub(crate) bias_rate: T,
    pub(crate) mass_scale: T,
}

impl Softness {
    pub(crate) fn new(hertz: f32, damping_ratio: f32, substep: f32) -> Self {
        let frequency = TAU * hertz;
        let damped = 2.0 * damping_ratio + substep * frequency;
        let stiffness = substep * frequency * damped;
        Self { bias_rate: frequency / damped, mass_scale: stiffness / (1.0 + stiffness) }
    }

    /// The depth at which it carries a load, for each unit of speed that the load adds in a
    /// substep.
    pub(crate) fn compliance(&self) -> f32 {
        (1.0 - self.mass_scale) / (self.mass_scale * self.bias_rate)
    }
}
