//! Smoothing that gives the same motion at any frame rate.

use std::f64::consts::LN_2;

use super::dim::{Vector, narrow, widen};
use crate::base::error::{Result, non_negative};

/// One frame of a gap that halves in every half-life, solved exactly.
#[derive(Clone, Copy)]
pub(crate) struct Smoothing {
    /// The length of the frame in time constants.
    span: f64,
}

impl Smoothing {
    /// With a half-life of zero, every gap closes at once.
    pub(crate) fn new(half_life: f32, seconds: f32) -> Result<Self> {
        let half_life = f64::from(non_negative("half_life", half_life)?);
        let seconds = f64::from(non_negative("seconds", seconds)?);
        Ok(Self { span: if half_life == 0.0 { f64::INFINITY } else { LN_2 * seconds / half_life } })
    }

    /// The share of a gap that is left after the frame.
    pub(crate) fn kept(self) -> f32 {
        libm::exp(-self.span) as f32
    }

    /// The offset of a follower from its target, after the target has `moved` at a steady speed.
    /// Holding the target still for the frame instead would make the lag depend on the frame rate.
    pub(crate) fn lag(self, lag: Vector, moved: Vector) -> Vector {
        let missed = if self.span > 0.0 { -libm::expm1(-self.span) / self.span } else { 1.0 };
        narrow(widen(lag) * libm::exp(-self.span) - widen(moved) * missed)
    }
}
