//! A large convex region about a point that holds no obstacle (Deits and Tedrake, "IRIS", 2014).

use smallvec::SmallVec;

use super::dim::{DIM, Vector};
use super::error::Obstacle;

/// In skins: a plane stands this far short of its obstacle, and so hides those around it too.
const SETBACK: f32 = 0.35;

/// In skins: every plane is this far from the seed, which leaves room to round a thin piece.
const ROOM: f32 = 1.15;

/// The points `p` for which `p · normal <= offset`.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) normal: Vector,
    pub(super) offset: f32,
}

impl Plane {
    #[inline(always)]
    pub(super) fn height(&self, point: Vector) -> f32 {
        point.dot(self.normal) - self.offset
    }
}

#[derive(Clone, Default)]
pub(super) struct Region(Vec<Plane>);

impl Region {
    /// Cuts off the nearest obstacle until none is left. A plane follows the obstacle's facet,
    /// unless that would cut off the seed. It ends at `reach` along each axis.
    pub(super) fn around(seed: Vector, reach: f32, left: &mut Vec<Obstacle>, skin: f32) -> Self {
        let mut planes = Vec::new();
        let distance = |own: &Obstacle| own.point.distance_squared(seed);
        let mut nearest = left.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).copied();
        while let Some(Obstacle { point, normal }) = nearest.take() {
            let away = point - seed;
            let follows = away.dot(normal) >= (ROOM + SETBACK) * skin;
            let normal = if follows { normal } else { away.normalize_or(normal) };
            let plane = Plane { normal, offset: point.dot(normal) - SETBACK * skin };
            planes.push(plane);
            let (mut kept, mut least) = (0, (f32::INFINITY, 0));
            for index in 0..left.len() {
                let own = left[index];
                // One that lies on the plane may be where a piece has strayed.
                if plane.height(own.point) < 0.1 * SETBACK * skin && own.point != point {
                    left[kept] = own;
                    least = if distance(&own) < least.0 { (distance(&own), kept) } else { least };
                    kept += 1;
                }
            }
            left.truncate(kept);
            nearest = left.get(least.1).copied();
        }
        let sides = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        planes.extend(sides.map(|normal| Plane { normal, offset: seed.dot(normal) + reach }));
        Self(planes)
    }

    pub(super) fn shrink(&mut self, by: f32) {
        self.0.iter_mut().for_each(|plane| plane.offset -= by);
    }

    #[inline]
    pub(super) fn holds(&self, point: Vector) -> bool {
        self.0.iter().all(|plane| plane.height(point) <= 0.0)
    }

    /// The corners of the part of a facet that is inside.
    pub(super) fn clip(&self, facet: [Vector; DIM]) -> SmallVec<[Vector; 8]> {
        let mut ring = SmallVec::from_slice(&facet);
        for plane in &self.0 {
            if ring.iter().all(|&corner| plane.height(corner) <= 0.0) {
                continue;
            }
            let mut kept = SmallVec::new();
            for (index, &from) in ring.iter().enumerate() {
                let to = ring[(index + 1) % ring.len()];
                let (start, end) = (plane.height(from), plane.height(to));
                kept.extend((start <= 0.0).then_some(from));
                // A segment is a ring that comes back the way it went.
                if (start > 0.0) != (end > 0.0) && (DIM > 2 || index == 0) {
                    kept.push(from.lerp(to, start / (start - end)));
                }
            }
            ring = kept;
            if ring.is_empty() {
                break;
            }
        }
        ring
    }
}
