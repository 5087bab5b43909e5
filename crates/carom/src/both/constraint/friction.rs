//! Coulomb friction, for one manifold or for eight.
//!
//! It acts once for a manifold, at the centre of its points, in three ways: against sliding,
//! against twisting about the normal, and against rolling. Each is an impulse that would stop that
//! motion, cut back to a disc whose radius is in proportion to the manifold's normal impulse.

use super::dim::{DIM, NO_SPIN, Spin, Vector};
use crate::base::real::{Real, dot, minus, plus, times};
use crate::base::tuning::LEAST_WEIGHT;

/// The accumulated impulses on the second body of a manifold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impulses {
    pub(crate) sliding: Vector,
    /// Twisting and rolling together.
    pub(crate) turning: Spin,
}

impl Impulses {
    pub(crate) const ZERO: Self = Self { sliding: Vector::ZERO, turning: NO_SPIN };

    #[inline(always)]
    pub(crate) fn times(self, scale: f32) -> Self {
        Self { sliding: self.sliding * scale, turning: self.turning * scale }
    }
}

/// How much a point counts toward the centre.
#[inline(always)]
pub(crate) fn weight<R: Real>(separation: R, slop: R) -> R {
    let one = slop.like(1.0);
    (one - separation / slop).at_least(one.like(LEAST_WEIGHT)).at_most(one)
}

/// The centre of some points, and their mean distance from it: the lever that resists twisting.
#[inline(always)]
pub(crate) fn center<R: Real>(points: &[[R; DIM]], weights: &[R]) -> ([R; DIM], R) {
    let zero = weights[0].like(0.0);
    let (mut sum, mut total, mut lever) = ([zero; DIM], zero.like(f32::MIN_POSITIVE), zero);
    for index in 0..points.len() {
        (sum, total) = (plus(sum, points[index], weights[index]), total + weights[index]);
    }
    let share = zero.like(1.0) / total;
    let center = times(sum, share);
    for index in (0..points.len()).filter(|_| DIM == 3) {
        let offset = minus(points[index], center);
        lever = lever + dot(offset, offset).root() * weights[index];
    }
    (center, lever * share)
}

/// The most angular impulse against twisting, for each unit of normal impulse.
#[inline(always)]
pub(crate) fn twist_limit<R: Real>(friction: R, lever: R, spinning_resistance: R) -> R {
    friction * lever + spinning_resistance
}

/// One inverse effective mass for the rows of a friction, which keeps it opposite to the slip. It
/// is the greatest in any direction, so that no sweep overshoots: with a warm start that would
/// ring. `own` is that of each row, and `shared` is how the first and the last act on each other.
#[inline(always)]
pub(crate) fn inverse_mass<R: Real, const N: usize>(own: [R; N], shared: R) -> R {
    let mean = (own[0] + own[N - 1]) * shared.like(0.5);
    if N == 1 {
        return mean;
    }
    let scale = shared.like(1.0) / mean.at_least(shared.like(f32::MIN_POSITIVE));
    let (apart, shared) = ((own[0] - mean) * scale, shared * scale);
    mean + mean * (apart * apart + shared * shared).root()
}

/// The nearest impulse to `wanted` that is no larger than `limit`.
#[inline(always)]
pub(crate) fn bounded<R: Real, const N: usize>(mut wanted: [R; N], limit: R) -> [R; N] {
    if let [only] = &mut wanted[..] {
        *only = only.at_most(limit).at_least(limit.like(0.0) - limit);
        return wanted;
    }
    let size = dot(wanted, wanted).root().at_least(limit.like(f32::MIN_POSITIVE));
    times(wanted, limit.at_most(size) / size)
}
