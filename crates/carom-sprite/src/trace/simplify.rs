//! Chooses few corners of one ring, so that the chords between them stay near all the others.
//!
//! Douglas and Peucker's splitting (1973) meets the tolerance. Its vertices then slide to where
//! they fit best by least squares, which frees some to be dropped, and makes the choice depend on
//! the shape rather than on the order of splitting.

use std::ops::Range;

use super::lattice::{self, Point, Ring};

/// The most corners under one chord. It bounds the cost of splitting, which is quadratic at worst.
const LONGEST_SPAN: usize = 2048;
/// A ring's tolerance is at most this share of the root of its area, so a speck keeps its form.
const SHARE_OF_SIZE: f64 = 0.3;
/// Rounds of sliding and dropping. The second takes what the sliding of the first has freed.
const ROUNDS: usize = 2;

/// A ring, and the corners of it that are kept.
pub(super) struct Chords<'a> {
    ring: &'a [Point],
    /// In square pixels.
    tolerance_squared: f64,
    /// Rising indices into `ring`, within one lap. An index beyond its end wraps round.
    kept: Vec<usize>,
}

impl<'a> Chords<'a> {
    pub(super) fn fit(ring: &'a [Point], tolerance: f64) -> Self {
        let tolerance = tolerance.min(SHARE_OF_SIZE * lattice::area(ring).abs().sqrt());
        let mut chords = Self { ring, tolerance_squared: tolerance * tolerance, kept: Vec::new() };
        let opposite = chords.farthest(&(0..ring.len())).0;
        let mut kept = Vec::new();
        chords.split(0..opposite, true, &mut kept);
        chords.split(opposite..ring.len(), true, &mut kept);
        chords.kept = kept;
        let moments = Moments::along(ring);
        for _ in 0..ROUNDS {
            chords.relax(&moments);
        }
        chords
    }

    pub(super) fn point(&self, index: usize) -> Point {
        let count = self.ring.len();
        self.ring[if index < count { index } else { index % count }]
    }

    /// For each chord, the index of its first corner and that of its last.
    pub(super) fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.kept[1..].iter().copied().chain([self.kept[0] + self.ring.len()]);
        self.kept.iter().zip(ends).map(|(&start, end)| start..end)
    }

    pub(super) fn vertices(&self) -> Ring {
        self.kept.iter().map(|&index| self.point(index)).collect()
    }

    pub(super) fn is_inside_out(&self) -> bool {
        lattice::area(&self.vertices()) * lattice::area(self.ring) <= 0.0
    }

    /// Splits the chords for which `wanted` is true, given their number.
    pub(super) fn refine(&mut self, wanted: impl Fn(usize) -> bool) {
        let mut kept = Vec::new();
        for (number, span) in self.spans().enumerate() {
            if wanted(number) { self.split(span, true, &mut kept) } else { kept.push(span.start) }
        }
        self.kept = kept;
    }

    /// Adds the starts of chords that cover `span`: two or more if `forced`, where it can.
    fn split(&self, span: Range<usize>, mut forced: bool, kept: &mut Vec<usize>) {
        let mut pending = vec![span];
        while let Some(span) = pending.pop() {
            let (middle, distance_squared) = if span.len() > LONGEST_SPAN {
                (span.start + span.len() / 2, f64::INFINITY)
            } else {
                self.farthest(&span)
            };
            if span.len() > 1 && (forced || distance_squared > self.tolerance_squared) {
                pending.extend([middle..span.end, span.start..middle]);
            } else {
                kept.push(span.start);
            }
            forced = false;
        }
    }

    /// Each corner under a chord, with the square of its distance from it.
    fn distances(&self, span: &Range<usize>) -> impl Iterator<Item = (usize, f64)> {
        let (a, b) = (self.point(span.start), self.point(span.end));
        (span.start + 1..span.end)
            .map(move |index| (index, self.point(index).snapped().distance_squared_to(a, b)))
    }

    fn farthest(&self, span: &Range<usize>) -> (usize, f64) {
        let farther =
            |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
        self.distances(span).fold((span.start + 1, 0.0), farther)
    }

    fn fits(&self, span: Range<usize>) -> bool {
        span.len() <= LONGEST_SPAN
            && self.distances(&span).all(|(_, squared)| squared <= self.tolerance_squared)
    }

    /// Goes once round. Each vertex is dropped, or merged with the next, or moved.
    fn relax(&mut self, moments: &Moments) {
        let (old, lap) = (std::mem::take(&mut self.kept), self.ring.len());
        let mut kept = vec![old[0]];
        let (mut next, mut count) = (1, old.len());
        while next <= old.len() {
            let before = kept[kept.len() - 1];
            // The first vertex comes last, when those on both of its sides have settled.
            let ahead = |steps: usize| match (next + steps).checked_sub(old.len()) {
                None => Some(old[next + steps]),
                Some(wrapped) => kept.get(wrapped).map(|index| index + lap),
            };
            let (Some(current), Some(after)) = (ahead(0), ahead(1)) else { break };
            let can_drop = count > 3;
            if can_drop && self.fits(before..after) {
                count -= 1;
            } else if can_drop
                && next + 1 < old.len()
                && let Some(merged) = ahead(2).and_then(|end| self.best_joint(before..end, moments))
            {
                kept.push(merged);
                (next, count) = (next + 1, count - 1);
            } else {
                kept.push(self.best_joint(before..after, moments).unwrap_or(current));
            }
            next += 1;
        }
        self.kept = kept.split_off(1);
        if self.kept[0] >= lap {
            self.kept.iter_mut().for_each(|index| *index -= lap);
        }
    }

    /// The corner at which two chords follow `span` most closely, if both are within tolerance.
    fn best_joint(&self, span: Range<usize>, moments: &Moments) -> Option<usize> {
        let [first, last] = [span.start, span.end].map(|index| moments.station(index));
        let errors = (span.start + 1..span.end).map(|index| {
            let joint = moments.station(index);
            (index, first.error_to(&joint) + joint.error_to(&last))
        });
        let (joint, _) = errors.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (self.fits(span.start..joint) && self.fits(joint..span.end)).then_some(joint)
    }
}

