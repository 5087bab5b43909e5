//! The outline of a convex piece.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::dim::{DVector, Rotation, Vector, narrow};
use super::shape::drawn::{HORIZON, sample_angles};
use super::shape::{Convex, Core};
use crate::base::each::Each;

/// A convex part of a shape, to be drawn. [`Shape::facets`](super::Shape::facets) lists them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Facet {
    /// Counter-clockwise. A segment has two, and a point has one.
    pub corners: Vec<Vector>,
    /// The segment, tile or part that it shows, numbered as in a hit.
    pub piece: u32,
}

impl Facet {
    pub(crate) fn add_face(facets: &mut Vec<Self>, ring: &[Vector], piece: u32) {
        facets.push(Self { corners: ring.to_vec(), piece });
    }
}

impl Convex {
    pub(crate) fn facets(&self, segments: usize, piece: u32) -> Vec<Facet> {
        vec![Facet { corners: self.outline(segments), piece }]
    }

    pub(crate) fn visit_edges(&self, segments: usize, visit: &mut dyn FnMut(Vector, Vector)) {
        let ring = self.outline(segments);
        let is_open = ring.len() == 2 || matches!(self.core, Core::HalfSpace { .. });
        for index in 0..if is_open { 1 } else { ring.len() } {
            visit(ring[index], ring[(index + 1) % ring.len()]);
        }
    }

    fn outline(&self, segments: usize) -> Vec<Vector> {
        let mut ring = match &self.core {
            Core::HalfSpace { point, normal } => {
                let (point, along) = (point + normal * self.radius, normal.perp() * HORIZON);
                let depth = normal * HORIZON;
                return vec![
                    point - along,
                    point + along,
                    point + along - depth,
                    point - along - depth,
                ];
            }
            Core::Smooth(smooth) => {
                let toward = |angle| DVector::new(libm::cos(angle), libm::sin(angle));
                let rim = |angle| narrow(smooth.rim_and_normal(toward(angle))[0]);
                sample_angles(4, segments).map(rim).collect()
            }
            core => core.corners().map(narrow).collect::<Vec<_>>(),
        };
        if matches!(self.core, Core::Cuboid { .. } | Core::Column(_)) {
            ring.swap(2, 3);
        }
        // The two samples beside an axis are one corner, unless an edge lies between them.
        let same = 1e-5 * ring.iter().map(|corner| corner.distance(ring[0])).fold(0.0, f32::max);
        ring.dedup_by(|a, b| a.distance(*b) <= same);
        if ring.len() > 1 && ring[0].distance(ring[ring.len() - 1]) <= same {
            ring.pop();
        }
        let area = ring.array_windows().map(|&[a, b]| (a - ring[0]).perp_dot(b - ring[0]));
        if area.sum::<f32>() < 0.0 {
            ring.reverse();
        }
        if self.radius > 0.0 { rounded(&ring, self.radius, segments) } else { ring }
    }
}

/// Puts an arc around each corner of a counter-clockwise ring.
fn rounded(ring: &[Vector], radius: f32, segments: usize) -> Vec<Vector> {
    let mut outline = Vec::new();
    for (index, &corner) in ring.iter().enumerate() {
        let [before, after] = [ring.len() - 1, 1].each(|step| ring[(index + step) % ring.len()]);
        let [first, last] =
            [corner - before, after - corner].each(|edge| -edge.normalize_or(Vector::Y).perp());
        let is_alone = ring.len() == 1;
        let turn = libm::atan2f(first.perp_dot(last).abs(), first.dot(last));
        let turn = if is_alone { TAU } else { turn };
        let steps = (turn / FRAC_PI_2 * segments as f32).round().max(1.0) as usize;
        outline.extend((0..steps + usize::from(!is_alone)).map(|step| {
            corner + Rotation::from_angle(turn * step as f32 / steps as f32) * first * radius
        }));
    }
    outline
}
