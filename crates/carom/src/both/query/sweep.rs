//! The first contact of two moving shapes.

use super::advance::passes_within;
use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::gap::separation;
use super::gjk::Touch;
use super::kernels::holds_ball;
use super::math::{Frame, Motion};
use super::shape::{Convex, Core, Shape};
use super::{
    Approach, Depths, Difference, Landing, PiecePair, Probe, Shortcut, Slide, swept_pairs,
};
use crate::base::each::Each;

/// The tolerance of a sweep, as a share of the smaller shape's size.
const SIZE_TOLERANCE: f64 = 1e-4;

/// What the rounding of `f32` input adds to it, as a share of the largest coordinate.
const ROUNDING_TOLERANCE: f64 = 4.0 * f32::EPSILON as f64;

/// Enough for thousands of turns beside a near miss.
const MOST_ITERATIONS: usize = 100_000;

/// The first contact of a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// When the shapes first touch, in seconds.
    pub time: f32,
    /// Where they touch, at that time.
    pub point: Vector,
    /// The unit direction from the first shape toward the second.
    pub normal: Vector,
    /// Whether they overlap at the start. The normal is then the way out for the second shape.
    pub started_overlapping: bool,
    /// The triangle, segment, tile or part of the first shape; 0 for a convex one.
    pub piece_a: u32,
    /// The same for the second shape.
    pub piece_b: u32,
}

impl SweepHit {
    #[inline(always)]
    fn new(hit: &Probe, [piece_a, piece_b]: [u32; 2]) -> Self {
        let (time, point, normal) = (hit.time as f32, narrow(hit.on_a), narrow(hit.normal));
        Self { time, point, normal, started_overlapping: false, piece_a, piece_b }
    }
}

/// The depth of an overlap that is only rest: within `limit`, and slight beside the first shape.
pub(crate) fn resting_depth(shapes: [&Shape; 2], frames: [&Frame; 2], limit: f32) -> Option<f64> {
    let depth = -separation(shapes, frames, 0.0)?.distance;
    let slight = 0.5 * shapes[0].local_bounds().half_extents().min_element();
    (depth > 0.0 && depth <= limit.min(slight)).then_some(depth.into())
}

/// The first touch by `end` that goes on to more than a graze.
#[inline(always)]
pub(crate) fn sweep(shapes: [&Shape; 2], motions: [&Motion; 2], end: f64) -> Option<SweepHit> {
    sweep_sunk(shapes, motions, end, 0.0)
}

/// The same for a shape that starts at rest, `sunk` into something. It grazes by that much more.
#[inline(always)]
pub(crate) fn sweep_sunk(
    shapes: [&Shape; 2],
    motions: [&Motion; 2],
    end: f64,
    sunk: f64,
) -> Option<SweepHit> {
    // The size is measured in each shape's own axes, where it can be √3 times that in the world's.
    let tolerance = tolerance(shapes, motions, end);
    let depths = Depths {
        aim: 0.0,
        touch: 0.02 * tolerance,
        hit: -0.4 * tolerance - sunk,
        floor: -0.55 * tolerance - sunk,
    };
    if let (Some(a), Some(b)) = (shapes[0].as_convex(), shapes[1].as_convex()) {
        match quick_hit([a, b], motions, depths, [end; 2]) {
            Shortcut::Found(hit) => return Some(SweepHit::new(&hit, [0; 2])),
            Shortcut::Clear => return None,
            Shortcut::Unsure => {}
        }
    }
    earliest_hit(shapes, motions, depths, end)
}

