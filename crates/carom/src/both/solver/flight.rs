//! How a body moves when nothing touches it.

use super::Support;
use super::body::{Bodies, BodyState, Path};
use super::dim::{
    DIM, NO_SPIN, Spin, Vector, inverse_inertia, precession, rotated_inertia, spin_dot, spin_length,
};
use super::math::DPose;
use crate::base::each::Each;
use crate::base::real::Real;
use crate::base::tuning::{CARRIED_CHANGE, CARRIED_TURN, CROWDED_TURN, WHIRLING_TURN};

/// What its torque does to a body.
#[inline(always)]
pub(super) fn angular_acceleration(own: &BodyState, path: &Path) -> Spin {
    if own.torque == NO_SPIN || !own.is_dynamic() {
        return NO_SPIN;
    }
    rotated_inertia(own.inverse_inertia, path.rotation) * own.torque
}

/// The shares of its velocity and its spin that a body keeps after `seconds`.
#[inline(always)]
pub(super) fn retention(own: &BodyState, seconds: f32) -> [f32; 2] {
    let keep = |rate: f32| {
        if rate == 0.0 || !own.is_dynamic() { 1.0 } else { libm::expf(-rate * seconds) }
    };
    [keep(own.damping), keep(own.angular_damping)]
}

/// The spin of a body's path and its spin at the end, with no torque.
#[inline(always)]
pub(super) fn coasting(own: &BodyState, path: &Path, timestep: f32) -> [Spin; 2] {
    if !own.is_dynamic() {
        return [own.history.spin; 2];
    }
    precession(own.history.spin, path.rotation, own.inverse_inertia, timestep)
}

/// The velocities of a free body's path, and those that it ends the step with.
#[inline(always)]
pub(super) fn free(
    own: &BodyState,
    path: &Path,
    gravity: Vector,
    timestep: f32,
) -> [(Vector, Spin); 2] {
    let ([keep, keep_spin], start) = (retention(own, timestep), own.history.velocity);
    let velocity = (start + own.acceleration(gravity) * timestep) * keep;
    let ([mean, end], gain) =
        (coasting(own, path, timestep), angular_acceleration(own, path) * timestep);
    // The mean of the two ends follows a parabola exactly.
    let path_spin = 0.5 * (mean + (mean + gain) * keep_spin);
    [(0.5 * (start + velocity), path_spin), (velocity, (end + gain) * keep_spin)]
}

/// The spin that a solved body ends with. The solver gave it the precession of a free body, but
/// its path is another. Its angular momentum is right only if it is carried to where that path
/// ends, and the difference acts as the damping that topples a top.
#[inline]
pub(super) fn carried_spin(own: &BodyState, path: &Path, timestep: f32) -> Spin {
    let least = if own.history.is_crowded { CROWDED_TURN } else { CARRIED_TURN };
    if DIM == 2 || spin_length(path.spin) * timestep < least {
        return own.spin;
    }
    let [mean, free] = coasting(own, path, timestep);
    let precessed = free - own.history.spin;
    if precessed == NO_SPIN {
        return own.spin;
    }
    let [start, end] =
        [0.0, timestep].each(|time| rotated_inertia(own.inverse_inertia, path.rotation_at(time)));
    let inertia = inverse_inertia(start);
    let [momentum, impulse] = [precessed, free].each(|less| inertia * (own.spin - less));
    // These are twice the energy.
    let spin = end * momentum;
    let (before, found) = (spin_dot(momentum, own.spin - precessed), spin_dot(momentum, spin));
    if (found - before).abs() <= CARRIED_CHANGE * before {
        return spin;
    }
    if spin_length(path.spin) * timestep > WHIRLING_TURN {
        return own.spin;
    }
    // It may gain the work that the impulse does along the free path.
    let most = before + 2.0 * spin_dot(impulse, mean - own.history.spin);
    if found > most { spin * (most.at_least(0.0) / found).sqrt() } else { spin }
}

#[inline(always)]
pub(super) fn fly(own: &mut BodyState, path: &mut Path, gravity: Vector, timestep: f32) {
    [(path.velocity, path.spin), (own.velocity, own.spin)] = free(own, path, gravity, timestep);
    path.travel = path.speed(own.swing_radius) * timestep;
}

/// Notes how each awake body starts the step, and gives a path to those that need no solve.
pub(super) fn launch(bodies: &mut Bodies, supports: &[Support], gravity: Vector, timestep: f32) {
    bodies.for_each_awake(|own, path| {
        own.previous = DPose { position: path.center, rotation: path.rotation };
        (own.history.velocity, own.history.spin) = (own.velocity, own.spin);
        if !supports.get(own.slot as usize).is_some_and(Support::is_solved) {
            (own.history.is_crowded, own.history.is_stirred) = (false, false);
            own.history.leans_on = Vector::ZERO;
            own.history.effort = own.history.effort.saturating_sub(1);
            fly(own, path, gravity, timestep);
        }
    });
}
