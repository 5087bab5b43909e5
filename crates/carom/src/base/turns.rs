//! Angles that count whole turns.

use std::f64::consts::{PI, TAU};

/// `angle`, with the whole turns that bring it nearest to `near`.
#[inline(always)]
pub(crate) fn nearest_turn(angle: f32, near: f64) -> f64 {
    let (angle, apart) = (f64::from(angle), near - f64::from(angle));
    if apart.abs() <= PI { angle } else { angle + TAU * (apart / TAU).round() }
}
