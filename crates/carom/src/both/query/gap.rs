//! The signed distance between two convex pieces, and between two shapes.

use super::difference::{Difference, Gap};
use super::dim::{DVector, Vector, narrow, widen};
use super::gjk::{Accuracy, Cores};
use super::math::Aabb;
use super::math::Frame;
use super::pieces::{near_pairs, search_limit};
use super::shape::{Convex, Core, Shape};
use super::way_out::past_seams;
use crate::base::each::Each;

/// How far apart two shapes are, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// Negative where they overlap. For composite shapes, the least over their pieces. Where that
    /// leads into the next piece of a height field or of voxels, it is a way out of them all.
    pub distance: f32,
    /// The unit direction from the first shape toward the second.
    pub normal: Vector,
    /// The witness on the first shape.
    pub point_a: Vector,
    /// The witness on the second: `point_a + distance * normal`.
    pub point_b: Vector,
    /// The triangle, segment, tile or part of the first shape; 0 for a convex one.
    pub piece_a: u32,
    /// The same for the second shape.
    pub piece_b: u32,
}

/// The point of a shape's surface that is nearest to a given point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointHit {
    /// Negative if the given point is inside.
    pub distance: f32,
    /// The point on the surface.
    pub point: Vector,
    /// The outward unit normal there.
    pub normal: Vector,
    /// The triangle, segment, tile or part; 0 for a convex shape.
    pub piece: u32,
}

impl Difference<'_> {
    /// The signed distance if it is at most `limit`. `guess` is a likely normal, of any length.
    #[inline(always)]
    pub(crate) fn gap(&self, guess: DVector, limit: f64) -> Option<Gap> {
        self.rough_gap(guess, limit, Accuracy::EXACT)
    }

    /// The same, to some accuracy.
    #[inline(always)]
    pub(super) fn rough_gap(&self, guess: DVector, limit: f64, accuracy: Accuracy) -> Option<Gap> {
        let radius = self.radius();
        let cores = match self.quick_gap() {
            Some(gap) => gap,
            None => self.core_gap(
                guess,
                (limit + radius).max(0.0),
                Accuracy { far: accuracy.far + radius, ..accuracy },
            )?,
        };
        let distance = cores.distance - radius;
        let on_a = cores.on_a + cores.normal * f64::from(self.a.radius);
        (distance <= limit).then_some(Gap { distance, normal: cores.normal, on_a })
    }

    fn core_gap(&self, guess: DVector, limit: f64, accuracy: Accuracy) -> Option<Gap> {
        if let (Core::HalfSpace { .. }, Core::HalfSpace { .. }) = (&self.a.core, &self.b.core) {
            return None;
        }
        self.closed_form()
            .or_else(|| self.gap_of(self.rough_cores(guess, limit, accuracy), accuracy))
    }

    /// The gap between the cores by the path that works for every pair.
    #[cfg(test)]
    pub(super) fn iterated(&self, guess: DVector, limit: f64) -> Option<Gap> {
        self.gap_of(self.cores(guess, limit), Accuracy::EXACT)
    }

    #[inline]
    fn gap_of(&self, cores: Cores, accuracy: Accuracy) -> Option<Gap> {
        match cores {
            Cores::Beyond => None,
            Cores::Apart { distance, normal, on_a } => Some(Gap { distance, normal, on_a }),
            Cores::Overlapping { simplex, precision } => {
                Some(self.penetration(simplex, precision, accuracy))
            }
        }
    }

    /// Whether the pieces touch as the second moves by `shift`.
    pub(crate) fn meets_along(&self, shift: DVector) -> bool {
        self.cast(shift, 1.0).is_some()
    }

    /// Whether the signed distance is at most `limit`, which is not negative. It needs no depth.
    pub(crate) fn is_within(&self, limit: f64) -> bool {
        if let (Core::HalfSpace { .. }, Core::HalfSpace { .. }) = (&self.a.core, &self.b.core) {
            return false;
        }
        let reach = limit + self.radius();
        if self.triangles_clear(reach) {
            return false;
        }
        match self.closed_form() {
            Some(gap) => gap.distance <= reach,
            None => {
                let (gap, guess) = self.box_gap(limit).unwrap_or((0.0, self.frame.offset));
                gap <= limit
                    && match self.cores(guess, reach) {
                        Cores::Beyond => false,
                        Cores::Apart { distance, .. } => distance <= reach,
                        Cores::Overlapping { .. } => true,
                    }
            }
        }
    }
}

