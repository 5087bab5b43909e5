//! Two small polygons, by their separating axes. Lanes try every edge normal in `f32`, and the
//! pair of edges that wins is then measured in `f64`.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::u32x8;

use super::dim::{DVector, Matrix, Vector, narrow, widen};
use super::math::Frame;
use super::nearest::{least, most};
use super::polygon::{Polygon, Room, Survey};
use super::query::{Difference, Gap, Landing, Patch, Shortcut, Slide};
use super::shape::{Convex, cloud::heights};
use crate::base::each::Each;
use crate::base::lanes::*;

/// What the lanes may be off by, as a share of the coordinates.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// A step between corners has no sure direction if it is shorter than this share of the edge.
const LEAST_STEP: f64 = 1e-8;

/// Stands in for a closing speed of zero, so that no time is ever NaN.
const LEAST_SPEED: f32 = 1e-30;

impl Difference<'_> {
    /// The gap between the cores.
    #[inline(always)]
    pub(crate) fn quick_gap(&self) -> Option<Gap> {
        if !self.has_polygons() {
            return None;
        }
        with_simd!(simd => Pair::new(simd, self, &mut [None; 2]).gap())
    }

    /// The points of contact whose gap is at most `margin`.
    #[inline(always)]
    pub(crate) fn quick_patch(&self, margin: f64) -> Shortcut<Patch> {
        if !self.has_polygons() {
            return Shortcut::Unsure;
        }
        let facing = with_simd!(simd => {
            let mut rooms = [None; 2];
            let pair = Pair::new(simd, self, &mut rooms);
            pair.facing(pair.best_axis())
        });
        self.patch_of(&facing, margin)
    }

    #[inline(always)]
    fn patch_of(&self, facing: &Facing, margin: f64) -> Shortcut<Patch> {
        let (normal, radius) = (facing.normal, self.radius());
        if facing.gap - radius > margin {
            return Shortcut::Clear;
        }
        let Some(spots) = facing.spots() else { return Shortcut::Unsure };
        let [first, second] = spots.each(
            #[inline(always)]
            |(point, gap)| (point + normal * f64::from(self.a.radius), gap - radius),
        );
        let (has_first, has_second) = (first.1 <= margin, second.1 <= margin);
        if !(has_first | has_second) {
            return Shortcut::Unsure;
        }
        let mut points = ArrayVec::new();
        points.push(select_unpredictable(has_first, first, second));
        points.push(second);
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
        with_simd!(simd => Pair::new(simd, self, &mut [None; 2]).hit(slide))
    }

    #[inline(always)]
    fn has_polygons(&self) -> bool {
        Polygon::fits(&self.a.core) && Polygon::fits(&self.b.core)
    }
}

struct Pair<'a, S: Simd> {
    simd: S,
    polygons: [Polygon<'a>; 2],
    frame: &'a Frame,
    /// From the axes of each polygon to those of the other.
    turns: [Matrix; 2],
    /// From each edge of each polygon to the other polygon.
    gaps: [Wide<S>; 2],
    surveys: [Survey; 2],
}

/// An edge of the polygon `holder`, and the corner of the other that is lowest above it.
#[derive(Clone, Copy)]
struct Axis {
    holder: usize,
    edge: usize,
    corner: usize,
}

impl Axis {
    /// What belongs to the holder and to the other, in the order of the pair.
    #[inline(always)]
    fn ordered<T: Copy>(self, of_holder: T, of_other: T) -> [T; 2] {
        let first = self.holder == 0;
        [
            select_unpredictable(first, of_holder, of_other),
            select_unpredictable(first, of_other, of_holder),
        ]
    }
}