fn earliest_hit(
    shapes: [&Shape; 2],
    motions: [&Motion; 2],
    depths: Depths,
    end: f64,
) -> Option<SweepHit> {
    let mut best: Option<(Probe, [u32; 2])> = None;
    let mut started_overlapping = false;
    swept_pairs(shapes, motions, end, depths.touch as f32, |pair| {
        let touch_by = best.map_or(end, |(hit, _)| hit.time);
        let hit = match quick_hit(pair.pieces, motions, depths, [touch_by, end]) {
            Shortcut::Found(hit) => Some(hit),
            Shortcut::Clear => None,
            Shortcut::Unsure => first_hit(pair, motions, depths, [touch_by, end]),
        };
        if let Some(hit) = hit {
            started_overlapping |= hit.time == 0.0 && hit.gap <= depths.hit;
            if best.is_none_or(|(best, _)| hit.time < best.time) {
                best = Some((hit, pair.indices));
            }
        }
        if started_overlapping { -1.0 } else { best.map_or(end, |(hit, _)| hit.time) }
    });
    if started_overlapping {
        let deepest = separation(shapes, motions.each(|motion| &motion.frame), 0.0)?;
        return Some(SweepHit {
            time: 0.0,
            point: deepest.point_a,
            normal: deepest.normal,
            started_overlapping,
            piece_a: deepest.piece_a,
            piece_b: deepest.piece_b,
        });
    }
    best.map(|(hit, [a, b])| SweepHit::new(&hit, [shapes[0].part_of(a), shapes[1].part_of(b)]))
}

/// The length that a sweep does not tell from zero. A half-space has no extent, and a point has
/// size 1.
#[inline(always)]
fn tolerance(shapes: [&Shape; 2], motions: [&Motion; 2], end: f64) -> f64 {
    // Travel that comes after the two have passed each other rounds nothing.
    let [a, b] = [0, 1].each(|side| {
        let (sphere, motion) = (shapes[side].bounding_sphere(), motions[side]);
        let arm = motion.frame.offset - motion.pivot;
        arm.length() + f64::from(sphere.center.length() + sphere.radius)
    });
    let span = motions[0].pivot.distance(motions[1].pivot) + a + b;
    let end = end.min(span / motions[0].velocity.distance(motions[1].velocity));
    let (mut smaller, mut largest) = (f64::INFINITY, 0.0_f64);
    for (shape, motion) in shapes.into_iter().zip(motions) {
        let size = f64::from(shape.size());
        let sphere = shape.bounding_sphere();
        let extent = if size > 1e11 {
            0.0
        } else {
            smaller = smaller.min(if size > 0.0 { size } else { 1.0 });
            widen(sphere.center).abs().max_element() + f64::from(sphere.radius)
        };
        let travel = (motion.velocity.length() + motion.spin_rate() * extent) * end;
        largest = largest.max(motion.frame.offset.length() + extent + travel);
    }
    SIZE_TOLERANCE * if smaller.is_finite() { smaller } else { 1.0 } + ROUNDING_TOLERANCE * largest
}

/// `first_hit` for sharp, bounded pieces that do not turn.
#[inline(always)]
fn quick_hit(
    [a, b]: [&Convex; 2],
    [of_a, of_b]: [&Motion; 2],
    depths: Depths,
    [touch_by, end]: [f64; 2],
) -> Shortcut<Probe> {
    let suits =
        |piece: &Convex| piece.radius == 0.0 && !matches!(piece.core, Core::HalfSpace { .. });
    if of_a.spins() || of_b.spins() || !suits(a) || !suits(b) {
        return Shortcut::Unsure;
    }
    let velocity = of_a.frame.local_vector(of_b.velocity - of_a.velocity);
    let difference = Difference { a, b, frame: &of_a.frame.sees(&of_b.frame) };
    match difference.quick_hit(Slide { velocity, touch_by, end, depth: -depths.hit }) {
        Shortcut::Found(Landing { time, normal, on_a }) => Shortcut::Found(Probe {
            time,
            gap: 0.0,
            normal: of_a.frame.vector(normal),
            on_a: of_a.frame.point(on_a) + of_a.velocity * time,
        }),
        Shortcut::Clear => Shortcut::Clear,
        Shortcut::Unsure => Shortcut::Unsure,
    }
}

