//! The way out of a height field or of voxels.
//!
//! Deep in such ground, the shortest way out of each piece leads only into the next. So a few
//! directions are tried, and along each the shape is moved on until it overlaps no piece.

use super::difference::Gap;
use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::math::{Aabb, Frame};
use super::shape::{Core, Shape};
use super::{PiecePair, near_pairs};

/// A direction is given up after it has crossed this many layers of pieces.
const MOST_LAYERS: usize = 64;

/// A way out that leads down counts as this many times its length. There may be nothing below.
const DOWNWARD: f64 = 8.0;

/// A step past a piece, as a share of the coordinates: beyond their rounding.
const NUDGE: f64 = 4.0 * f32::EPSILON as f64;

/// A shape in ground, in the ground's axes.
pub(crate) struct Burial<'a> {
    pub(crate) shapes: [&'a Shape; 2],
    pub(crate) frame: &'a Frame,
    /// An overlap up to this deep blocks no way. If it is zero, even a touch does.
    pub(crate) graze: f64,
}

impl Burial<'_> {
    /// How the shape comes out in the step. From under a height field that is straight up, even
    /// if a side is nearer, so that raised ground drops nothing off its edge.
    /// From voxels it is the shortest way, unless that is `down` and another is not much longer.
    pub(crate) fn lift(&self, down: DVector) -> Option<Gap> {
        let [ground, other] = self.shapes;
        let center = narrow(self.frame.point(widen(other.local_bounds().center())));
        match ground.upward().filter(|_| ground.height_at(center).is_some()) {
            Some(up) => self.exit(widen(up), f64::INFINITY),
            None => self.shortest_exit(None, down),
        }
    }

    /// The shortest exit along a `hint`, an axis, or for voxels a diagonal.
    fn shortest_exit(&self, hint: Option<DVector>, down: DVector) -> Option<Gap> {
        let most_axes = if self.shapes[0].upward().is_some() { 1 } else { DIM };
        let steps = (1..3_usize.pow(DIM as u32)).map(|code| {
            // Up comes first, since it is most often the shortest and then cuts the others short.
            let digit = |axis: usize| code / 3_usize.pow((axis + DIM - 1) as u32 % DIM as u32) % 3;
            DVector::from_array(std::array::from_fn(|axis| [0.0, 1.0, -1.0][digit(axis)]))
        });
        let steps = steps.filter(|step| step.length_squared() <= most_axes as f64);
        let cost = |way: DVector| if way.dot(down) > 0.5 { DOWNWARD } else { 1.0 };
        hint.into_iter().chain(steps.map(DVector::normalize)).fold(
            None,
            |best: Option<Gap>, way| {
                let least = best.map_or(f64::INFINITY, |best| -best.distance * cost(best.normal));
                self.exit(way, least / cost(way)).or(best)
            },
        )
    }

    /// Where the shape gets clear along a unit `direction`, if that is nearer than `limit`.
    fn exit(&self, direction: DVector, limit: f64) -> Option<Gap> {
        let size = self.frame.offset.abs().max_element() + f64::from(self.shapes[1].size());
        let (mut found, mut travel) = (None::<Gap>, 0.0);
        for _ in 0..MOST_LAYERS {
            let (frame, mut is_clear) = (self.frame.shifted(direction * travel), true);
            near_pairs(self.shapes, &frame, 0.0, |pair| {
                if pair.difference(&frame).gap(direction, -self.graze).is_some() {
                    let own = last_touch(pair, &frame, direction);
                    let own = Gap { distance: own.distance - travel, ..own };
                    found = found.filter(|best| best.distance <= own.distance).or(Some(own));
                    is_clear = false;
                }
                0.0
            });
            let depth = -found?.distance;
            if is_clear || depth >= limit {
                return found.filter(|_| depth < limit);
            }
            travel = depth.max(travel) + NUDGE * (size + depth) + f64::MIN_POSITIVE;
        }
        None
    }
}

/// Where two pieces that overlap part, as the second moves along `direction`.
fn last_touch(pair: PiecePair<'_>, frame: &Frame, direction: DVector) -> Gap {
    let clear = -2.0 * pair.difference(frame).gap_along(direction);
    let [ground, _] = pair.pieces;
    let (back, on_core, outward) =
        match pair.difference(&frame.shifted(direction * clear)).cast(-direction, clear) {
            Some(touch) => (touch.time, touch.simplex.witness(), touch.normal),
            None => (clear, ground.core.support(direction), direction),
        };
    Gap {
        distance: back - clear,
        normal: direction,
        on_a: on_core + outward * f64::from(ground.radius),
    }
}

/// The `gap` of the deepest pair of pieces, unless it leads from a piece of ground into the next.
/// Then it is the shortest way out that is found. `frame` is in the axes of the first shape.
#[inline]
pub(super) fn past_seams([a, b]: [&Shape; 2], frame: &Frame, gap: Gap, pieces: [u32; 2]) -> Gap {
    if gap.distance > 0.0 || !(a.is_bounded() && b.is_bounded()) {
        gap
    } else if a.is_ground() {
        out_of_ground([a, b], frame, gap, pieces[0]).unwrap_or(gap)
    } else if b.is_ground() {
        let back = frame.inverse();
        let out = out_of_ground([b, a], &back, gap.reversed(&back), pieces[1]);
        out.map_or(gap, |out| out.reversed(frame))
    } else {
        gap
    }
}

fn out_of_ground([ground, other]: [&Shape; 2], frame: &Frame, gap: Gap, piece: u32) -> Option<Gap> {
    let step = 1e-4 * f64::from(ground.inner_radius()) + NUDGE * gap.on_a.abs().max_element();
    let beyond = gap.on_a + gap.normal * step;
    let (point, mut is_covered) = (Shape::point(), false);
    let there = Frame::IDENTITY.shifted(beyond);
    ground.visit_overlaps(Aabb::around(narrow(beyond), Vector::ZERO), |index| {
        let pair =
            PiecePair { pieces: [&ground.piece(index), &point.piece(0)], indices: [index, 0] };
        is_covered |= pair.difference(&there).is_within(0.0);
        !is_covered
    });
    let slope = match ground.piece(piece).core {
        Core::Column(column) => Some(column.top_normal().normalize()),
        _ => None,
    };
    let graze = 1e-4 * f64::from(other.inner_radius());
    is_covered.then(|| {
        Burial { shapes: [&ground.merged(), other], frame, graze }
            .shortest_exit(slope, DVector::ZERO)
    })?
}