impl<'a, S: Simd> Pair<'a, S> {
    #[inline(always)]
    fn new(simd: S, pieces: &Difference<'a>, [room_a, room_b]: &'a mut [Room; 2]) -> Self {
        let Difference { a, b, frame } = *pieces;
        let (a, b) = (Polygon::new(simd, &a.core, room_a), Polygon::new(simd, &b.core, room_b));
        let (turn, offset) = (frame.matrix.as_mat2(), frame.offset);
        let surveys = [a.survey(simd, &b, turn), b.survey(simd, &a, turn.transpose())];
        let gaps = [
            a.gaps(simd, &surveys[0], narrow(offset)),
            b.gaps(simd, &surveys[1], narrow(-frame.local_vector(offset))),
        ];
        Self { simd, polygons: [a, b], frame, turns: [turn.transpose(), turn], gaps, surveys }
    }

    #[inline(always)]
    fn best_axis(&self) -> Axis {
        self.axis(greatest(self.gaps).trailing_zeros())
    }

    /// The axis of one of the sixteen lanes, which are numbered by the low bits of `lane`.
    #[inline(always)]
    fn axis(&self, lane: u32) -> Axis {
        let lane = lane as usize % (2 * WIDTH);
        let (holder, edge) = (lane / WIDTH, lane % WIDTH);
        let corner =
            self.polygons[1 - holder].lowest_corner(self.simd, &self.surveys[holder], edge);
        Axis { holder, edge, corner }
    }

    /// The edges that face each other along `axis`.
    #[inline(always)]
    fn facing(&self, axis: Axis) -> Facing {
        let Axis { holder, edge, corner } = axis;
        let outward = self.polygons[holder].normal(edge);
        let other_edge =
            self.polygons[1 - holder].edge_toward(corner, self.turns[holder] * -outward);
        let [of_a, of_b] = axis.ordered(edge, other_edge);
        let [a, b] = self.placed([self.polygons[0].edge(of_a), self.polygons[1].edge(of_b)]);
        let normal = self.normal(axis);
        let gap =
            least(b[0].dot(normal), b[1].dot(normal)) - most(a[0].dot(normal), a[1].dot(normal));
        Facing { edges: [a, b], normal, gap }
    }

    /// The unit direction of `axis`, from the first polygon toward the second.
    #[inline(always)]
    fn normal(&self, Axis { holder, edge, .. }: Axis) -> DVector {
        let outward = widen(self.polygons[holder].normal(edge));
        [outward, -self.frame.vector(outward)][holder] * (1.5 - 0.5 * outward.length_squared())
    }

    /// The edge and the corner of `axis` as two segments, one of which has no length. They are in
    /// the axes of their own polygons.
    #[inline(always)]
    fn features(&self, axis: Axis) -> [[Vector; 2]; 2] {
        let from = axis.ordered(axis.edge, axis.corner);
        let to = axis.ordered(self.polygons[axis.holder].after(axis.edge), axis.corner);
        let [a, b] = &self.polygons;
        [[a.corner(from[0]), a.corner(to[0])], [b.corner(from[1]), b.corner(to[1])]]
    }

    /// A segment of each polygon, both in the axes of the first.
    #[inline(always)]
    fn placed(&self, [a, b]: [[Vector; 2]; 2]) -> [[DVector; 2]; 2] {
        [[widen(a[0]), widen(a[1])], [self.frame.point(widen(b[0])), self.frame.point(widen(b[1]))]]
    }

    #[inline(always)]
    fn gap(&self) -> Option<Gap> {
        let widest = numbered_greatest(self.simd, self.gaps);
        if widest > 0.0
            && let Some(gap) = self.gap_apart(self.axis(widest.to_bits()))
        {
            return Some(gap);
        }
        let facing = self.facing(self.best_axis());
        let [first, second] = facing.spots()?;
        let (on_a, distance) = if first.1 <= second.1 { first } else { second };
        Some(Gap { distance, normal: facing.normal, on_a })
    }

