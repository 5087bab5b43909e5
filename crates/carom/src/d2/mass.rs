//! The moments of a rounded polygon: its core, a strip on each edge and a sector at each corner.

use std::f64::consts::TAU;

use super::dim::{DMatrix, DVector, Inertia};
use super::shape::{Core, moments::Moments};
use crate::base::each::Each;

/// The inertia of a body with the given second moments.
pub(super) fn inertia(second: DMatrix) -> Inertia {
    second.diagonal().element_sum() as f32
}

/// The moments of everything within `radius` of a core that [`Core::hull_of`] gave.
pub(super) fn rounded(core: &Core, radius: f64) -> Moments {
    let ring: Vec<_> = core.corners().collect();
    if let [center] = ring[..] {
        return Moments::arc(DVector::X, DVector::Y, TAU).sector(radius, 2).moved(center);
    }
    let at_edge = |index: usize| {
        let [a, b, c] = [0, 1, 2].each(|step| ring[(index + step) % ring.len()]);
        let (along, next) = ((b - a).normalize(), (c - b).normalize());
        let normal = -along.perp();
        let turn = libm::atan2(along.perp_dot(next).abs(), along.dot(next));
        Moments::cone([a, b])
            + Moments::simplex(&[a, b], a.distance(b)).extruded(normal * radius)
            + Moments::arc(normal, along, turn).sector(radius, 2).moved(b)
    };
    (0..ring.len()).map(at_edge).sum()
}
