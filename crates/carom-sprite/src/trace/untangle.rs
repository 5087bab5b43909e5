//! Simplifies all the rings of a frame so that none crosses, touches or changes sides of another.
//!
//! A chord is safe when it meets no other and no vertex lies in the pocket between it and the
//! corners that it replaces (Saalfeld, 1999). Unsafe chords are split until none is left, which
//! must happen, since the rings themselves are safe.

use std::ops::Range;

use carom::d2::{Aabb, Bvh};

use super::lattice::{self, Point, Ring, turn};
use super::simplify::Chords;
use crate::error::Result;

/// Below this many pixels of tolerance no corner of a pixel can be cut.
pub(super) const LEAST_TOLERANCE: f64 = 0.5;

pub(super) fn simplified(rings: &[&Ring], tolerance: f64) -> Result<Vec<Ring>> {
    if tolerance < LEAST_TOLERANCE {
        let snapped = |ring: &&Ring| ring.iter().map(|point| point.snapped()).collect();
        return Ok(rings.iter().map(snapped).collect());
    }
    let mut fitted: Vec<_> = rings.iter().map(|ring| Chords::fit(ring, tolerance)).collect();
    loop {
        let unsafe_chords = find_unsafe(&fitted, tolerance)?;
        if !unsafe_chords.contains(&true) {
            let vertices = fitted.iter().map(Chords::vertices);
            return Ok(vertices.map(|ring| lattice::without_straight_vertices(&ring)).collect());
        }
        let mut first = 0;
        for chords in &mut fitted {
            let count = chords.spans().count();
            chords.refine(|number| unsafe_chords[first + number]);
            first += count;
        }
    }
}

/// One flag for each chord of each ring.
fn find_unsafe(fitted: &[Chords<'_>], tolerance: f64) -> Result<Vec<bool>> {
    let (mut all, mut flags) = (Vec::new(), Vec::new());
    for chords in fitted {
        all.extend(chords.spans().map(|span| Chord::new(chords, span)));
        flags.resize(all.len(), chords.is_inside_out());
    }
    let boxes: Vec<_> = all.iter().map(Chord::bounds).collect();
    let mut pairs = Vec::new();
    Bvh::new(&boxes)?.pairs(&mut pairs);
    // The tolerance is measured to true corners, from which a ring's own may be moved.
    let reach_squared = (tolerance + LEAST_TOLERANCE).powi(2);
    for [i, j] in pairs.into_iter().map(|pair| pair.map(|index| index as usize)) {
        let meet = all[i].meets(&all[j]);
        flags[i] |= meet || all[i].pockets(all[j].start, reach_squared);
        flags[j] |= meet || all[j].pockets(all[i].start, reach_squared);
    }
    flags.iter_mut().zip(&all).for_each(|(flag, chord)| *flag &= chord.span.len() > 1);
    Ok(flags)
}

struct Chord<'a> {
    ring: &'a Chords<'a>,
    span: Range<usize>,
    start: Point,
    end: Point,
}

impl<'a> Chord<'a> {
    fn new(ring: &'a Chords<'a>, span: Range<usize>) -> Self {
        Self { ring, start: ring.point(span.start), end: ring.point(span.end), span }
    }

    fn corners(&self) -> impl Iterator<Item = Point> {
        (self.span.start..=self.span.end).map(|index| self.ring.point(index))
    }

    fn bounds(&self) -> Aabb {
        Aabb::from_points(self.corners().map(|point| [point.x as f32, point.y as f32]))
    }

    /// Whether the two share any point but an end.
    fn meets(&self, other: &Self) -> bool {
        let straddles = |a: &Self, b: &Self| a.side(b.start) * a.side(b.end) < 0;
        let holds_an_end = |a: &Self, b: &Self| a.holds(b.start) || a.holds(b.end);
        straddles(self, other) && straddles(other, self)
            || holds_an_end(self, other)
            || holds_an_end(other, self)
    }

    fn side(&self, point: Point) -> i64 {
        turn(self.start, self.end, point).signum()
    }

    fn holds(&self, point: Point) -> bool {
        self.side(point) == 0 && (point - self.start).dot(point - self.end) < 0
    }

    fn pockets(&self, point: Point, reach_squared: f64) -> bool {
        if point == self.end || point.distance_squared_to(self.start, self.end) > reach_squared {
            return false;
        }
        let edges = self.corners().zip(self.corners().skip(1).chain([self.start]));
        let crosses_ray = |&(a, b): &(Point, Point)| {
            (a.y <= point.y) != (b.y <= point.y) && (turn(a, b, point) > 0) == (a.y < b.y)
        };
        edges.filter(crosses_ray).count() % 2 == 1
    }
}
