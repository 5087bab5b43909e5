//! The large faces of a mesh's hull, which it rests on. Its pieces end exactly there.

use super::dim::{DIM, Vector, narrow};
use super::reduce::hull_within;
use super::region::Plane;
use super::shape::Core;
use super::shape::moments::facet_normal;

/// The corners of the hull that they are found on.
const CORNERS: usize = 96;

/// In skins: what counts as in a plane, and the side of the smallest face.
const FLUSH: f32 = 0.002;
const SMALLEST: f64 = 8.0;

/// Times that a lift is adjusted to the rounding that it leaves.
const LIFTS: usize = 3;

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

    /// A thin core, drawn in from the feet by the `rounding` that it gets, if it is that near any.
    /// Unless it is for `all`, it stays on those that it lies along.
    pub(super) fn lift(
        &self,
        core: &Core,
        all: bool,
        rounding: impl Fn(&Core) -> f32,
    ) -> Option<Core> {
        let mut lifted = None;
        for _ in 0..LIFTS {
            let by = rounding(lifted.as_ref().unwrap_or(core));
            let stands = |plane: &&Plane| {
                all || core.corners().any(|own| plane.height(narrow(own)) < -3.0 * by)
            };
            let planes: Vec<_> = self.planes.iter().filter(stands).collect();
            let lift = |corner: Vector| {
                let moved = planes.iter().fold(corner, |own, plane| {
                    own - plane.normal * (plane.height(own) + by).max(0.0)
                });
                corner + (moved - corner).clamp_length_max((DIM as f32).sqrt() * by)
            };
            let corners: Vec<_> = core.corners().map(narrow).map(lift).collect();
            if by == 0.0 || core.corners().map(narrow).eq(corners.iter().copied()) {
                break;
            }
            lifted = Some(Core::hull_of(corners));
        }
        lifted
    }
}
