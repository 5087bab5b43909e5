//! The gravity at a place.

use super::dim::{DVector, Vector, narrow, widen};
use super::sources::{holding, sources_near};
use super::state::State;

/// The gravity at an absolute position, on a body that every field acts on.
pub(crate) fn gravity_at(state: &State, point: DVector) -> Vector {
    among(state, &sources_near(state, point, 0.0, None), point, None).unwrap_or(state.gravity)
}

/// The gravity on a body where it is, before its own scale.
pub(crate) fn gravity_on(state: &State, body: u32) -> Vector {
    let (point, body) = (state.bodies.path(body).center, Some(body));
    among(state, &sources_near(state, point, 0.0, body), point, body).unwrap_or(state.gravity)
}

/// The gravity at a point, unless it is simply the world's.
pub(super) fn among(
    state: &State,
    sources: &[u32],
    point: DVector,
    body: Option<u32>,
) -> Option<Vector> {
    let own = body.and_then(|body| state.bodies.fields.own_gravity.get(&body));
    let mut added = own.map(|(gravity, origin)| gravity.at(point - origin));
    if own.is_some_and(|(gravity, _)| !gravity.0.additive) {
        return added;
    }
    let mut highest: Option<(i32, Vector)> = None;
    for (collider, gravity) in holding(state, sources, point, |field| field.gravity) {
        let frame = state.bodies.path(collider.body).frame_of(collider);
        let pull = narrow(frame.vector(widen(gravity.at(frame.local_point(point)))));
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
