//! The convex hull of points in space as triangles, by Clarkson and Shor's incremental method.
//!
//! Points are added in a scrambled order, which takes O(n log n) expected time whatever their
//! arrangement. Which side of a triangle a point is on is decided exactly, so the surface is closed
//! and convex for any input, and no tolerance is needed here.

use robust::{Coord3D, orient3d};

use super::dim::DVector;
use crate::base::each::Each;

pub(super) struct Triangle {
    /// Counter-clockwise seen from outside.
    pub(super) corners: [u32; 3],
    /// Neighbour `i` lies across the edge that starts at corner `i`.
    pub(super) neighbours: [u32; 3],
    /// Outward, and as long as twice the area.
    pub(super) normal: DVector,
    /// Points still to be added that lie above this triangle. Each is in one such list.
    outside: Vec<u32>,
    removed: bool,
}

impl Triangle {
    /// The start, the end and the triangle beyond each edge.
    pub(super) fn edges(&self) -> [(u32, u32, u32); 3] {
        [0, 1, 2].each(|i| (self.corners[i], self.corners[(i + 1) % 3], self.neighbours[i]))
    }
}

/// The hull of `points`, of which the four in `tetrahedron` do not lie in a plane.
pub(super) fn triangles(points: &[DVector], tetrahedron: [u32; 4]) -> Vec<Triangle> {
    let (below, starting_at) = (vec![None; points.len()], vec![0; points.len()]);
    let mut builder = Builder { points, triangles: Vec::new(), below, starting_at };
    builder.start(tetrahedron);
    let mut order: Vec<_> = (0..points.len() as u32).collect();
    order.sort_by_cached_key(|&point| scrambled(point));
    for point in order {
        if let Some(seen) = builder.below[point as usize] {
            builder.add(point, seen as usize);
        }
    }
    builder.finish()
}

/// A fixed mixing of the bits, so that the same points always give the same hull.
fn scrambled(index: u32) -> u32 {
    const GOLDEN: u32 = 0x9e37_79b9;
    (0..3).fold(index, |bits, _| (bits ^ (bits >> 15)).wrapping_mul(GOLDEN))
}

struct Builder<'a> {
    points: &'a [DVector],
    triangles: Vec<Triangle>,
    /// For each point still to be added, the triangle that lists it as outside.
    below: Vec<Option<u32>>,
    /// For each point on the horizon, the new triangle whose horizon edge starts there.
    starting_at: Vec<u32>,
}

impl Builder<'_> {
    fn is_above(&self, point: u32, [a, b, c]: [u32; 3]) -> bool {
        let at = |index: u32| {
            let DVector { x, y, z } = self.points[index as usize];
            Coord3D { x, y, z }
        };
        orient3d(at(a), at(b), at(c), at(point)) < 0.0
    }

    fn push(&mut self, corners: [u32; 3], neighbours: [u32; 3]) {
        let [a, b, c] = corners.each(|corner| self.points[corner as usize]);
        let normal = (b - a).cross(c - a);
        self.triangles.push(Triangle {
            corners,
            neighbours,
            normal,
            outside: Vec::new(),
            removed: false,
        });
    }

    fn start(&mut self, [a, b, c, d]: [u32; 4]) {
        let [b, c] = if self.is_above(d, [a, b, c]) { [c, b] } else { [b, c] };
        self.push([a, b, c], [1, 2, 3]);
        self.push([b, a, d], [0, 3, 2]);
        self.push([c, b, d], [0, 1, 3]);
        self.push([a, c, d], [0, 2, 1]);
        self.hand_out((0..self.points.len() as u32).filter(|p| ![a, b, c, d].contains(p)), 0);
    }

    /// Gives each point to a triangle from `first` on that it lies above, if there is one.
    fn hand_out(&mut self, points: impl Iterator<Item = u32>, first: usize) {
        for point in points {
            let below =
                self.triangles[first..].iter().position(|t| self.is_above(point, t.corners));
            self.below[point as usize] = below.map(|index| (first + index) as u32);
            if let Some(index) = below {
                self.triangles[first + index].outside.push(point);
            }
        }
    }

    /// Replaces the triangles that `apex` lies above, of which `seen` is one, by a cone to it.
    fn add(&mut self, apex: u32, seen: usize) {
        let first = self.triangles.len();
        let (mut open, mut orphans) = (vec![seen], Vec::new());
        self.triangles[seen].removed = true;
        while let Some(index) = open.pop() {
            orphans.extend(std::mem::take(&mut self.triangles[index].outside));
            for (from, to, beyond) in self.triangles[index].edges() {
                let Triangle { corners, removed, .. } = self.triangles[beyond as usize];
                if removed {
                    continue;
                }
                if self.is_above(apex, corners) {
                    self.triangles[beyond as usize].removed = true;
                    open.push(beyond as usize);
                } else {
                    let new = self.triangles.len() as u32;
                    let edge = corners.iter().position(|&corner| corner == to).unwrap_or(0);
                    self.triangles[beyond as usize].neighbours[edge] = new;
                    self.starting_at[from as usize] = new;
                    self.push([from, to, apex], [beyond; 3]);
                }
            }
        }
        for index in first..self.triangles.len() {
            let following = self.starting_at[self.triangles[index].corners[1] as usize];
            self.triangles[index].neighbours[1] = following;
            self.triangles[following as usize].neighbours[2] = index as u32;
        }
        self.hand_out(orphans.into_iter().filter(|&point| point != apex), first);
    }

    fn finish(mut self) -> Vec<Triangle> {
        let numbers = self.triangles.iter().scan(0, |kept, triangle| {
            Some(std::mem::replace(kept, *kept + u32::from(!triangle.removed)))
        });
        let numbers: Vec<u32> = numbers.collect();
        self.triangles.retain(|triangle| !triangle.removed);
        for triangle in &mut self.triangles {
            triangle.neighbours = triangle.neighbours.each(|index| numbers[index as usize]);
        }
        self.triangles
    }
}
