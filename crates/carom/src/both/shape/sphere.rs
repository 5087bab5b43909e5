//! Bounding spheres, and the search for the smallest.

use arrayvec::ArrayVec;

use super::dim::{DIM, DVector, Vector, narrow, widen};

/// The search ends when no point is outside by more than this share of the radius.
const SNUG: f64 = 1e-5;

/// The most rounds of the search. Corners need about five; curved outlines converge more slowly.
const MOST_ROUNDS: usize = 24;

/// A point adds no dimension if the squared sine of its angle to the others' span is below this.
const DEPENDENT: f64 = 1e-20;

/// The points that hold a ball in place, and room for one more.
type Pins = ArrayVec<DVector, { DIM + 2 }>;

/// A ball that holds a shape. In 2D it is a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sphere {
    /// The middle.
    pub center: Vector,
    /// The distance from the middle to the surface.
    pub radius: f32,
}

impl Sphere {
    /// Holds every accepted coordinate.
    pub(crate) const EVERYTHING: Self = Self { center: Vector::ZERO, radius: 1e12 };

    pub(super) fn around_points(points: impl Iterator<Item = DVector> + Clone) -> Self {
        let far_point = |center| furthest_from(center, points.clone());
        Self::around(far_point, |center| far_point(center).distance(center))
    }

    /// About the smallest ball around a set, by pivoting as in Gärtner's "Fast and robust smallest
    /// enclosing balls". `far_point` only guides the centre; `reach` must bound the distance to it.
    pub(super) fn around(
        far_point: impl Fn(DVector) -> DVector,
        reach: impl Fn(DVector) -> f64,
    ) -> Self {
        let (mut center, mut radius) = (far_point(DVector::ZERO), 0.0);
        let mut pins = Pins::from_iter([center]);
        let mut best = (f64::INFINITY, center);
        for _ in 0..MOST_ROUNDS {
            let far = far_point(center);
            if far.distance(center) < best.0 {
                best = (far.distance(center), center);
            }
            if best.0 <= radius * (1.0 + SNUG) {
                break;
            }
            (pins, center, radius) = smallest_through(far, &pins);
        }
        let center = narrow(best.1);
        let exact = reach(widen(center));
        let radius = exact as f32;
        Self { center, radius: if f64::from(radius) < exact { radius.next_up() } else { radius } }
    }
}

/// The point that is furthest from `center`, or `center` if there is none.
pub(super) fn furthest_from(center: DVector, points: impl Iterator<Item = DVector>) -> DVector {
    let measured = points.map(|point| (point.distance_squared(center), point));
    measured.fold((0.0, center), |best, next| if next.0 > best.0 { next } else { best }).1
}

/// The pins, centre and radius of the smallest ball that has `point` on it and `others` in it.
fn smallest_through(point: DVector, others: &[DVector]) -> (Pins, DVector, f64) {
    let mut best = (Pins::from_iter([point]), point, f64::INFINITY);
    for subset in (1..1u32 << others.len()).filter(|subset| subset.count_ones() <= DIM as u32) {
        let chosen = (0..others.len()).filter(|i| subset >> i & 1 == 1).map(|i| others[i]);
        let pins: Pins = [point].into_iter().chain(chosen).collect();
        let Some(center) = circumcenter(&pins) else { continue };
        let radius = others.iter().fold(point.distance(center), |r, p| r.max(p.distance(center)));
        if radius < best.2 {
            best = (pins, center, radius);
        }
    }
    best
}

/// The point in the span of `pins` that is equally far from them all, if they are independent.
fn circumcenter(pins: &[DVector]) -> Option<DVector> {
    let (mut center, mut axes) = (DVector::ZERO, Pins::new());
    for edge in pins[1..].iter().map(|pin| pin - pins[0]) {
        let axis = axes.iter().fold(edge, |rest, &axis| rest.reject_from(axis));
        if axis.length_squared() <= DEPENDENT * edge.length_squared() {
            return None;
        }
        center += axis * ((0.5 * edge - center).dot(edge) / axis.length_squared());
        axes.push(axis);
    }
    Some(pins[0] + center)
}
