//! A shape as flat facets and straight edges, to be drawn. Collisions never use them.

use super::dim::{DIM, Vector};
use super::{Facet, Shape};

/// How far a half-space is drawn to each side, in world units.
pub(crate) const HORIZON: f32 = 1e4;

/// Curves are sampled this far to each side of an axis, in radians, so that both ends of an edge
/// or a face across that axis are found.
pub(crate) const NUDGE: f64 = 1e-6;

const MOST_SEGMENTS: u32 = 64;

/// With more pieces than this, each is too small a part of the picture for fine curves.
const FEW_PIECES: u32 = 256;

impl Shape {
    /// The shape as a renderer needs it, in its own axes: convex polygons in 2D, triangles in 3D.
    ///
    /// A quarter turn of a curve gets `segments` straight parts, from 1 to 64, or one if the shape
    /// has hundreds of pieces. A half-space ends 10,000 units from its origin. In 3D, height
    /// fields and voxels give only the faces that can be seen.
    pub fn facets(&self, segments: u32) -> impl Iterator<Item = Facet> {
        let segments = self.affordable(segments);
        self.piece_indices().flat_map(move |index| {
            let (mut facets, part) = (Vec::new(), self.part_of(index));
            // A polygon is filled, but of a solid only the outside is seen.
            let mut add = |ring: &[Vector]| Facet::add_face(&mut facets, ring, part);
            if DIM == 3 && self.as_lattice().is_some_and(|own| own.visit_exposed(index, &mut add)) {
                return facets;
            }
            self.piece(index).facets(segments, part)
        })
    }

    pub(crate) fn visit_edges(&self, segments: u32, visit: &mut dyn FnMut(Vector, Vector)) {
        for index in self.piece_indices() {
            let mut outline = |ring: &[Vector]| {
                for corner in 0..if DIM == 2 { 1 } else { ring.len() } {
                    visit(ring[corner], ring[(corner + 1) % ring.len()]);
                }
            };
            if !self.as_lattice().is_some_and(|own| own.visit_exposed(index, &mut outline)) {
                self.piece(index).visit_edges(self.affordable(segments), visit);
            }
        }
    }

    fn affordable(&self, segments: u32) -> usize {
        if self.piece_count() > FEW_PIECES { 1 } else { segments.clamp(1, MOST_SEGMENTS) as usize }
    }
}

/// The angles that sample `quarters` quarter turns, each from just after its start to just before
/// its end.
pub(crate) fn sample_angles(quarters: usize, segments: usize) -> impl Iterator<Item = f64> + Clone {
    const QUARTER: f64 = std::f64::consts::FRAC_PI_2;
    let within = move |step| NUDGE + (QUARTER - 2.0 * NUDGE) * step as f64 / segments as f64;
    (0..quarters)
        .flat_map(move |quarter| (0..=segments).map(move |i| quarter as f64 * QUARTER + within(i)))
}
