//! How far a hull strays from the mesh that it stands for.

use std::collections::VecDeque;

use super::dim::{DIM, Vector, narrow, widen};
use super::math::Frame;
use super::outside::Outside;
use super::query::project;
use super::shape::{Convex, Core, Shape};
use crate::base::each::Each;

/// A sample fails at this share of the tolerance, which bounds how finely a facet is ever split.
const FAILING_SHARE: f32 = 0.92;

/// A point outside the mesh, with the direction away from it.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) point: Vector,
    pub(super) normal: Vector,
}

/// A mesh or a polyline, with any solid inside it.
pub(super) struct Target<'a> {
    pub(super) surface: &'a Shape,
    pub(super) outside: Outside,
    /// The least inner radius of a piece, and the cell of `outside`.
    pub(super) skin: f32,
}

impl Target<'_> {
    /// The radius that a core needs to be a skin thick.
    pub(super) fn rounding_of(&self, core: &Core) -> f32 {
        (self.skin - Convex { core: core.clone(), radius: 0.0 }.inner_radius()).max(0.0)
    }

    /// `None` proves that all of the hull's boundary, once rounded, is within two skins of the target.
    pub(super) fn stray_of(&self, hull: &Core) -> Option<Obstacle> {
        let rounding = self.rounding_of(hull);
        let (mut open, tolerance) = (VecDeque::from(boundary(hull)), 2.0 * self.skin - rounding);
        while let Some(corners) = open.pop_front() {
            let center = middle(&corners);
            let (point, facet) = self.nearest(center, f32::INFINITY)?;
            let mut distance = center.distance(point);
            if distance > 0.5 * (DIM as f32).sqrt() * self.skin && !self.outside.contains(center) {
                distance = -distance;
            }
            if distance > FAILING_SHARE * tolerance {
                let normal = (center - point) / distance;
                return Some(Obstacle { point: center + normal * rounding, normal });
            }
            // Distance grows no faster than a point moves, and that from one facet is convex.
            let is_near = |corner: &Vector| distance + corner.distance(center) <= tolerance;
            let facet = self.surface.piece(facet);
            if !corners.iter().all(is_near)
                && !corners.iter().all(|&at| facet.reaches(widen(at), tolerance))
            {
                open.extend(halves(corners));
            }
        }
        None
    }

    /// The nearest point of the surface within `limit`, and its facet.
    pub(super) fn nearest(&self, point: Vector, limit: f32) -> Option<(Vector, u32)> {
        project(self.surface, &Frame::IDENTITY, point, limit.into())
            .map(|hit| (hit.point, hit.piece))
    }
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
