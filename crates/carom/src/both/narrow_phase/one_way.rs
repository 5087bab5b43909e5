//! Which side of a one-way piece another piece meets.

use super::body::{BodyKind, ColliderState};
use super::dim::{DVector, Vector, widen};
use super::math::Frame;
use super::query::PiecePair;
use crate::base::tuning::{SOLID_SIDE, Tolerance};

/// Two pieces that touch, in the axes of the first.
pub(crate) struct Meeting<'a> {
    pub(crate) colliders: [&'a ColliderState; 2],
    pub(crate) pair: PiecePair<'a>,
    pub(crate) frame: &'a Frame,
    pub(crate) normal: DVector,
    pub(crate) separation: f32,
    /// Of the second against the first.
    pub(crate) velocity: Vector,
}

impl Meeting<'_> {
    #[inline(always)]
    pub(crate) fn is_one_way(colliders: [&ColliderState; 2], pair: PiecePair<'_>) -> bool {
        (0..2).any(|side| colliders[side].solid_side(pair.indices[side]).is_some())
    }

    /// Whether a one-way piece lets the other through. What it has carried so far stays on it,
    /// however deep it sinks or far over the end it leans.
    pub(crate) fn is_open(&self, is_carried: bool, tolerance: &Tolerance) -> bool {
        let is_carried =
            is_carried && self.colliders.iter().all(|own| own.kind != BodyKind::Character);
        let through = -through_depth(tolerance.margin);
        (0..2).any(|side| {
            let Some(solid) = self.colliders[side].solid_side(self.pair.indices[side]) else {
                return false;
            };
            // The normal that the pair would have on the flat of the solid side.
            let flat = if side == 0 { widen(solid) } else { -self.frame.vector(widen(solid)) };
            let outward =
                if side == 0 { self.normal } else { -self.frame.local_vector(self.normal) };
            // A round body meets the end of a piece at a steep normal even from beside it.
            let is_from_beside = || {
                let velocity = widen(self.velocity);
                -velocity.dot(flat) < SOLID_SIDE * velocity.length()
                    && self.pair.difference(self.frame).gap_along(flat) < through.into()
            };
            !faces_solid_side(solid, outward)
                || (!is_carried && (self.separation < through || is_from_beside()))
        })
    }
}

/// Whether an `outward` normal is on the side of a one-way piece that faces along `solid`.
#[inline]
pub(crate) fn faces_solid_side(solid: Vector, outward: DVector) -> bool {
    widen(solid).dot(outward) >= SOLID_SIDE
}

/// What is deeper than this in a one-way piece, and not carried by it, is on its way through.
#[inline]
pub(crate) fn through_depth(margin: f32) -> f32 {
    2.0 * margin
}
