//! Holds outlines to a number of vertices, without letting them cross.
//!
//! The vertex that holds least area goes first (Visvalingam and Whyatt, 1993), provided that no
//! other lies in the triangle that it sweeps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use carom::d2::{Aabb, Bvh};

use super::lattice::{Point, Ring, turn};
use crate::error::Result;

/// The rings must not touch. One that leaves another no way to meet the budget is left out.
pub(super) fn within(rings: &[Ring], budget: usize) -> Result<Vec<Ring>> {
    let mut vertices = Vec::new();
    for (ring, points) in rings.iter().enumerate() {
        let (first, count) = (vertices.len(), points.len());
        vertices.extend(points.iter().enumerate().map(|(index, &point)| Vertex {
            point,
            ring,
            neighbours: [count - 1, 1].map(|step| first + (index + step) % count),
            live: true,
        }));
    }
    let boxes: Vec<_> = vertices.iter().map(|vertex| bounds(&[vertex.point])).collect();
    let counts = rings.iter().map(Vec::len).collect();
    let mut outlines = Outlines { vertices, counts, index: Bvh::new(&boxes)? };

    while outlines.counts.iter().any(|&count| count > budget) {
        if !outlines.reduce(budget, false)? && !outlines.reduce(budget, true)? {
            break;
        }
    }
    let mut reduced = vec![Ring::new(); rings.len()];
    for vertex in outlines.vertices.iter().filter(|vertex| outlines.stands(vertex)) {
        reduced[vertex.ring].push(vertex.point);
    }
    reduced.retain(|ring| !ring.is_empty());
    Ok(reduced)
}

struct Vertex {
    point: Point,
    ring: usize,
    neighbours: [usize; 2],
    live: bool,
}

struct Outlines {
    vertices: Vec<Vertex>,
    /// For each ring; 0 once it is left out.
    counts: Vec<usize>,
    index: Bvh,
}

impl Outlines {
    fn stands(&self, vertex: &Vertex) -> bool {
        vertex.live && self.counts[vertex.ring] > 0
    }

    fn triangle(&self, index: usize) -> [Point; 3] {
        let [before, after] = self.vertices[index].neighbours;
        [before, index, after].map(|index| self.vertices[index].point)
    }

    fn entry(&self, index: usize) -> Reverse<(i64, usize)> {
        let [a, b, c] = self.triangle(index);
        Reverse((turn(a, b, c).abs(), index))
    }

    /// Removes what vertices it can, and says whether there were any. With `evict`, other rings
    /// give way.
    fn reduce(&mut self, budget: usize, evict: bool) -> Result<bool> {
        let mut queue: BinaryHeap<_> = (0..self.vertices.len()).map(|i| self.entry(i)).collect();
        let (mut found, mut progress) = (Vec::new(), false);
        while let Some(entry @ Reverse((_, index))) = queue.pop() {
            let Vertex { ring, live, neighbours: [before, after], .. } = self.vertices[index];
            if !live || self.counts[ring] <= budget || entry != self.entry(index) {
                continue;
            }
            let triangle = self.triangle(index);
            self.index.overlapping(bounds(&triangle), &mut found)?;
            let in_the_way: Vec<_> = (found.iter().map(|&item| &self.vertices[item as usize]))
                .filter(|other| self.stands(other) && !triangle.contains(&other.point))
                .filter(|other| covers(triangle, other.point))
                .map(|other| other.ring)
                .collect();
            if in_the_way.iter().any(|&other| !evict || other == ring) {
                continue;
            }
            in_the_way.into_iter().for_each(|other| self.counts[other] = 0);
            self.vertices[index].live = false;
            self.vertices[before].neighbours[1] = after;
            self.vertices[after].neighbours[0] = before;
            self.counts[ring] -= 1;
            queue.extend([self.entry(before), self.entry(after)]);
            progress = true;
        }
        Ok(progress)
    }
}

fn bounds(points: &[Point]) -> Aabb {
    Aabb::from_points(points.iter().map(|point| [point.x as f32, point.y as f32]))
}

/// For a point within the triangle's bounds. Its edges count.
fn covers([a, b, c]: [Point; 3], point: Point) -> bool {
    let sides = [turn(a, b, point), turn(b, c, point), turn(c, a, point)];
    sides.iter().all(|&side| side >= 0) || sides.iter().all(|&side| side <= 0)
}
