//! The large faces of a mesh's hull, which it rests on. Its pieces end exactly there.

use super::dim::{DIM, Vector, narrow};
use super::error::Target;
use super::reduce::hull_within;
use super::region::Plane;
use super::shape::Core;
use super::shape::moments::facet_normal;

/// The corners of the hull that they are found on.
const CORNERS: usize = 96;

/// In skins: what counts as in a plane, and the side of the smallest face.
const FLUSH: f32 = 0.002;
const SMALLEST: f64 = 4.0;

/// Times that a lift is adjusted to the rounding that it leaves.
const LIFTS: usize = 2;

pub(super) struct Feet {
    planes: Vec<Plane>,
    flush: f32,
}

impl Feet {
    pub(super) fn of(points: &[Vector], skin: f32) -> Self {
        let (flush, mut planes) = (FLUSH * skin, Vec::new());
        if let Core::Hull(hull) = hull_within(points, CORNERS, flush) {
            let least = (SMALLEST * f64::from(skin)).powi(DIM as i32 - 1) * (DIM - 1) as f64;
            for (face, normal) in hull.normals.iter().enumerate() {
                let offset = hull.vertices.get(hull.face(face)[0] as usize).dot(normal);
                let plane = Plane { normal, offset };
                if hull.facets(face).map(|own| facet_normal(own).length()).sum::<f64>() >= least
                    && points.iter().all(|&own| plane.height(own) <= flush)
                {
                    planes.push(plane);
                }
            }
        }
        Self { planes, flush }
    }

    /// The points that span each foot, to within `slack` along it.
    pub(super) fn corners_among(&self, points: &[Vector], slack: f32) -> Vec<Vector> {
        let mut corners = Vec::new();
        for plane in &self.planes {
            let is_on = |own: &Vector| plane.height(*own) >= -self.flush;
            let on: Vec<_> = points.iter().copied().filter(is_on).collect();
            if !on.is_empty() {
                corners.extend(hull_within(&on, CORNERS, slack).corners().map(narrow));
            }
        }
        corners
    }

    /// Draws a thin core in from each foot by the rounding that it gets, where it then does not
    /// stray. A sheet with nothing behind it has no room to move, but its edges do.
    pub(super) fn lift(&self, mut core: Core, target: &Target<'_>) -> Core {
        for plane in (0..LIFTS).flat_map(|_| &self.planes) {
            let rounding = target.rounding_of(&core);
            let excess = |corner: Vector| (plane.height(corner) + rounding).max(0.0);
            let corners = || core.corners().map(narrow);
            if corners().any(|own| excess(own) > self.flush) {
                let lifted = corners().map(|own| own - plane.normal * excess(own)).collect();
                let lifted = Core::hull_of(lifted);
                core = if target.stray_of(&lifted).is_none() { lifted } else { core };
            }
        }
        core
    }
}
