//! Cuts a face of any shape into triangles.

use carom::glam::{DVec2, DVec3, Vec3};
use earcut::Earcut;

/// Keeps its memory from one face to the next.
#[derive(Default)]
pub(super) struct Triangulator {
    clipper: Earcut<f64>,
    outline: Vec<DVec2>,
    indices: Vec<usize>,
}

impl Triangulator {
    /// Triangles that cover the face and are wound as it is, as indices into its `corners`.
    pub(super) fn triangulate(&mut self, corners: &[[f32; 3]]) -> &[[usize; 3]] {
        self.flatten(corners);
        self.indices.clear();
        let outline = &self.outline;
        let turn =
            |[a, b, c]: [usize; 3]| (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]);
        let fan = (2..corners.len()).map(|last| [0, last - 1, last]);
        if corners.len() == 3 || fan.clone().all(|triangle| turn(triangle) > 0.0) {
            self.indices.extend(fan.flatten());
        } else {
            self.clipper.earcut(outline.iter().map(DVec2::to_array), &[], &mut self.indices);
        }
        self.indices.as_chunks().0
    }

    /// Drops the axis that the face is most across, so that it winds counter-clockwise.
    fn flatten(&mut self, corners: &[[f32; 3]]) {
        let widen = |corner: &[f32; 3]| Vec3::from_array(*corner).as_dvec3();
        let points = corners.iter().map(|corner| widen(corner) - widen(&corners[0]));
        let normal: DVec3 =
            points.clone().zip(points.clone().skip(1)).map(|(a, b)| a.cross(b)).sum();
        let axis = normal.abs().max_position();
        let (u, v, side) = ((axis + 1) % 3, (axis + 2) % 3, normal[axis].signum());
        self.outline.clear();
        self.outline.extend(points.map(|point| DVec2::new(point[u], side * point[v])));
    }
}