/// The least signed distance between the pieces of two shapes, if it is at most `limit`.
#[inline(always)]
pub(crate) fn separation(
    shapes: [&Shape; 2],
    frames: [&Frame; 2],
    limit: f64,
) -> Option<Separation> {
    let frame = &frames[0].sees(frames[1]);
    let (gap, [piece_a, piece_b]) = match (shapes[0].as_convex(), shapes[1].as_convex()) {
        (Some(a), Some(b)) => (Difference { a, b, frame }.gap(frame.offset, limit)?, [0; 2]),
        _ => least_gap(shapes, frame, limit)?,
    };
    let (normal, on_a) = (frames[0].vector(gap.normal), frames[0].point(gap.on_a));
    Some(Separation {
        distance: gap.distance as f32,
        normal: narrow(normal),
        point_a: narrow(on_a),
        point_b: narrow(on_a + normal * gap.distance),
        piece_a,
        piece_b,
    })
}

/// The least gap of at most `limit`, and the parts that have it.
fn least_gap(shapes: [&Shape; 2], frame: &Frame, limit: f64) -> Option<(Gap, [u32; 2])> {
    let mut best: Option<(Gap, [u32; 2])> = None;
    near_pairs(shapes, frame, limit, |pair| {
        let limit = best.map_or(limit, |(gap, _)| gap.distance);
        if let Some(gap) = pair.difference(frame).gap(frame.offset, limit) {
            best = Some((gap, pair.indices));
        }
        best.map_or(limit, |(gap, _)| gap.distance).max(0.0)
    });
    let (gap, pieces @ [a, b]) = best?;
    Some((past_seams(shapes, frame, gap, pieces), [shapes[0].part_of(a), shapes[1].part_of(b)]))
}

/// Whether any piece of one shape is within `limit` of a piece of the other.
pub(crate) fn overlaps(shapes: [&Shape; 2], frames: [&Frame; 2], limit: f64) -> bool {
    let frame = frames[0].sees(frames[1]);
    let mut found = false;
    near_pairs(shapes, &frame, limit, |pair| {
        found |= pair.difference(&frame).is_within(limit);
        if found { -1.0 } else { limit }
    });
    found
}

/// Appends the parts of every pair of pieces that are within `limit`, in order and each once.
pub(crate) fn touching_pieces(
    shapes: [&Shape; 2],
    frames: [&Frame; 2],
    limit: f64,
    found: &mut Vec<[u32; 2]>,
) {
    let frame = frames[0].sees(frames[1]);
    near_pairs(shapes, &frame, limit, |pair| {
        if pair.difference(&frame).is_within(limit) {
            found.push([0, 1].each(|side| shapes[side].part_of(pair.indices[side])));
        }
        limit
    });
    found.sort_unstable();
    found.dedup();
}

/// The nearest point of a shape's surface, if its signed distance is at most `limit`.
pub(crate) fn project(shape: &Shape, frame: &Frame, point: Vector, limit: f64) -> Option<PointHit> {
    let local = Frame::IDENTITY.shifted(frame.local_point(widen(point)));
    let dot = Convex { core: Core::Point(Vector::ZERO), radius: 0.0 };
    let region = Aabb::around(narrow(local.offset), Vector::ZERO);
    let mut best: Option<(Gap, u32)> = None;
    shape.visit_nearest(region, search_limit(limit, region), |index| {
        let limit = best.map_or(limit, |(gap, _)| gap.distance);
        let difference = Difference { a: &shape.piece(index), b: &dot, frame: &local };
        best = difference.gap(local.offset, limit).map(|gap| (gap, index)).or(best);
        search_limit(best.map_or(limit, |(gap, _)| gap.distance).max(0.0), region)
    });
    let (mut gap, index) = best?;
    if gap.distance <= 0.0 && shape.is_ground() {
        gap = past_seams([shape, &Shape::point()], &local, gap, [index, 0]);
    }
    Some(PointHit {
        distance: gap.distance as f32,
        point: narrow(frame.point(gap.on_a)),
        normal: narrow(frame.vector(gap.normal)),
        piece: shape.part_of(index),
    })
}
