//! Two dynamic bodies that were put down inside each other have one way out.
//!
//! Past their allowance they are on no side of each other yet, so there is nothing to prove. If
//! their deep pieces agree on a direction, those push as usual. If not, each would undo the next,
//! and the two bodies are pushed apart along the line between their centres instead.

use super::body::ColliderState;
use super::dim::Vector;
use super::manifold::{Manifold, allowance};
use super::math::Frame;
use super::query::near_pairs;
use crate::base::digest::mix;
use crate::base::each::Each;
use crate::base::tuning::{AGREED, MOST_DEEP};

/// A pair stays deep until it has half of its allowance back.
#[inline]
pub(super) fn is_deep(separation: f32, allowance: f32, was_deep: bool) -> bool {
    -separation > if was_deep { 0.5 * allowance } else { allowance }
}

/// Whether the manifolds that overlap push one way. A body's other colliders may not.
pub(super) fn agree(manifolds: &[Manifold], colliders: [&ColliderState; 2]) -> bool {
    let deep = || manifolds.iter().filter(|own| own.is_deep);
    let solid = || manifolds.iter().filter(|own| own.is_solid() && own.separation < 0.0);
    colliders.iter().all(|own| own.is_only)
        && deep().count() <= MOST_DEEP
        && deep().all(|a| solid().all(|b| a.local_normal.dot(b.local_normal) > AGREED))
}

pub(super) fn is_still_deep(colliders: [&ColliderState; 2], frame: &Frame) -> bool {
    let mut found = false;
    near_pairs(colliders.each(|own| &own.shape), frame, 0.0, |pair| {
        let gap = pair.difference(frame).gap(frame.offset, 0.0);
        found |=
            gap.is_some_and(|gap| is_deep(gap.distance as f32, allowance(colliders, pair), true));
        if found { -1.0 } else { 0.0 }
    });
    found
}

/// A direction for two bodies on exactly one spot, which depends only on which they are.
pub(crate) fn scattered([a, b]: [u32; 2]) -> Vector {
    let bits = mix(mix(1, a.into()), b.into());
    let part = |axis: usize| f32::from((bits >> (16 * axis)) as i16);
    Vector::from_array(std::array::from_fn(part)).normalize_or(Vector::X)
}