/// A corner, and the integrals of 1, x, y, x², xy and y² along the ring up to it.
#[derive(Clone, Copy, Default)]
struct Station {
    position: [f64; 2],
    integrals: [f64; 6],
}

impl Station {
    /// The integral of the squared distance between the ring and the line from here to `end`.
    fn error_to(&self, end: &Self) -> f64 {
        let [length, x, y, xx, xy, yy] =
            std::array::from_fn(|i| end.integrals[i] - self.integrals[i]);
        let (a, b) = (self.position[1] - end.position[1], end.position[0] - self.position[0]);
        let c = -(a * self.position[0] + b * self.position[1]);
        let unscaled =
            a * a * xx + b * b * yy + c * c * length + 2.0 * (a * b * xy + c * (a * x + b * y));
        unscaled / (a * a + b * b)
    }
}

/// One station for each corner, and one for the end of the lap.
struct Moments(Vec<Station>);

impl Moments {
    fn along(ring: &[Point]) -> Self {
        let mut stations = Vec::with_capacity(ring.len() + 1);
        let mut station = Station::default();
        stations.push(station);
        for (from, to) in lattice::edges(ring) {
            // Measured from the ring's own start, a shape gets the same vertices wherever it lies.
            let [p, q] = [from, to].map(|point| (point - ring[0]).in_pixels());
            let (length, middle, step) = (p.distance(q), p.midpoint(q), q - p);
            let second = |i: usize, j: usize| middle[i] * middle[j] + step[i] * step[j] / 12.0;
            let means = [1.0, middle.x, middle.y, second(0, 0), second(0, 1), second(1, 1)];
            station.position = q.into();
            station.integrals.iter_mut().zip(means).for_each(|(sum, mean)| *sum += length * mean);
            stations.push(station);
        }
        Self(stations)
    }

    fn station(&self, index: usize) -> Station {
        let lap = self.0.len() - 1;
        if index <= lap {
            return self.0[index];
        }
        let Station { position, integrals } = self.station(index - lap);
        let integrals = std::array::from_fn(|i| integrals[i] + self.0[lap].integrals[i]);
        Station { position, integrals }
    }
}
