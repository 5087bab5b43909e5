//! The gravity at a place.

use smallvec::SmallVec;

use super::dim::{DVector, Vector, narrow, widen};
use super::query::visit_crossings;
use super::sources::{holding, sources_near};
use super::state::State;
use crate::base::sort;
use crate::base::tuning::THIN_FIELD;

/// The gravity at an absolute position, on a body that every field acts on.
pub(crate) fn gravity_at(state: &State, point: DVector) -> Vector {
    among(state, &sources_near(state, point, 0.0, None), (point, 0.0), None)
        .unwrap_or(state.gravity)
}

/// The gravity on a body where it is, before its own scale.
pub(crate) fn gravity_on(state: &State, body: u32) -> Vector {
    let (point, body) = (state.bodies.path(body).center, Some(body));
    among(state, &sources_near(state, point, 0.0, body), (point, 0.0), body)
        .unwrap_or(state.gravity)
}

/// The mean gravity over the step that begins, on a body that enters or leaves a thin field in it.
/// Each stretch between two crossings counts by its time.
pub(super) fn across(state: &State, sources: &[u32], body: u32) -> Option<Vector> {
    let (bodies, timestep) = (&state.bodies, state.tuning.timestep);
    let (own, start) = (&bodies.states[body], bodies.path(body).center);
    // Along the chord of its fall, so that the next step begins where this one ends.
    let way = (own.velocity + state.gravity * (0.5 * timestep * own.gravity_scale)) * timestep;
    let mut cuts = SmallVec::<[f32; 16]>::new();
    for collider in sources.iter().map(|&source| &bodies.colliders[source]) {
        let way = way - bodies.states[collider.body].velocity * timestep;
        if way.length() > THIN_FIELD * collider.shape.inner_radius()
            && collider.field().is_some_and(|field| field.gravity.is_some())
        {
            let frame = bodies.path(collider.body).frame_of(collider);
            let (start, way) = (frame.local_point(start), frame.local_vector(widen(way)));
            visit_crossings(&collider.shape, start, way, &mut |share| {
                if 0.0 < share && share < 1.0 {
                    cuts.push(share as f32);
                }
            });
        }
    }
    if cuts.is_empty() {
        return None;
    }
    cuts.push(1.0);
    sort::by(&mut cuts, f32::total_cmp);
    let (mut from, mut mean) = (0.0, Vector::ZERO);
    for &to in &cuts {
        let middle = 0.5 * (from + to);
        let place = (start + widen(way * middle), middle * timestep);
        mean += among(state, sources, place, Some(body)).unwrap_or(state.gravity) * (to - from);
        from = to;
    }
    Some(mean)
}

/// The gravity at a point and a time into the step, unless it is simply the world's.
pub(super) fn among(
    state: &State,
    sources: &[u32],
    place @ (point, _): (DVector, f32),
    body: Option<u32>,
) -> Option<Vector> {
    let own = body.and_then(|body| state.bodies.fields.own_gravity.get(&body));
    let mut added = own.map(|(gravity, origin)| gravity.at(point - origin));
    if own.is_some_and(|(gravity, _)| !gravity.0.additive) {
        return added;
    }
    let mut highest: Option<(i32, Vector)> = None;
    for (_, frame, gravity) in holding(state, sources, place, |field| field.gravity) {
        let pull = narrow(frame.vector(widen(gravity.at(frame.local_point(DVector::ZERO)))));
        let priority = gravity.0.priority;
        match &mut highest {
            _ if gravity.0.additive => *added.get_or_insert_default() += pull,
            Some((rank, sum)) if *rank == priority => *sum += pull,
            Some((rank, _)) if *rank > priority => {}
            _ => highest = Some((priority, pull)),
        }
    }
    let base = highest.map(|(_, sum)| sum);
    added.map(|added| base.unwrap_or(state.gravity) + added).or(base)
}
