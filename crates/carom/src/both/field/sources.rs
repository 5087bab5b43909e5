//! The fields that act at a place.

use smallvec::SmallVec;

use super::body::{ColliderState, Field};
use super::dim::{DVector, Vector, widen};
use super::math::{Aabb, Frame};
use super::query::project;
use super::state::State;

/// With no more fields than this, trying each is cheaper than a search of the broad phase.
const FEW_FIELDS: usize = 8;

/// Colliders that have a field, in order of id.
pub(super) type Sources = SmallVec<[u32; FEW_FIELDS]>;

/// The fields within `reach` of a point whose filters let them act on `body`.
pub(super) fn sources_near(
    state: &State,
    point: DVector,
    reach: f32,
    body: Option<u32>,
) -> Sources {
    let (bodies, mut found) = (&state.bodies, Sources::new());
    let mut consider = |source: u32| {
        let meets = |body: u32| {
            bodies.states[body].colliders.iter().any(|&own| bodies.may_meet([source, own]))
        };
        if bodies.colliders[source].field().is_some() && body.is_none_or(meets) {
            found.push(source);
        }
    };
    if bodies.fields.colliders.len() <= FEW_FIELDS {
        bodies.fields.colliders.iter().copied().for_each(consider);
    } else {
        let region = Aabb::around(Vector::ZERO, Vector::splat(reach));
        state.broad.visit_overlaps(point, region, &mut consider);
        found.sort_unstable();
    }
    found
}

/// The sources that hold a point `time` into the step, among those whose field has what `pick` looks
/// for. Each has its frame then, counted from the point.
pub(super) fn holding<'a, T>(
    state: &'a State,
    sources: &'a [u32],
    (point, time): (DVector, f32),
    pick: impl Fn(&Field) -> Option<T> + 'a,
) -> impl Iterator<Item = (&'a ColliderState, Frame, T)> {
    sources.iter().filter_map(move |&source| {
        let collider = &state.bodies.colliders[source];
        let picked = pick(collider.field()?)?;
        let travel = widen(state.bodies.states[collider.body].velocity * time);
        let frame = state.bodies.path(collider.body).frame_of(collider).shifted(travel - point);
        project(&collider.shape, &frame, Vector::ZERO, 0.0).map(|_| (collider, frame, picked))
    })
}