fn first_hit(
    pair: PiecePair<'_>,
    motions: [&Motion; 2],
    depths: Depths,
    [touch_by, end]: [f64; 2],
) -> Option<Probe> {
    let approach = Approach::new(pair.pieces, motions);
    let has_formula = |piece: &&Convex| matches!(piece.core, Core::HalfSpace { .. });
    let start = if approach.spins() || pair.pieces.iter().any(has_formula) {
        approach.first_probe()?
    } else {
        let [of_a, of_b] = motions;
        let frame = of_a.frame.sees(&of_b.frame);
        let velocity = of_a.frame.local_vector(of_b.velocity - of_a.velocity);
        let difference = pair.difference(&frame);
        let touch = difference.cast(velocity, touch_by)?;
        let (time, normal) = (touch.time, of_a.frame.vector(touch.normal));
        if time > 0.0 && difference.surely_sinks(&touch, velocity, end - time, -depths.hit) {
            let local = touch.simplex.witness() + touch.normal * f64::from(pair.pieces[0].radius);
            let on_a = of_a.frame.point(local) + of_a.velocity * time;
            return Some(Probe { time, gap: 0.0, normal, on_a });
        }
        approach.probe(time, normal)?
    };
    let thickness = -2.0 * depths.floor;
    let crosses = |touch: &Probe| {
        let thin = |piece: &&Convex| f64::from(piece.inner_radius()) <= thickness;
        if touch.time == 0.0 || !pair.pieces.iter().all(thin) {
            return None;
        }
        let [of_a, of_b] = motions.each(|motion| motion.frame_at(touch.time));
        let normal = of_a.vector(pair.difference(&of_a.sees(&of_b)).flat_normal(thickness)?);
        let rate = approach.relative_velocity(touch).dot(normal);
        let passes = rate.abs() * (end - touch.time) > -depths.hit;
        passes.then(|| Probe { normal: normal * -rate.signum(), ..*touch })
    };
    approach.first_hit(start, depths, [touch_by, end], MOST_ITERATIONS, &crosses)
}

impl Difference<'_> {
    /// A quick proof that a touch gets `depth` deep within `span`. It fails near edges.
    #[inline]
    fn surely_sinks(&self, touch: &Touch, velocity: DVector, span: f64, depth: f64) -> bool {
        if self.radius() > 0.0 {
            return passes_within(touch.step, velocity, span, self.radius() - depth);
        }
        let closing = -velocity.dot(touch.normal);
        if touch.simplex.points().len() != DIM || closing * span < 2.0 * depth {
            return false;
        }
        // The touching facet and the point opposite it make a simplex inside the difference.
        let mut simplex = touch.simplex;
        let mut opposite = self.support(touch.normal);
        opposite.at += velocity * touch.time;
        simplex.push(opposite);
        simplex.shift(velocity * (2.0 * depth / closing));
        holds_ball(simplex.points(), depth)
    }

    /// The normal of a difference that is a sheet no thicker than `thickness`. Such pieces can pass
    /// through each other and never overlap by any depth.
    fn flat_normal(&self, thickness: f64) -> Option<DVector> {
        let chord = |along: DVector| self.support(along).at - self.support(-along).at;
        let longest = |vectors: [DVector; DIM]| {
            let longer = |a: DVector, b: DVector| {
                if b.length_squared() > a.length_squared() { b } else { a }
            };
            vectors.into_iter().fold(DVector::ZERO, longer)
        };
        // The axes lose their part along each direction in which the sheet is found to extend.
        let mut axes = DVector::AXES;
        for _ in 1..DIM {
            let across = |vector: DVector| {
                axes.into_iter().zip(vector.to_array()).map(|(axis, part)| axis * part).sum()
            };
            let extent = longest(axes.each(|axis| across(chord(axis))));
            if extent.length() <= thickness {
                return None;
            }
            let along = extent.normalize();
            axes = axes.each(|axis| axis.reject_from_normalized(along));
        }
        let normal = longest(axes).normalize();
        (chord(normal).dot(normal) + 2.0 * self.radius() <= thickness).then_some(normal)
    }
}
