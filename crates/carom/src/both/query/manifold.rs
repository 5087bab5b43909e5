//! The few points that stand for a whole area of contact.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::kernels::{Corners, Spots, aside, clip_polygons, most};
use super::math::Frame;
use super::shape::{Core, Shape, moments::facet_normal};
use super::{Accuracy, Difference, Shortcut, near_pairs};
use crate::base::each::Each;

/// Two points hold a line in the plane, and four hold a face in space.
pub(crate) const MOST_POINTS: usize = 2 * (DIM - 1);

/// Clipped points stand for the deepest one if they are as deep to within this share of the size.
const DEPTH_SLACK: f64 = 1e-5;

/// Two edges in space touch along a line only if the sine of the angle between them is below this.
const PARALLEL: f64 = 0.05;

/// Two faces are tilted if their gap changes by more than this over each unit of length.
const TILTED: f64 = 1e-3;

/// A spot is outside some others if it is so by this share of their span.
const OUTSIDE: f64 = 0.01;

/// A search for a normal ends within this share of the slack.
const SEARCH_SLACK: f64 = 0.01;

/// A normal is near a face's if the cosine between them is above this.
const NEAR_FACE: f64 = 0.995;

/// Where a piece of one shape touches a piece of another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Manifold {
    /// The unit direction from the first shape toward the second.
    pub normal: Vector,
    /// The triangle, segment, tile or part of the first shape; 0 for a convex one.
    pub piece_a: u32,
    /// The same for the second shape.
    pub piece_b: u32,
    points: ArrayVec<ContactPoint, MOST_POINTS>,
}

impl Manifold {
    /// Adds `patch` to `found`. It is written in place, as copying fresh stores stalls the CPU.
    #[inline(always)]
    fn append(found: &mut Vec<Self>, patch: &Patch, frame: &Frame, [piece_a, piece_b]: [u32; 2]) {
        let normal = frame.vector(patch.normal);
        let manifold = found.push_mut(Self {
            normal: Vector::ZERO,
            piece_a,
            piece_b,
            points: ArrayVec::new(),
        });
        manifold.normal = narrow(normal);
        // Filling every place costs less than a loop whose length cannot be predicted.
        for index in 0..MOST_POINTS {
            let (on_a, gap) = patch.points[index.min(patch.points.len() - 1)];
            let on_a = frame.point(on_a);
            let (point_a, point_b) = (narrow(on_a), narrow(on_a + normal * gap));
            manifold.points.push(ContactPoint { point_a, point_b, distance: gap as f32 });
        }
        manifold.points.truncate(patch.points.len());
    }

    /// One or two points in 2D, and one to four in 3D. The deepest is among them.
    pub fn points(&self) -> &[ContactPoint] {
        &self.points
    }
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// On the surface of the first shape.
    pub point_a: Vector,
    /// On the surface of the second: `point_a + distance * normal`.
    pub point_b: Vector,
    /// Negative where they overlap.
    pub distance: f32,
}

/// A manifold in the axes of `a`: a normal, and one or more points on `a` with their gaps along it.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) normal: DVector,
    pub(crate) points: ArrayVec<(DVector, f64), MOST_POINTS>,
}

