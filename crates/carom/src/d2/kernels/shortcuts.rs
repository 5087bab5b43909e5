//! Two small polygons, by their separating axes. Lanes try every edge normal in `f32`, and the
//! pair of edges that wins is then measured in `f64`.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::dim::{DVector, Matrix, narrow, widen};
use super::nearest::{least, most};
use super::polygon::Polygon;
use super::query::{Difference, Frame, Gap, Landing, Patch, Shortcut, Slide};
use super::shape::{Convex, heights};
use crate::base::lanes::*;

/// What the lanes may be off by, as a share of the coordinates.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// Stands in for a closing speed of zero, so that no time is ever NaN.
const LEAST_SPEED: f32 = 1e-30;

impl Difference<'_> {
    /// The gap between the cores.
    #[inline(always)]
    pub(crate) fn quick_gap(&self) -> Option<Gap> {
        if !self.has_polygons() {
            return None;
        }
        with_simd!(simd => Pair::new(simd, self).gap())
    }

    /// The points of contact whose gap is at most `margin`.
    #[inline(always)]
    pub(crate) fn quick_patch(&self, margin: f64) -> Shortcut<Patch> {
        if !self.has_polygons() {
            return Shortcut::Unsure;
        }
        with_simd!(simd => self.patch_of(&Pair::new(simd, self).facing(), margin))
    }

    #[inline(always)]
    fn patch_of(&self, facing: &Facing, margin: f64) -> Shortcut<Patch> {
        let (normal, radius) = (facing.normal, self.radius());
        if facing.gap - radius > margin {
            return Shortcut::Clear;
        }
        let Some(spots) = facing.spots() else { return Shortcut::Unsure };
        let [first, second] = spots.map(
            #[inline(always)]
            |(point, gap)| (point + normal * f64::from(self.a.radius), gap - radius),
        );
        let (has_first, has_second) = (first.1 <= margin, second.1 <= margin);
        if !(has_first | has_second) {
            return Shortcut::Unsure;
        }
        let mut points = ArrayVec::from([select_unpredictable(has_first, first, second), second]);
        points.truncate(1 + usize::from(has_first & has_second & (first.0 != second.0)));
        Shortcut::Found(Patch { normal, points })
    }

    /// The first hit of two sharp pieces.
    #[inline(always)]
    pub(crate) fn quick_hit(&self, slide: Slide) -> Shortcut<Landing> {
        // Thin pieces can cross each other and never get deep.
        let is_thick = |piece: &_| f64::from(Convex::inner_radius(piece)) > 4.0 * slide.depth;
        if !(self.has_polygons() && (is_thick(self.a) || is_thick(self.b))) {
            return Shortcut::Unsure;
        }
        with_simd!(simd => Pair::new(simd, self).hit(slide))
    }

    #[inline(always)]
    fn has_polygons(&self) -> bool {
        Polygon::fits(&self.a.core) && Polygon::fits(&self.b.core)
    }
}

struct Pair<'a, S> {
    simd: S,
    polygons: [Polygon; 2],
    frame: &'a Frame,
    /// The axes of the other polygon, seen from each.
    turns: [Matrix; 2],
}

impl<'a, S: Simd> Pair<'a, S> {
    #[inline(always)]
    fn new(simd: S, Difference { a, b, frame }: &Difference<'a>) -> Self {
        let polygons = [Polygon::new(simd, &a.core), Polygon::new(simd, &b.core)];
        let turn = frame.matrix.as_mat2();
        Self { simd, polygons, frame, turns: [turn, turn.transpose()] }
    }

    /// The gap from each edge of each polygon to the other polygon.
    #[inline(always)]
    fn gaps(&self) -> [Wide<S>; 2] {
        let ([a, b], offset) = (&self.polygons, self.frame.offset);
        [
            a.gaps(self.simd, b, self.turns[0], narrow(offset)),
            b.gaps(self.simd, a, self.turns[1], narrow(-self.frame.local_vector(offset))),
        ]
    }

    /// The edges that face each other across the greatest gap.
    #[inline(always)]
    fn facing(&self) -> Facing {
        self.facing_at(greatest(self.gaps()).trailing_zeros() as usize)
    }

    /// The edges that face each other along the normal in one of the sixteen lanes.
    #[inline(always)]
    fn facing_at(&self, lane: usize) -> Facing {
        let (holder, edge) = (lane / WIDTH % 2, lane % WIDTH);
        let outward = self.polygons[holder].normal(edge);
        let (other_edge, lowest) =
            self.polygons[1 - holder].edge_toward(self.simd, self.turns[1 - holder] * -outward);
        let (of_a, of_b) =
            select_unpredictable(holder == 0, (edge, other_edge), (other_edge, edge));
        let (a, [from, to]) = (self.polygons[0].edge(of_a), self.polygons[1].edge(of_b));
        let b = [self.frame.point(from), self.frame.point(to)];
        let normal = [widen(outward), -self.frame.vector(widen(outward))][holder];
        let normal = normal * (1.5 - 0.5 * normal.length_squared());
        let gap =
            least(b[0].dot(normal), b[1].dot(normal)) - most(a[0].dot(normal), a[1].dot(normal));
        Facing { edges: [a, b], holder, lowest, normal, gap }
    }

    #[inline(always)]
    fn gap(&self) -> Option<Gap> {
        let facing = self.facing();
        if facing.gap <= 0.0 {
            let [first, second] = facing.spots()?;
            let (on_a, distance) = if first.1 <= second.1 { first } else { second };
            return Some(Gap { distance, normal: facing.normal, on_a });
        }
        let [on_a, on_b] = facing.nearest_points();
        let (step, local_b) = (on_b - on_a, self.frame.local_point(on_b));
        // Rounding can pick the wrong one of two edges that are nearly in line.
        let proven = self.is_furthest(0, on_a, step)
            & self.is_furthest(1, local_b, -self.frame.local_vector(step));
        let distance = step.length();
        (proven && distance > 0.0).then(|| Gap { distance, normal: step / distance, on_a })
    }

