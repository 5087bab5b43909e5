//! The box that stands for a collider.

use super::body::{Bodies, BodyKind, ColliderState, Path};
use super::dim::{DVector, narrow, rotate};
use super::math::Aabb;
use super::shape::{Convex, Core};
use crate::base::tuning::Tuning;

/// The box that a collider needs for the rest of its path.
#[inline]
pub(super) fn needed(bodies: &Bodies, collider: u32, anchor: DVector, tuning: &Tuning) -> Aabb {
    let state = &bodies.colliders[collider];
    needed_on(bodies.path(state.body), state, anchor, tuning)
}

#[inline(always)]
pub(super) fn needed_on(
    path: &Path,
    state: &ColliderState,
    anchor: DVector,
    tuning: &Tuning,
) -> Aabb {
    let bounds = path.bounds_of(state, tuning.timestep);
    let rounding = 4.0 * f32::EPSILON * bounds.magnitudes().max_element();
    bounds
        .grown(0.5 * tuning.margin_at(state.thickness) + rounding)
        .shifted(narrow(path.center - anchor))
}

/// Room to spare, so that a body that only trembles keeps its box. In a pile, more room adds few
/// pairs, and lets it sway.
#[inline]
pub(super) fn fat_box(bounds: Aabb, in_pile: bool, tuning: &Tuning) -> Aabb {
    let width = (bounds.max - bounds.min).min_element();
    let (sway, margin) = (if in_pile { 0.05 * width } else { 0.0 }, tuning.margin_at(0.5 * width));
    bounds.grown(sway.max(0.25 * margin).min(2.5 * margin))
}

/// False if `collider` is a static half-space, whose box is everything, and `region` is clear of it.
#[inline]
pub(super) fn reaches(
    bodies: &Bodies,
    collider: u32,
    (anchor, region): (DVector, Aabb),
    tuning: &Tuning,
) -> bool {
    let state = &bodies.colliders[collider];
    let Some(Convex { core: Core::HalfSpace { point, normal }, .. }) =
        state.shape.as_convex().filter(|_| state.kind == BodyKind::Static)
    else {
        return true;
    };
    let path = bodies.path(state.body);
    let (pose, center) = (path.offset_of(state), narrow(path.center - anchor));
    let (outward, apart) =
        (rotate(pose.rotation, *normal), region.center() - center - pose.to_world(*point));
    let rounding = 8.0 * f32::EPSILON * (apart.abs() + region.max.abs()).element_sum();
    apart.dot(outward) <= region.half_extents().dot(outward.abs()) + tuning.margin + rounding
}