impl Difference<'_> {
    /// The points of contact whose gap is at most `margin`, if there are any.
    #[inline(always)]
    pub(crate) fn patch(&self, margin: f64) -> Option<Patch> {
        match self.quick_patch(margin) {
            Shortcut::Found(patch) => Some(patch),
            Shortcut::Clear => None,
            Shortcut::Unsure => self.clipped_patch(margin),
        }
    }

    /// `patch` for a pair that is measured again and again. If the `last` normal is near that of a
    /// face, and some point over that face is within `slack` of the least gap along it, the face's
    /// normal will do, and no search is needed. Overlap might have a shorter way out, so there it
    /// must be a normal that `bore` a load.
    #[inline(always)]
    pub(crate) fn patch_near(
        &self,
        last: Option<(DVector, bool)>,
        margin: f64,
        slack: f64,
    ) -> Option<Patch> {
        match self.quick_patch(margin) {
            Shortcut::Found(patch) => return Some(patch),
            Shortcut::Clear => return None,
            Shortcut::Unsure => {}
        }
        let is_plain = |core: &Core| matches!(core, Core::Point(_) | Core::HalfSpace { .. });
        if is_plain(&self.a.core) || is_plain(&self.b.core) {
            return self.clipped_patch(margin);
        }
        if let Some(patch) = last
            .filter(|_| DIM == 3)
            .and_then(|(last, bore)| self.face_patch(last, bore, margin, slack))
        {
            return Some(patch);
        }
        let guess = match last {
            Some((last, _)) => last,
            None => self.box_gap(margin).filter(|&(gap, _)| gap <= margin)?.1,
        };
        let gap =
            self.rough_gap(guess, margin, Accuracy { length: SEARCH_SLACK * slack, far: margin })?;
        Some(self.patch_around(gap.normal, (gap.on_a, gap.distance), margin))
    }

    fn face_patch(&self, last: DVector, bore: bool, margin: f64, slack: f64) -> Option<Patch> {
        let normal_of = |core: &Core, toward: DVector| {
            let face = Some(core.face(narrow(toward))).filter(|face| face.len() >= DIM)?;
            let corners = std::array::from_fn(|index| widen(face[index * face.len() / DIM]));
            let normal = facet_normal(corners).try_normalize()?;
            let cosine = normal.dot(toward);
            (cosine.abs() > NEAR_FACE).then(|| normal * cosine.signum())
        };
        let along = |normal: DVector| {
            let gap =
                Some(self.gap_along(normal)).filter(|&gap| bore || gap + self.radius() >= 0.0)?;
            let spots = self.clip(normal, margin);
            spots.iter().any(|spot| spot.1 <= gap + slack).then(|| self.widest(normal, &spots))
        };
        normal_of(&self.a.core, last).and_then(along).or_else(|| {
            along(-self.frame.vector(normal_of(&self.b.core, -self.frame.local_vector(last))?))
        })
    }

    /// `patch` by the path that works for every pair.
    pub(super) fn clipped_patch(&self, margin: f64) -> Option<Patch> {
        let gap = self.gap(self.frame.offset, margin)?;
        Some(self.patch_around(gap.normal, (gap.on_a, gap.distance), margin))
    }

    /// The points of contact along a known `normal`, with the `deepest` among them.
    pub(crate) fn patch_around(
        &self,
        normal: DVector,
        deepest: (DVector, f64),
        margin: f64,
    ) -> Patch {
        let mut points = ArrayVec::new();
        if matches!(self.a.core, Core::Point(_)) || matches!(self.b.core, Core::Point(_)) {
            points.push(deepest);
            return Patch { normal, points };
        }
        let mut spots = self.clip(normal, margin.max(deepest.1));
        if !self.reaches(&spots, deepest.1) {
            spots.truncate(spots.capacity() - 1);
            spots.push(deepest);
        }
        self.widest(normal, &spots)
    }

    #[inline]
    fn widest(&self, normal: DVector, spots: &Spots) -> Patch {
        Patch::widest(normal, spots, !(self.a.has_rim() || self.b.has_rim()))
    }

    #[inline]
    fn reaches(&self, spots: &Spots, least_gap: f64) -> bool {
        let size = self.frame.offset.abs().max_element();
        spots.iter().any(|(point, gap)| {
            (gap - least_gap).abs() <= DEPTH_SLACK * size.max(point.abs().max_element())
        })
    }

    /// Where the facing sides of the pieces overlap, seen along `normal`.
    #[inline]
    fn clip(&self, normal: DVector, margin: f64) -> Spots {
        let (mut of_a, mut of_b) = (Corners::new(), Corners::new());
        of_a.extend(self.a.core.face(narrow(normal)).iter().map(|&corner| widen(corner)));
        let face_b = self.b.core.face(narrow(-self.frame.local_vector(normal)));
        of_b.extend(face_b.iter().map(|&corner| self.frame.point(widen(corner))));

        let mut spots = Spots::new();
        match (&self.a.core, &self.b.core) {
            (Core::HalfSpace { point, .. }, _) => spots.extend(of_b.iter().map(|&corner| {
                let gap = (corner - widen(*point)).dot(normal);
                (corner - normal * gap, gap)
            })),
            (_, Core::HalfSpace { point, .. }) => {
                let point = self.frame.point(widen(*point));
                spots.extend(of_a.iter().map(|&corner| (corner, (point - corner).dot(normal))));
            }
            _ if clip_polygons(&of_a, &of_b, normal, &mut spots) => {}
            _ => {
                if let (Some(a), Some(b)) = (top_edge(&of_a, normal), top_edge(&of_b, -normal)) {
                    clip_edges(a, b, normal, &mut spots);
                }
            }
        }
        let (radius, outward) = (self.radius(), normal * f64::from(self.a.radius));
        spots.retain(|(point, gap)| {
            (*point, *gap) = (*point + outward, *gap - radius);
            *gap <= margin
        });
        spots
    }
}

/// The edge of a face that lies furthest along `direction`.
#[inline]
fn top_edge(face: &[DVector], direction: DVector) -> Option<[DVector; 2]> {
    match *face {
        [] | [_] => None,
        [from, to] => Some([from, to]),
        _ => (0..face.len())
            .map(|i| [face[i], face[(i + 1) % face.len()]])
            .max_by(|a, b| (a[0] + a[1]).dot(direction).total_cmp(&(b[0] + b[1]).dot(direction))),
    }
}

