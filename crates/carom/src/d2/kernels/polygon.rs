//! A polygon of up to eight corners, with an edge in each lane.

use std::hint::select_unpredictable;

use super::dim::{Matrix, Vector};
use super::shape::Core;
use crate::base::lanes::*;

/// Corners run counter-clockwise, and edge `i` starts at corner `i`. Spare lanes repeat the last.
#[derive(Clone, Copy)]
pub(super) struct Polygon {
    pub(super) corners: [Lanes; 2],
    pub(super) normals: [Lanes; 2],
    len: usize,
}

impl Polygon {
    /// Whether `core` fits. A segment is a polygon of two edges.
    #[inline(always)]
    pub(super) fn fits(core: &Core) -> bool {
        match core {
            Core::Hull(hull) => hull.vertices.len() <= WIDTH,
            Core::Cuboid { .. } => true,
            Core::Point(_) => false,
            _ => has_edges(core),
        }
    }

    /// The polygon of a core that fits.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, core: &Core) -> Self {
        const SQUARE: Polygon = Polygon {
            corners: [padded([1.0, 1.0, -1.0, -1.0]), padded([-1.0, 1.0, 1.0, -1.0])],
            normals: [padded([1.0, 0.0, -1.0, 0.0]), padded([0.0, 1.0, 0.0, -1.0])],
            len: 4,
        };
        match *core {
            Core::Hull(ref hull) => Self {
                corners: hull.vertices.blocks()[0],
                normals: hull.normals.blocks()[0],
                len: hull.vertices.len(),
            },
            Core::Cuboid { center, half_extents } => {
                let mut cuboid = SQUARE;
                for (axis, corners) in cuboid.corners.iter_mut().enumerate() {
                    corners.store(corners.load(simd) * half_extents[axis] + center[axis]);
                }
                cuboid
            }
            Core::Segment([a, b]) => Self::from_ring(simd, [a, b, b], [b, a, a], 2),
            Core::Triangle([a, b, c]) => {
                let [b, c] = if (b - a).perp_dot(c - a) > 0.0 { [b, c] } else { [c, b] };
                Self::from_ring(simd, [a, b, c], [b, c, a], 3)
            }
            _ => SQUARE,
        }
    }

    #[inline(always)]
    fn from_ring<S: Simd>(simd: S, starts: [Vector; 3], ends: [Vector; 3], len: usize) -> Self {
        let lanes = |[a, b, c]: [Vector; 3]| [padded([a.x, b.x, c.x]), padded([a.y, b.y, c.y])];
        let (corners, ends) = (lanes(starts), lanes(ends));
        let x = ends[1].load(simd) - corners[1].load(simd);
        let y = corners[0].load(simd) - ends[0].load(simd);
        let length = (x * x + y * y).sqrt();
        let mut normals = [Lanes::default(); 2];
        normals[0].store(x / length);
        normals[1].store(y / length);
        Self { corners, normals, len }
    }

    #[inline(always)]
    pub(super) fn normal(&self, edge: usize) -> Vector {
        lane(&self.normals, edge)
    }

    #[inline(always)]
    pub(super) fn corner(&self, corner: usize) -> Vector {
        lane(&self.corners, corner)
    }

    #[inline(always)]
    pub(super) fn after(&self, corner: usize) -> usize {
        select_unpredictable(corner + 1 == self.len, 0, corner + 1)
    }

    #[inline(always)]
    pub(super) fn edge(&self, edge: usize) -> [Vector; 2] {
        [self.corner(edge), self.corner(self.after(edge))]
    }

    /// Of the two edges at `corner`, the one that faces more along `direction`.
    #[inline(always)]
    pub(super) fn edge_toward(&self, corner: usize, direction: Vector) -> usize {
        let before = select_unpredictable(corner == 0, self.len, corner) - 1;
        let gain = (self.normal(before) - self.normal(corner)).dot(direction);
        select_unpredictable(gain > 0.0, before, corner)
    }

    /// The gap from each edge to `other`, which lies at `offset` with the axes `turn`, and the
    /// corner of it that has that gap.
    #[inline(always)]
    pub(super) fn gaps<S: Simd>(
        &self,
        simd: S,
        other: &Self,
        turn: Matrix,
        offset: Vector,
    ) -> Lowest<S> {
        let (x, y) = (self.normals[0].load(simd), self.normals[1].load(simd));
        let base = x * (self.corners[0].load(simd) - offset.x)
            + y * (self.corners[1].load(simd) - offset.y);
        // Turning eight normals at once is cheaper than turning each corner.
        let turned_x = x * turn.x_axis.x + y * turn.x_axis.y;
        let turned_y = x * turn.y_axis.x + y * turn.y_axis.y;
        let turned = [turned_x, turned_y];
        let mut lowest = other.lowest_of_four(simd, 0, turned);
        if other.len > 4 {
            lowest = lowest.or_lower(other.lowest_of_four(simd, 4, turned));
        }
        Lowest { height: lowest.height - base, ..lowest }
    }

    #[inline(always)]
    fn lowest_of_four<S: Simd>(&self, simd: S, first: usize, up: [Wide<S>; 2]) -> Lowest<S> {
        let low = self.height(simd, first, up).or_lower(self.height(simd, first + 1, up));
        low.or_lower(self.height(simd, first + 2, up).or_lower(self.height(simd, first + 3, up)))
    }

    #[inline(always)]
    fn height<S: Simd>(&self, simd: S, corner: usize, [x, y]: [Wide<S>; 2]) -> Lowest<S> {
        let at = lane(&self.corners, corner);
        Lowest { height: x * at.x + y * at.y, corner: Wide::splat(simd, corner as f32) }
    }

    /// The larger coordinate of each corner, without its sign.
    #[inline(always)]
    pub(super) fn reach<S: Simd>(&self, simd: S) -> Wide<S> {
        self.corners[0].load(simd).abs().max(self.corners[1].load(simd).abs())
    }
}

/// For each of eight directions, the lowest corner so far. A tie goes to the earlier corner.
#[derive(Clone, Copy)]
pub(super) struct Lowest<S: Simd> {
    pub(super) height: Wide<S>,
    /// As a float, so that choosing between two is one instruction.
    pub(super) corner: Wide<S>,
}

impl<S: Simd> Lowest<S> {
    #[inline(always)]
    fn or_lower(self, later: Self) -> Self {
        let corner = later.height.simd_lt(self.height).select(later.corner, self.corner);
        Self { height: self.height.min(later.height), corner }
    }
}

/// Whether `core` is a segment or a triangle whose edges all have a direction.
fn has_edges(core: &Core) -> bool {
    let is_edge = |edge: Vector| edge.length_squared().is_normal();
    match *core {
        Core::Segment([a, b]) => is_edge(b - a),
        Core::Triangle([a, b, c]) => {
            (b - a).perp_dot(c - a) != 0.0 && [b - a, c - b, a - c].into_iter().all(is_edge)
        }
        _ => false,
    }
}

#[inline(always)]
fn lane([xs, ys]: &[Lanes; 2], index: usize) -> Vector {
    Vector::new(xs.0[index % WIDTH], ys.0[index % WIDTH])
}

#[inline(always)]
const fn padded<const N: usize>(values: [f32; N]) -> Lanes {
    let mut lanes = [values[N - 1]; WIDTH];
    lanes.split_at_mut(N).0.copy_from_slice(&values);
    Lanes(lanes)
}