    /// Whether no corner of a polygon lies further along `direction` than `point`.
    #[inline(always)]
    fn is_furthest(&self, polygon: usize, point: DVector, direction: DVector) -> bool {
        let (polygon, direction) = (&self.polygons[polygon], narrow(direction));
        let slack = polygon.reach(self.simd) * (ROUNDING * direction.abs().element_sum());
        let heights = heights(self.simd, &polygon.corners, direction) - slack;
        heights.simd_le(narrow(point).dot(direction)).all_true()
    }

    /// Clips the path against each edge of the difference, and against that edge `depth` further in.
    #[inline(always)]
    fn hit(&self, Slide { velocity, touch_by, end, depth }: Slide) -> Shortcut<Landing> {
        let ([a, b], simd) = (&self.polygons, self.simd);
        let path = (self.frame.offset.abs() + velocity.abs() * end).max_element() as f32;
        let reach = a.reach(simd).max(b.reach(simd));
        if reach.simd_gt(depth as f32 / (2.0 * ROUNDING) - path).any_true() {
            return Shortcut::Unsure;
        }
        let (gaps, approach) = (self.gaps(), narrow(velocity));
        let closing = [
            heights(simd, &a.normals, -approach),
            heights(simd, &b.normals, self.turns[1] * approach),
        ];
        let never = Wide::splat(simd, f32::NEG_INFINITY);
        let (mut touch, mut sunk) = ([never; 2], [never; 2]);
        let mut risen = Wide::splat(simd, end as f32);
        for side in 0..2 {
            let speed = closing[side].abs().max(LEAST_SPEED).copysign(closing[side]);
            let (pace, closes) = (Wide::splat(simd, 1.0) / speed, speed.simd_gt(0.0));
            let deep = (gaps[side] + depth as f32) * pace;
            touch[side] = closes.select(gaps[side] * pace, never);
            sunk[side] = closes.select(deep, never);
            risen = closes.select(risen, risen.min(deep));
        }
        if risen.simd_lt(sunk[0].max(sunk[1]).reduce_max().max(0.0)).any_true() {
            return Shortcut::Clear;
        }
        // Touching one edge and sinking through another may be a graze over a join.
        let lanes = greatest(touch) & greatest(sunk);
        if lanes == 0 {
            return Shortcut::Unsure;
        }
        let mut facing = self.facing_at(lanes.trailing_zeros() as usize);
        let (normal, speed) = (facing.normal, -velocity.dot(facing.normal));
        if facing.gap <= 0.0 || speed <= 0.0 {
            return Shortcut::Unsure;
        }
        let time = facing.gap / speed;
        if time > touch_by {
            return Shortcut::Clear;
        }
        facing.edges[1].iter_mut().for_each(|point| *point += velocity * time);
        Shortcut::Found(Landing { time, normal, on_a: facing.on_holder() })
    }
}

/// A bit for each of sixteen lanes that holds the greatest value.
#[inline(always)]
fn greatest<S: Simd>([low, high]: [Wide<S>; 2]) -> u32 {
    let best = low.max(high).reduce_max();
    (low.simd_eq(best).to_bitmask() | high.simd_eq(best).to_bitmask() << WIDTH) as u32
}

/// An edge of each polygon, in the axes of the first.
struct Facing {
    edges: [[DVector; 2]; 2],
    /// The polygon whose edge gives the normal.
    holder: usize,
    /// The end of the other edge that is lowest above it.
    lowest: usize,
    normal: DVector,
    /// Between the polygons, along the normal.
    gap: f64,
}

impl Facing {
    /// The point of the holder's edge that is nearest to the other polygon.
    #[inline(always)]
    fn on_holder(&self) -> DVector {
        project(self.edges[1 - self.holder][self.lowest], self.edges[self.holder])
    }

    #[inline(always)]
    fn nearest_points(&self) -> [DVector; 2] {
        let on_holder = self.on_holder();
        let points = [on_holder, project(on_holder, self.edges[1 - self.holder])];
        [points[self.holder], points[1 - self.holder]]
    }

    /// The ends of the stretch along which the edges lie over each other, on the first, with their
    /// gaps. The axis gives only a lower bound, so one of them must reach it.
    #[inline(always)]
    fn spots(&self) -> Option<[(DVector, f64); 2]> {
        let ([a, b], normal, along) = (self.edges, self.normal, self.normal.perp());
        // The edges run opposite ways.
        let (low_a, high_a) = (a[0].dot(along), a[1].dot(along));
        let (high_b, low_b) = (b[0].dot(along), b[1].dot(along));
        let (low, high) = (most(low_a, low_b), least(high_a, high_b));
        let (per_a, per_b) = ((a[1] - a[0]) / (high_a - low_a), (b[0] - b[1]) / (high_b - low_b));
        let spot = |at: f64| {
            let (on_a, on_b) = (a[0] + per_a * (at - low_a), b[1] + per_b * (at - low_b));
            (on_a, (on_b - on_a).dot(normal))
        };
        let spots = [spot(low), spot(high)];
        let slack = f64::from(ROUNDING) * ((high_a - low_a) + (high_b - low_b));
        let reaches = (least(spots[0].1, spots[1].1) - self.gap).abs() <= slack;
        (reaches & (low <= high)).then_some(spots)
    }
}

#[inline(always)]
fn project(point: DVector, [from, to]: [DVector; 2]) -> DVector {
    let edge = to - from;
    from + edge * least(most((point - from).dot(edge) / edge.length_squared(), 0.0), 1.0)
}
