//! The end of a step, and the guard against numbers that run away.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Support;
use super::body::{Bodies, BodyState, Path};
use super::dim::{NO_SPIN, Vector, spin_dot, spin_length, widen};
use super::flight::angular_acceleration;
use super::math::is_in_range;
use crate::base::error::LARGEST;
use crate::base::tuning::{
    LONE_REST, REST_TIME, SWAY_DAMPING, SWAY_SPEED, SWAY_TIME, TOPPLING, TREMBLE, TWITCH, Tuning,
};

/// Moves every awake body to the end of its path. Returns whether any has rested for long enough
/// to sleep.
pub(crate) fn finish_paths(
    bodies: &mut Bodies,
    supports: &[Support],
    may_sleep: bool,
    (gravity, tuning): (Vector, &Tuning),
) -> bool {
    let any_rested = AtomicBool::new(false);
    bodies.for_each_awake(|own, path| {
        let is_resting = if own.is_dynamic() {
            let support = supports.get(own.slot as usize).unwrap_or(&Support::FLYING);
            let is_noisy = own.history.is_crowded || support.is_jointed && support.is_solved();
            damp_sway(own, is_noisy, gravity, tuning);
            may_sleep && !support.is_on_belt && is_at_rest(own, path, is_noisy, tuning)
        } else {
            !own.moves() && own.character.is_none()
        };
        *path = Path::at_rest(path.center_at(tuning.timestep), path.rotation_at(tuning.timestep));
        (own.force, own.torque) = (Vector::ZERO, NO_SPIN);
        own.rest_time = match is_resting {
            true => own.rest_time + tuning.timestep,
            false if twitches(own, tuning) => {
                (own.rest_time.min(REST_TIME) - TWITCH * tuning.timestep).max(0.0)
            }
            false => 0.0,
        };
        if own.rest_time >= REST_TIME && topples(own, tuning) {
            own.rest_time = REST_TIME - tuning.timestep;
        }
        if own.rest_time >= REST_TIME && !any_rested.load(Relaxed) {
            any_rested.store(true, Relaxed);
        }
    });
    any_rested.into_inner()
}

/// A body that hangs on a corner, or lies on two points, swings for ever on ideal contacts. In a
/// crowd such a slight sway is damped, as real materials would. In a mechanism it is only timed.
#[inline(always)]
fn damp_sway(own: &mut BodyState, is_noisy: bool, gravity: Vector, tuning: &Tuning) {
    if !is_noisy {
        own.history.swings = [SWAY_TIME; 2];
        return;
    }
    let limit = (SWAY_SPEED * tuning.rest_speed_at(own.outer_radius))
        .max(gravity.length() * tuning.timestep);
    let [since, between] = own.history.swings;
    let [since, between] = match spin_dot(own.spin, own.history.spin) < 0.0 {
        _ if spin_length(own.spin) * own.outer_radius > limit => [SWAY_TIME; 2],
        true => [0.0, since + tuning.timestep],
        false => [since + tuning.timestep, between],
    };
    own.history.swings = [since, between];
    if own.history.is_crowded && between < SWAY_TIME && since < 2.0 * between {
        own.spin /= 1.0 + SWAY_DAMPING * tuning.timestep / between;
    }
}

/// A ball at the top of its roll up a slope is slow, but is not in balance. Only in a crowd, or in a
/// mechanism that touches something, is a small speed mere noise.
#[inline(always)]
fn is_at_rest(own: &BodyState, path: &Path, is_noisy: bool, tuning: &Tuning) -> bool {
    let limit = tuning.rest_speed_at(own.outer_radius);
    let travel = limit * tuning.timestep;
    if path.travel > travel && !is_noisy {
        return false;
    }
    let speed = own.velocity.length() + spin_length(own.spin) * own.outer_radius;
    let is_still = speed <= limit * if is_noisy { 1.0 } else { LONE_REST } && path.travel <= travel;
    // A sway of a few steps is too quick to be real: the contact points lag, and it never dies out.
    let trembles = own.history.swings.iter().all(|&own| own <= TREMBLE * tuning.timestep)
        && 2.0 * own.velocity.length() <= speed + limit;
    (is_still || trembles) && own.force == Vector::ZERO && own.torque == NO_SPIN
}

/// Rims in a heap slip by a hair now and then. Were each slip to start the wait again, one coin could
/// keep all the rest awake.
#[inline(always)]
fn twitches(own: &BodyState, tuning: &Tuning) -> bool {
    own.rest_time > 0.0
        && own.history.is_crowded
        && own.velocity.length() + spin_length(own.spin) * own.outer_radius
            <= SWAY_SPEED * tuning.rest_speed_at(own.outer_radius)
}

/// A post that has just passed its tipping point is as slow as a crowd's noise, but gains steadily.
#[inline(always)]
fn topples(own: &BodyState, tuning: &Tuning) -> bool {
    let (share, seconds, growth) = TOPPLING;
    let spin = spin_length(own.spin);
    own.history.swings[0] > seconds
        && spin * own.outer_radius > share * tuning.rest_speed_at(own.outer_radius)
        && spin > spin_length(own.history.spin) * (1.0 + growth * tuning.timestep)
}

/// The bodies that the coming step would carry beyond the range of numbers.
pub(crate) fn runaways(bodies: &mut Bodies, gravity: Vector, timestep: f32) -> Vec<u32> {
    let runs_away = |own: &BodyState, path: &Path| {
        let velocity = own.velocity + own.acceleration(gravity) * timestep;
        let stays = velocity.abs().cmple(Vector::splat(LARGEST)).all()
            && is_in_range(path.center + widen(velocity * timestep))
            && spin_length(own.spin + angular_acceleration(own, path) * timestep) <= 2.0 * LARGEST;
        !stays
    };
    let any = AtomicBool::new(false);
    bodies.for_each_awake(|own, path| {
        if runs_away(own, path) {
            any.store(true, Relaxed);
        }
    });
    let suspects = if any.into_inner() { &bodies.awake[..] } else { &[] };
    suspects
        .iter()
        .copied()
        .filter(|&body| runs_away(&bodies.states[body], bodies.path(body)))
        .collect()
}
