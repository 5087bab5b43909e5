//! The vector nearest to a wanted one that keeps to the right side of some planes. It is how a
//! velocity slides along walls and creases, and how a shape gets out of several overlaps at once.

use super::dim::{DIM, Vector};
use crate::base::tuning::WEDGED;

/// The vectors `v` for which `v · normal ≥ least`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub(crate) normal: Vector,
    pub(crate) least: f32,
}

/// The vector nearest to `wanted` within every bound, unless they contradict each other.
pub(crate) fn solve_planes(wanted: Vector, bounds: &[Plane]) -> Option<Vector> {
    let size = bounds.iter().fold(wanted.length(), |size, bound| size.max(bound.least));
    within(wanted, bounds, [Vector::ZERO; DIM], 0, 1e-5 * size)
}

/// Seidel's incremental method: where the answer so far breaks a bound, the true one lies on its
/// plane. The first `held` of the `axes` are those along which `wanted` may no longer move.
fn within(
    wanted: Vector,
    bounds: &[Plane],
    mut axes: [Vector; DIM],
    held: usize,
    rounding: f32,
) -> Option<Vector> {
    let mut best = wanted;
    for (index, &Plane { normal, least }) in bounds.iter().enumerate() {
        let shortfall = least - best.dot(normal);
        if shortfall <= rounding {
            continue;
        }
        let free = axes[..held].iter().fold(normal, |rest, &axis| rest - axis * rest.dot(axis));
        let (axis, room) = free.normalize_and_length();
        if held == DIM || room < WEDGED {
            // Two facets of one curved wall are no wedge: the better of them will do.
            if shortfall <= WEDGED * best.length() && axes[0].dot(normal) > 0.5 {
                best += normal * shortfall;
                continue;
            }
            return None;
        }
        axes[held] = axis;
        let on_plane = wanted + axis * ((least - wanted.dot(normal)) / room);
        best = within(on_plane, &bounds[..index], axes, held + 1, rounding)?;
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::super::testing::Random;
    use super::*;

    #[test]
    fn no_sampled_vector_within_the_bounds_is_nearer() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let bound = |_| Plane { normal: random.direction(), least: random.between(-1.0, 0.0) };
            let bounds: Vec<_> = (0..5).map(bound).collect();
            let allows = |v: Vector| bounds.iter().all(|b| v.dot(b.normal) >= b.least - 1e-3);
            let wanted = random.vector(3.0);
            let Some(found) = solve_planes(wanted, &bounds) else { continue };
            assert!(allows(found));
            for other in (0..300).map(|_| random.vector(3.0)).filter(|&other| allows(other)) {
                assert!(other.distance(wanted) >= found.distance(wanted) - 0.02);
            }
        }
    }

    #[test]
    fn opposed_planes_that_close_in_leave_nothing() {
        let bounds = [Vector::X, -Vector::X].map(|normal| Plane { normal, least: 1.0 });
        assert_eq!(solve_planes(Vector::Y, &bounds), None);
    }
}