/// The ends of the stretch along which two edges lie over each other.
#[inline]
fn clip_edges(a: [DVector; 2], b: [DVector; 2], normal: DVector, spots: &mut Spots) {
    let along = (a[1] - a[0]).reject_from_normalized(normal);
    let length_squared = along.length_squared();
    let [from, to] = b.each(|end| (end - a[0]).dot(along));
    let (low, high) = (from.min(to).max(0.0), from.max(to).min(length_squared));
    let across = (b[1] - b[0]).reject_from_normalized(normal).length_squared();
    let parallel = (to - from).powi(2) >= (1.0 - PARALLEL * PARALLEL) * across * length_squared;
    if low >= high || !parallel {
        return;
    }
    let (per_a, per_b) = (length_squared.recip(), (to - from).recip());
    for at in [low, high] {
        let on_a = a[0] + (a[1] - a[0]) * (at * per_a);
        let on_b = b[0] + (b[1] - b[0]) * ((at - from) * per_b);
        spots.push((on_a, (on_b - on_a).dot(normal)));
    }
}

impl Patch {
    /// The deepest spot, and those that span the most around it.
    #[inline]
    pub(crate) fn widest(normal: DVector, spots: &[(DVector, f64)], has_corners: bool) -> Self {
        let (chosen, count) = match spots.len() {
            count @ 0..=MOST_POINTS => ([0, 1, 2, 3], count),
            _ => spread(normal, spots, has_corners),
        };
        let spot = |i: usize| spots.get(chosen[i]).copied().unwrap_or_default();
        let mut points = ArrayVec::from(std::array::from_fn(spot));
        points.truncate(count);
        Self { normal, points }
    }
}

/// The deepest spot, the furthest from it, and the furthest to each side of those two; and how
/// many of these differ. A tilted face that `has_corners` has the deepest that is outside those in
/// place of the higher side, since it will tip onto that. A stack of discs would rock itself down.
fn spread(normal: DVector, spots: &[(DVector, f64)], has_corners: bool) -> ([usize; 4], usize) {
    let deepest = best_of(spots, |_, gap| -gap);
    let origin = spots[deepest].0;
    let furthest = best_of(spots, |point, _| point.distance_squared(origin));
    let along = spots[furthest].0 - origin;
    let left = aside(normal, along);
    let mut sides = [1.0, -1.0].each(|sign| best_of(spots, |point, _| sign * point.dot(left)));
    if has_corners
        && spots[best_of(spots, |_, gap| gap)].1 - spots[deepest].1 > TILTED * along.length()
    {
        let ring = [deepest, sides[1], furthest, sides[0]].each(|index| spots[index].0);
        let inward = [0, 1, 2, 3]
            .each(|at| aside(normal, ring[(at + 1) % 4] - ring[at]).normalize_or_zero());
        let reach = OUTSIDE * along.length();
        let is_new = |point: DVector| (0..4).any(|at| (ring[at] - point).dot(inward[at]) > reach);
        let next =
            best_of(spots, |point, gap| if is_new(point) { -gap } else { f64::NEG_INFINITY });
        let higher = usize::from(spots[sides[1]].1 > spots[sides[0]].1);
        if is_new(spots[next].0) && spots[next].1 < spots[sides[higher]].1 {
            sides[higher] = next;
        }
    }
    let [left, right] = sides;
    let (mut chosen, mut count) = ([deepest; 4], 1);
    for next in [furthest, left, right] {
        let is_new = !chosen[..count].contains(&next);
        chosen[count] = next;
        count += usize::from(is_new);
    }
    (chosen, count)
}

#[inline(always)]
fn best_of(spots: &[(DVector, f64)], score: impl Fn(DVector, f64) -> f64) -> usize {
    let scores = spots.iter().map(|&(point, gap)| score(point, gap)).enumerate();
    let better = |best: (usize, f64), next: (usize, f64)| {
        (select_unpredictable(next.1 > best.1, next.0, best.0), most(next.1, best.1))
    };
    scores.fold((0, f64::NEG_INFINITY), better).0
}

/// Appends a manifold for each pair of pieces within `margin`.
#[inline(always)]
pub(crate) fn manifolds(
    shapes: [&Shape; 2],
    frames: [&Frame; 2],
    margin: f64,
    found: &mut Vec<Manifold>,
) {
    let frame = &frames[0].sees(frames[1]);
    let (Some(a), Some(b)) = (shapes[0].as_convex(), shapes[1].as_convex()) else {
        return manifolds_of_pieces(shapes, [*frames[0], *frames[1]], margin, found);
    };
    let difference = Difference { a, b, frame };
    match &difference.quick_patch(margin) {
        Shortcut::Found(patch) => Manifold::append(found, patch, frames[0], [0; 2]),
        Shortcut::Clear => {}
        Shortcut::Unsure => {
            if let Some(patch) = &difference.clipped_patch(margin) {
                Manifold::append(found, patch, frames[0], [0; 2]);
            }
        }
    }
}

fn manifolds_of_pieces(
    shapes: [&Shape; 2],
    frames: [Frame; 2],
    margin: f64,
    found: &mut Vec<Manifold>,
) {
    let frame = &frames[0].sees(&frames[1]);
    near_pairs(shapes, frame, margin, |pair| {
        if let Some(patch) = &pair.difference(frame).patch(margin) {
            let parts = [0, 1].each(|side| shapes[side].part_of(pair.indices[side]));
            Manifold::append(found, patch, &frames[0], parts);
        }
        margin
    });
}