    /// The gap between the edge and the corner of `axis`, if that is the gap of the polygons.
    #[inline(always)]
    fn gap_apart(&self, axis: Axis) -> Option<Gap> {
        let features = self.features(axis);
        let [a, b] = self.placed(features);
        let (from, to) = (b[0] - a[0], b[1] - a[1]);
        let edge = to - from;
        let is_before = from.dot(edge) > 0.0;
        let is_beyond = is_before | (to.dot(edge) < 0.0);
        let end = select_unpredictable(is_before, from, to);
        let way = select_unpredictable(is_beyond, end, edge.perp());
        let is_apart = select_unpredictable(
            is_beyond,
            end.length_squared() > LEAST_STEP.powi(2) * edge.length_squared(),
            edge.perp_dot(from) > 0.0,
        );
        // A corner beyond the end may have a nearer neighbour, and rounding may turn a tiny edge.
        let is_nearest = self.is_furthest(0, features[0], narrow(way))
            & self.is_furthest(1, features[1], self.turns[0] * -narrow(way));
        if !(is_apart & is_nearest) {
            return None;
        }
        let (length, on_a) = (way.length(), a[0] + (a[1] - a[0]) * nearest_share(from, to));
        Some(Gap { distance: end.dot(way) / length, normal: way / length, on_a })
    }

    /// Whether no corner of a polygon lies further along `direction` than both of `ends`.
    #[inline(always)]
    fn is_furthest(&self, polygon: usize, ends: [Vector; 2], direction: Vector) -> bool {
        let heights = heights(self.simd, self.polygons[polygon].corners, direction);
        let (from, to) = (ends[0].dot(direction), ends[1].dot(direction));
        (heights.simd_le(from) | heights.simd_le(to)).all_true()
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
        let (gaps, approach) = (self.gaps, narrow(velocity));
        let closing = [
            heights(simd, a.normals, -approach),
            heights(simd, b.normals, self.turns[0] * approach),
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
        let axis = self.axis(lanes.trailing_zeros());
        let ([a, b], normal) = (self.placed(self.features(axis)), self.normal(axis));
        let (gap, speed) = ((b[0] - a[0]).dot(normal), -velocity.dot(normal));
        if gap <= 0.0 || speed <= 0.0 {
            return Shortcut::Unsure;
        }
        let time = gap / speed;
        if time > touch_by {
            return Shortcut::Clear;
        }
        // The corner, held to the edge, lies on both polygons even if two edges meet squarely.
        let b = [b[0] + velocity * time, b[1] + velocity * time];
        let [from, to] = [a, b][axis.holder];
        let on_a = from + (to - from) * nearest_share(b[0] - a[0], b[1] - a[1]);
        Shortcut::Found(Landing { time, normal, on_a })
    }
}

/// A bit for each of sixteen lanes that holds the greatest value.
#[inline(always)]
fn greatest<S: Simd>([low, high]: [Wide<S>; 2]) -> u32 {
    let best = low.max(high).reduce_max();
    (low.simd_eq(best).to_bitmask() | high.simd_eq(best).to_bitmask() << WIDTH) as u32
}

/// The greatest of sixteen lanes, but for its last four bits, which give the number of its lane.
#[inline(always)]
fn numbered_greatest<S: Simd>(simd: S, mut halves: [Wide<S>; 2]) -> f32 {
    for (half, first) in halves.iter_mut().zip([0, WIDTH as u32]) {
        let numbers = u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + first;
        *half = (half.bitcast::<u32x8<S>>() & !15 | numbers).bitcast();
    }
    halves[0].max(halves[1]).reduce_max()
}

/// An edge of each polygon, in the axes of the first.
struct Facing {
    edges: [[DVector; 2]; 2],
    normal: DVector,
    /// Between the polygons, along the normal.
    gap: f64,
}

impl Facing {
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

/// How far along a segment its nearest point to the origin lies, from 0 to 1.
#[inline(always)]
fn nearest_share(from: DVector, to: DVector) -> f64 {
    let edge = to - from;
    least(most(-from.dot(edge) / edge.length_squared(), 0.0), 1.0)
}
