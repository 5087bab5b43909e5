//! What the islands learn from their bodies before a solve, and leave with them after it.

use super::super::Support;
use super::super::body::{Bodies, BodyState, History};
use super::super::dim::{Vector, widen};
use super::super::entry::Entry;
use super::super::narrow_phase::Contacts;
use super::{Island, softnesses};
use crate::base::tuning::{FAST_SLIP, JERK, LEVEL_PATIENCE, MOVING, STEADY, Tuning};

/// The gravity that a body feels. Water and ballast add to its pull, and are none. A game that has no
/// other gives it by forces.
#[inline]
fn weight_of(own: &BodyState, gravity: Vector) -> Vector {
    let History { immersion, ballast, pull, .. } = own.history;
    let weight = gravity * own.gravity_scale + pull;
    match weight {
        _ if immersion > 0.0 || ballast > 0.0 => gravity,
        Vector::ZERO => own.force * own.inverse_mass,
        _ => weight,
    }
}

/// Sizes up the islands that are due.
pub(in super::super) fn plan(
    islands: &mut [Island],
    entries: &[Entry],
    bodies: &Bodies,
    supports: &[Support],
    gravity: Vector,
    tuning: &Tuning,
) {
    for (&body, support) in bodies.awake.iter().zip(supports) {
        if let Some(island) = islands.get_mut(support.island as usize) {
            let weight = weight_of(&bodies.states[body], gravity);
            island.weights =
                (island.weights.0 + widen(weight), island.weights.1 + f64::from(weight.length()));
        }
    }
    // Round a planet the directions cancel, and leave no height.
    islands
        .iter_mut()
        .for_each(|own| own.down = own.weights.0 / own.weights.1.max(f64::MIN_POSITIVE));
    for (&body, support) in bodies.awake.iter().zip(supports) {
        let Some(island) = islands.get_mut(support.island as usize) else { continue };
        let (own, height) = (&bodies.states[body], bodies.path(body).center.dot(island.down));
        if island.bodies == 0 {
            (island.inverse_masses, island.heights) = ([own.inverse_mass; 2], [height; 2]);
        }
        let ([least, most], [low, high]) = (island.inverse_masses, island.heights);
        island.inverse_masses = [least.min(own.inverse_mass), most.max(own.inverse_mass)];
        island.heights = [low.min(height), high.max(height)];
        (island.bodies, island.jointed) =
            (island.bodies + 1, island.jointed + u32::from(support.is_jointed));
        island.was_crowded |= own.history.is_crowded;
        island.speed_squared = island.speed_squared.max(own.history.velocity.length_squared());
        island.outer_radii += own.outer_radius;
        island.inner_radii += own.inner_radius;
        island.effort = island.effort.max(own.history.effort);
    }
    for entry in entries {
        let island = &mut islands[entry.island as usize];
        let least = MOVING * entry.allowance / tuning.timestep;
        island.moving += u32::from(entry.speed_squared > least * least);
        island.is_unsteady |=
            entry.closing_speed.abs() * tuning.timestep > STEADY * entry.allowance;
        let fast = FAST_SLIP * entry.allowance / tuning.timestep;
        island.slips |=
            entry.speed_squared - entry.closing_speed * entry.closing_speed > fast * fast;
        island.has_deep |= entry.depth.is_none();
        island.is_jerked |=
            entry.drive > 0.0 && entry.closing_speed * tuning.timestep > JERK * entry.allowance;
        island.drive = island.drive.max(entry.drive);
    }
    let compliance = softnesses(tuning, 0)[0].compliance();
    for island in islands.iter_mut().filter(|island| island.is_due) {
        island.set_tolerance();
        let gravity = (island.weights.1 / f64::from(island.bodies)) as f32;
        let sag = gravity * tuning.timestep / tuning.substeps as f32 * compliance;
        island.set_ease(gravity);
        let guess =
            if island.was_crowded || island.bodies == 1 { 0 } else { island.first_level(sag) };
        island.level = island
            .effort
            .div_ceil(LEVEL_PATIENCE)
            .max(guess)
            .max(island.least_level())
            .min(island.top_level());
    }
}

/// Leaves with the bodies what their islands will need in the next step.
pub(in super::super) fn remember(
    islands: &[Island],
    bodies: &mut Bodies,
    supports: &mut [Support],
    gravity: Vector,
    tuning: &Tuning,
) {
    for (&body, support) in bodies.awake.iter().zip(supports) {
        if let Some(island) = islands.get(support.island as usize).filter(|own| own.was_solved) {
            let own = &mut bodies.states[body];
            if let Some(limit) = island.speed_limit(own.acceleration(gravity), tuning)
                && !support.is_jointed
            {
                let share = limit / own.velocity.length().max(limit);
                if share < 1.0 {
                    let path = &mut bodies.paths[body as usize];
                    (own.velocity, own.spin) = (own.velocity * share, own.spin * share);
                    (path.velocity, path.spin) = (path.velocity * share, path.spin * share);
                    path.travel *= share;
                }
            }
            let history = &mut own.history;
            history.leans_on = support.normal;
            (history.effort, history.is_crowded) = (island.effort - 1, support.is_crowded);
            history.is_stirred = support.is_crowded && island.is_stirred();
            support.may_be_crushed = island.may_be_crushed();
        }
    }
}

/// Has the sweep look at each contact that is as deep as a kinematic body may press it, however
/// little it moves. A slow press would otherwise creep on, to the allowance.
pub(in super::super) fn watch_crushed(
    islands: &[Island],
    entries: &[Entry],
    contacts: &mut Contacts,
    tuning: &Tuning,
) {
    if islands.iter().any(Island::may_be_crushed) {
        for entry in entries.iter().filter(|own| islands[own.island as usize].may_be_crushed()) {
            contacts[entry.contact as usize].is_swept |=
                entry.depth > Some(tuning.crush_depth(entry.allowance));
        }
    }
}
