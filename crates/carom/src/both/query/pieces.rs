//! Which pieces of two shapes are worth testing against each other.

use super::Difference;
use super::dim::{DVector, Matrix, Vector, dspin_length, narrow, widen};
use super::index::Mapping;
use super::math::{Aabb, BoxCast};
use super::math::{Frame, Motion};
use super::shape::{Convex, Shape};

/// Boxes are searched in `f32`, so they grow by this share of their coordinates.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A composite turns at most this many radians in one search, which keeps arcs near their chords.
const SLICE_ANGLE: f64 = 0.25;

/// Beyond this many slices the searches grow wider instead.
const MOST_SLICES: f64 = 256.0;

/// Two hierarchies are descended together up to a limit of this share of the smaller's size. A
/// wider search needs the nearest pieces first, so that its limit shrinks.
const NARROW: f64 = 0.05;

/// One piece of each shape.
#[derive(Clone, Copy)]
pub(crate) struct PiecePair<'a> {
    pub(crate) pieces: [&'a Convex; 2],
    pub(crate) indices: [u32; 2],
}

impl<'a> PiecePair<'a> {
    #[inline(always)]
    pub(crate) fn difference(&self, frame: &'a Frame) -> Difference<'a> {
        Difference { a: self.pieces[0], b: self.pieces[1], frame }
    }
}

/// `limit` as a search around `region` must take it. A negative limit stays negative.
#[inline]
pub(super) fn search_limit(limit: f64, region: Aabb) -> f32 {
    let coordinates = region.magnitudes().max_element();
    if limit < 0.0 { -1.0 } else { limit as f32 * (1.0 + ROUNDING) + ROUNDING * coordinates }
}

/// Visits every pair of pieces that may be within `limit`, with the second shape at `frame` in
/// the axes of the first. `visit` returns the limit from then on, or a negative number to stop.
#[inline]
pub(crate) fn near_pairs(
    [a, b]: [&Shape; 2],
    frame: &Frame,
    limit: f64,
    mut visit: impl FnMut(PiecePair<'_>) -> f64,
) {
    if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
        visit(PiecePair { pieces: [a, b], indices: [0, 0] });
    } else if let (Some((of_a, scale_a, skin_a)), Some((of_b, scale_b, skin_b))) =
        (a.hierarchy(), b.hierarchy())
        && limit <= NARROW * f64::from(a.size().min(b.size()))
    {
        let reach = limit as f32 + skin_a + skin_b;
        let maps = [
            mapping(scale_a, &frame.inverse(), scale_b, reach),
            mapping(scale_b, frame, scale_a, reach),
        ];
        of_a.visit_pairs(of_b, maps, &mut |[i, j]| {
            visit(PiecePair { pieces: [&a.piece(i), &b.piece(j)], indices: [i, j] }) >= 0.0
        });
    } else if b.piece_count() <= a.piece_count() {
        near_pieces([a, b], frame, limit, &mut visit);
    } else {
        near_pieces([b, a], &frame.inverse(), limit, &mut |pair| visit(swapped(pair)));
    }
}

/// From a hierarchy at the scale `own`, through `frame`, into one at the scale `other`.
fn mapping(own: Vector, frame: &Frame, other: Vector, reach: f32) -> Mapping {
    let mut linear = Matrix::IDENTITY;
    for (axis, factor) in own.to_array().into_iter().enumerate() {
        *linear.col_mut(axis) = narrow(frame.matrix.col(axis)) * factor / other;
    }
    let margin = reach * (1.0 + ROUNDING) / other.abs();
    Mapping { linear, offset: narrow(frame.offset) / other, margin, scale: own.abs() }
}

fn swapped(PiecePair { pieces: [a, b], indices: [i, j] }: PiecePair<'_>) -> PiecePair<'_> {
    PiecePair { pieces: [b, a], indices: [j, i] }
}

/// Searches the `large` shape once for each nearby piece of the `small` one.
fn near_pieces(
    [large, small]: [&Shape; 2],
    frame: &Frame,
    mut limit: f64,
    visit: &mut dyn FnMut(PiecePair<'_>) -> f64,
) {
    let whole = frame.inverse().bounds(large.local_bounds());
    small.visit_nearest(whole, search_limit(limit, whole), |j| {
        let piece = small.piece(j);
        let region = frame.piece_bounds(&piece);
        large.visit_nearest(region, search_limit(limit, region), |i| {
            limit = visit(PiecePair { pieces: [&large.piece(i), &piece], indices: [i, j] });
            search_limit(limit, region)
        });
        search_limit(limit, whole)
    });
}

/// Visits every pair of pieces that may come within `margin` by the time `end`, early ones
/// first and some more than once. `visit` returns the end from then on.
#[inline]
pub(crate) fn swept_pairs(
    [a, b]: [&Shape; 2],
    [motion_a, motion_b]: [&Motion; 2],
    end: f64,
    margin: f32,
    mut visit: impl FnMut(PiecePair<'_>) -> f64,
) {
    if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
        visit(PiecePair { pieces: [a, b], indices: [0, 0] });
    } else if b.piece_count() <= a.piece_count() {
        swept_pieces([a, b], [motion_a, motion_b], end, margin, &mut visit);
    } else {
        swept_pieces([b, a], [motion_b, motion_a], end, margin, &mut |pair| visit(swapped(pair)));
    }
}

fn swept_pieces(
    [large, small]: [&Shape; 2],
    [of_large, of_small]: [&Motion; 2],
    mut end: f64,
    margin: f32,
    visit: &mut dyn FnMut(PiecePair<'_>) -> f64,
) {
    let of_small = &small.as_convex().map_or(*of_small, |piece| of_small.as_felt_by(piece));
    let composite_spin = if small.as_convex().is_some() { 0.0 } else { of_small.spin_rate() };
    let turn = (of_large.spin_rate() + composite_spin) * end;
    let slices = (turn / SLICE_ANGLE).ceil().clamp(1.0, MOST_SLICES);
    let span = end / slices;
    for slice in 0..slices as usize {
        let start = slice as f64 * span;
        if start > end {
            return;
        }
        // Casts run from 0 to 1 over a slice.
        let share = |end: f64| {
            if end < start + span { ((end - start) / span) as f32 + ROUNDING } else { 1.0 }
        };
        let inner = Passage::new(of_large, of_small, start, span);
        let mut search = |j: u32, end: &mut f64| {
            let piece = small.piece(j);
            let cast = inner.cast(piece.local_bounds(), inner.from.piece_bounds(&piece), margin);
            large.visit_cast(cast, share(*end), |i| {
                *end = visit(PiecePair { pieces: [&large.piece(i), &piece], indices: [i, j] });
                share(*end)
            });
        };
        if small.as_convex().is_some() {
            search(0, &mut end);
            continue;
        }
        let outer = Passage::new(of_small, of_large, start, span);
        let whole = large.local_bounds();
        small.visit_cast(outer.cast(whole, outer.from.bounds(whole), margin), share(end), |j| {
            search(j, &mut end);
            share(end)
        });
    }
}

/// How a passing shape moves through the axes of a holding one during a slice of time.
struct Passage {
    from: Frame,
    to: Frame,
    /// The pivot in the passing shape's own axes.
    pivot: DVector,
    /// Radians turned in the slice: by the holder, by the passer, and by one against the other.
    holder_turn: f64,
    passer_turn: f64,
    relative_turn: f64,
    /// The relative travel of the pivots, and the most that they are apart.
    travel: f64,
    apart: f64,
}

impl Passage {
    #[inline]
    fn new(holder: &Motion, passer: &Motion, start: f64, span: f64) -> Self {
        let seen_at = |time: f64| holder.frame_at(time).sees(&passer.frame_at(time));
        let travel = (passer.velocity - holder.velocity).length() * span;
        Self {
            from: seen_at(start),
            to: seen_at(start + span),
            pivot: passer.frame.local_point(passer.pivot),
            holder_turn: holder.spin_rate() * span,
            passer_turn: passer.spin_rate() * span,
            relative_turn: dspin_length(passer.spin - holder.spin) * span,
            travel,
            apart: passer.pivot_at(start).distance(holder.pivot_at(start)) + travel,
        }
    }

    /// A moving box that always holds what lies in `local` in the passer's axes, and at first in
    /// `seen` in the holder's.
    #[inline]
    fn cast(&self, local: Aabb, seen: Aabb, margin: f32) -> BoxCast {
        let (center, radius) = (widen(local.center()), widen(local.half_extents()).length());
        let arm = center.distance(self.pivot);
        let (tracked, arm, start) = if self.passer_turn > 1.01 * SLICE_ANGLE {
            // It tumbles, so follow the ball that it can fill.
            let reach = Vector::splat((arm + radius) as f32);
            (self.pivot, 0.0, Aabb::around(narrow(self.from.point(self.pivot)), reach))
        } else {
            (center, arm, seen.grown((radius * self.relative_turn.min(2.0)) as f32))
        };
        // A curve strays from its chord by at most an eighth of its greatest second derivative.
        let bend = self.holder_turn.powi(2) * (self.apart + arm)
            + 2.0 * self.holder_turn * (self.travel + self.passer_turn * arm)
            + self.passer_turn.powi(2) * arm;
        let velocity = narrow(self.to.point(tracked) - self.from.point(tracked));
        let coordinates = start.magnitudes() + velocity.abs();
        let padding = margin + (bend / 8.0) as f32 + ROUNDING * coordinates.max_element();
        BoxCast { center: start.center(), half_extents: start.half_extents() + padding, velocity }
    }
}
