//! How far a hull strays from the mesh that it stands for.

use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::kernels::Shear;
use super::math::BoxCast;
use super::math::Frame;
use super::query::{Difference, project};
use super::shape::{Convex, Core, Shape};
use crate::base::each::Each;

/// A sample fails at this share of the tolerance, which bounds how finely a facet is ever split.
const FAILING_SHARE: f32 = 0.75;

/// A mesh or a polyline, with the solid inside it if it is closed.
pub(super) struct Target<'a> {
    pub(super) surface: &'a Shape,
    pub(super) is_closed: bool,
    pub(super) tolerance: f32,
}

/// A point of a hull that is too far from the target, and the facet that is nearest to it.
#[derive(Clone, Copy)]
pub(super) struct Stray {
    distance: f32,
    pub(super) facet: u32,
}

impl Target<'_> {
    /// `None` proves that all of the hull's boundary is within the tolerance of the target.
    pub(super) fn stray_of(&self, hull: &Core) -> Option<Stray> {
        let mut open = boundary(hull);
        let worst = (open.iter().map(|facet| self.measure(middle(facet))))
            .max_by(|a, b| a.distance.total_cmp(&b.distance));
        let fails = |sample: &Stray| sample.distance > FAILING_SHARE * self.tolerance;
        if let Some(worst) = worst.filter(fails) {
            return Some(worst);
        }
        while let Some(corners) = open.pop() {
            let center = middle(&corners);
            let sample = self.measure(center);
            if fails(&sample) {
                return Some(sample);
            }
            // Distance grows no faster than a point moves, and that from one facet is convex.
            let is_near =
                |corner: &Vector| sample.distance + corner.distance(center) <= self.tolerance;
            let facet = self.surface.piece(sample.facet);
            if !corners.iter().all(is_near)
                && !corners.iter().all(|&at| reaches(&facet, at, self.tolerance))
            {
                open.extend(halves(corners));
            }
        }
        None
    }

    /// The distance of a point, which is negative inside the solid.
    fn measure(&self, point: Vector) -> Stray {
        let nearest = project(self.surface, &Frame::IDENTITY, point, f64::INFINITY);
        let (distance, facet) = nearest.map_or((0.0, 0), |hit| (hit.distance, hit.piece));
        let matters = self.is_closed && distance > (1.0 - FAILING_SHARE) * self.tolerance;
        Stray { distance: if matters && self.holds(point) { -distance } else { distance }, facet }
    }

    /// Whether a ray from `point` crosses an odd number of facets. Where shells overlap that is
    /// false, which only costs pieces.
    fn holds(&self, point: Vector) -> bool {
        // Along no axis or diagonal, where the edges of a model tend to lie.
        let direction = DVector::from_slice(&[0.531, 0.782, 0.326]).normalize();
        let (shear, mut is_inside) = (Shear::new(widen(point), direction), false);
        let cast =
            BoxCast { center: point, half_extents: Vector::ZERO, velocity: narrow(direction) };
        self.surface.visit_cast(cast, f32::INFINITY, |facet| {
            let corners = self.surface.facet_corners(facet);
            is_inside ^= corners.is_some_and(|corners| shear.distance(&corners).is_some());
            f32::INFINITY
        });
        is_inside
    }
}

/// Whether `point` is within `distance` of a piece.
pub(super) fn reaches(piece: &Convex, point: Vector, distance: f32) -> bool {
    let (dot, frame) = (Convex { core: Core::Point(Vector::ZERO), radius: 0.0 }, Frame::IDENTITY);
    Difference { a: piece, b: &dot, frame: &frame.shifted(widen(point)) }.is_within(distance.into())
}

/// The triangles, or in 2D the edges, that bound a core.
pub(super) fn boundary(core: &Core) -> Vec<[Vector; DIM]> {
    if let Core::Hull(hull) = core {
        let facets = (0..hull.normals.len()).flat_map(|face| hull.facets(face));
        return facets.map(|facet| facet.each(narrow)).collect();
    }
    let corners: Vec<_> = core.corners().map(narrow).collect();
    let facet = |first: usize| std::array::from_fn(|i| corners[(first + i) % corners.len()]);
    (0..if corners.len() > DIM { corners.len() } else { 2 }).map(facet).collect()
}

fn middle(corners: &[Vector; DIM]) -> Vector {
    corners.iter().sum::<Vector>() / DIM as f32
}

/// A facet cut in two at the middle of its longest edge. Rounding may leave nothing to cut.
fn halves(corners: [Vector; DIM]) -> impl Iterator<Item = [Vector; DIM]> {
    let length = |first: usize| corners[first].distance_squared(corners[(first + 1) % DIM]);
    let first =
        (1..DIM).fold(0, |best, next| if length(next) > length(best) { next } else { best });
    let ends = [first, (first + 1) % DIM];
    let cut = 0.5 * (corners[ends[0]] + corners[ends[1]]);
    ends.into_iter().filter(move |_| !corners.contains(&cut)).map(move |end| {
        let mut half = corners;
        half[end] = cut;
        half
    })
}
