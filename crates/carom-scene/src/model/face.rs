//! Cuts a face of any shape into triangles.

use carom::glam::{DVec2, DVec3, Vec3};
use earcut::Earcut;

/// Keeps its memory from one face to the next.
#[derive(Default)]
pub(super) struct Triangulator {
    clipper: Earcut<f64>,
    outline: Vec<DVec2>,
    ears: Vec<usize>,
    /// For each corner, the first and the last corner that an ear joins it to.
    reach: Vec<[usize; 2]>,
    unclipped: Vec<usize>,
    triangles: Vec<[usize; 3]>,
}

impl Triangulator {
    /// Triangles that cover the face and are wound as it is, as indices into its `corners`. There
    /// are always n - 2, with every edge of the face, so one that is not flat leaves no hole.
    pub(super) fn triangulate(&mut self, corners: &[[f32; 3]]) -> &[[usize; 3]] {
        self.flatten(corners);
        self.triangles.clear();
        let fan = (2..corners.len()).map(|last| [0, last - 1, last]);
        if corners.len() == 3 || fan.clone().all(|triangle| self.turn(triangle) > 0.0) {
            self.triangles.extend(fan);
        } else {
            self.clipper.earcut(self.outline.iter().map(DVec2::to_array), &[], &mut self.ears);
            self.clip_along_ears();
        }
        &self.triangles
    }

    /// Earcut skips corners that look straight in the outline, though they may not be so in space,
    /// and gives up where the outline crosses itself. This follows its cuts, and skips nothing.
    fn clip_along_ears(&mut self) {
        let count = self.outline.len();
        self.reach.clear();
        self.reach.extend((0..count).map(|corner| [corner; 2]));
        self.reach[count - 1][0] = 0;
        for &[a, b, c] in self.ears.as_chunks().0 {
            for corner in [a, b, c] {
                let [first, last] = self.reach[corner];
                self.reach[corner] = [first.min(a).min(b).min(c), last.max(a).max(b).max(c)];
            }
        }
        self.unclipped.clear();
        for next in 0..count {
            while let [.., before, tip] = self.unclipped[..] {
                let ear = [before, tip, next];
                let is_cut_off = self.reach[next][0] < tip;
                if !(is_cut_off || self.reach[tip][1] <= next && self.turn(ear) == 0.0) {
                    break;
                }
                self.triangles.push(ear);
                self.unclipped.pop();
            }
            self.unclipped.push(next);
        }
    }

    fn turn(&self, triangle: [usize; 3]) -> f64 {
        let [a, b, c] = triangle.map(|corner| self.outline[corner]);
        (b - a).perp_dot(c - a)
    }

    /// Projects the face along its mean normal (Newell's), and drops the axis that it is most
    /// across, so that it winds counter-clockwise.
    fn flatten(&mut self, corners: &[[f32; 3]]) {
        let widen = |corner: &[f32; 3]| Vec3::from_array(*corner).as_dvec3();
        let points = corners.iter().map(|corner| widen(corner) - widen(&corners[0]));
        let normal: DVec3 =
            points.clone().zip(points.clone().skip(1)).map(|(a, b)| a.cross(b)).sum();
        let inverse = normal / normal.length_squared().max(f64::MIN_POSITIVE);
        let in_plane = points.map(|point| point - inverse * point.dot(normal));
        let axis = normal.abs().max_position();
        let (u, v, side) = ((axis + 1) % 3, (axis + 2) % 3, normal[axis].signum());
        self.outline.clear();
        self.outline.extend(in_plane.map(|point| DVec2::new(point[u], side * point[v])));
    }
}
