//! A polygon of up to eight corners, with an edge in each lane.

use std::hint::select_unpredictable;

use super::dim::{Matrix, Vector};
use super::shape::Core;
use crate::base::lanes::*;

/// Corners run counter-clockwise, and edge `i` starts at corner `i`. Spare lanes repeat the last.
#[derive(Clone, Copy)]
pub(super) struct Polygon<'a> {
    // One number is spread over the lanes faster from memory than from another register.
    pub(super) corners: &'a [Lanes; 2],
    pub(super) normals: &'a [Lanes; 2],
    len: usize,
}

/// Room for the corners and the normals of a core that does not store them.
pub(super) type Room = Option<[[Lanes; 2]; 2]>;

impl<'a> Polygon<'a> {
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
    pub(super) fn new<S: Simd>(simd: S, core: &'a Core, room: &'a mut Room) -> Self {
        const SQUARE: [[Lanes; 2]; 2] = [
            [padded([1.0, 1.0, -1.0, -1.0]), padded([-1.0, 1.0, 1.0, -1.0])],
            [padded([1.0, 0.0, -1.0, 0.0]), padded([0.0, 1.0, 0.0, -1.0])],
        ];
        let (lanes, len) = match *core {
            Core::Hull(ref hull) => {
                let (corners, normals) = (&hull.vertices.blocks()[0], &hull.normals.blocks()[0]);
                return Self { corners, normals, len: hull.vertices.len() };
            }
            Core::Cuboid { center, half_extents } => {
                let mut cuboid = SQUARE;
                for (axis, corners) in cuboid[0].iter_mut().enumerate() {
                    corners.store(corners.load(simd) * half_extents[axis] + center[axis]);
                }
                (cuboid, 4)
            }
            Core::Segment([a, b]) => (ring(simd, [a, b, b], [b, a, a]), 2),
            Core::Triangle([a, b, c]) => {
                let [b, c] = if (b - a).perp_dot(c - a) > 0.0 { [b, c] } else { [c, b] };
                (ring(simd, [a, b, c], [b, c, a]), 3)
            }
            _ => (SQUARE, 4),
        };
        let [corners, normals] = &*room.insert(lanes);
        Self { corners, normals, len }
    }

    #[inline(always)]
    pub(super) fn normal(&self, edge: usize) -> Vector {
        lane(self.normals, edge)
    }

    #[inline(always)]
    pub(super) fn corner(&self, corner: usize) -> Vector {
        lane(self.corners, corner)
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

    /// How low `other`, which has the axes `turn`, reaches above each edge.
    #[inline(always)]
    pub(super) fn survey<S: Simd>(&self, simd: S, other: &Self, turn: Matrix) -> Survey {
        let (x, y) = (self.normals[0].load(simd), self.normals[1].load(simd));
        // Turning eight normals at once is cheaper than turning each corner.
        let up = [x * turn.x_axis.x + y * turn.x_axis.y, x * turn.y_axis.x + y * turn.y_axis.y];
        let mut lowest = other.lowest_of_four(0, up);
        if other.len > 4 {
            lowest = lowest.min(other.lowest_of_four(4, up));
        }
        Survey { up: [Lanes(up[0].into()), Lanes(up[1].into())], lowest: Lanes(lowest.into()) }
    }

    /// The gap from each edge to the polygon of `survey`, which lies at `offset`.
    #[inline(always)]
    pub(super) fn gaps<S: Simd>(&self, simd: S, survey: &Survey, offset: Vector) -> Wide<S> {
        let base = self.normals[0].load(simd) * (self.corners[0].load(simd) - offset.x)
            + self.normals[1].load(simd) * (self.corners[1].load(simd) - offset.y);
        survey.lowest.load(simd) - base
    }

    /// The first corner that is lowest above an `edge` of the polygon that made `survey`.
    #[inline(always)]
    pub(super) fn lowest_corner<S: Simd>(&self, simd: S, survey: &Survey, edge: usize) -> usize {
        let up = lane(&survey.up, edge);
        let heights = self.corners[0].load(simd) * up.x + self.corners[1].load(simd) * up.y;
        heights.simd_le(survey.lowest.0[edge % WIDTH]).to_bitmask().trailing_zeros() as usize
            % WIDTH
    }

    #[inline(always)]
    fn lowest_of_four<S: Simd>(&self, first: usize, up: [Wide<S>; 2]) -> Wide<S> {
        let low = self.height(first, up).min(self.height(first + 1, up));
        low.min(self.height(first + 2, up).min(self.height(first + 3, up)))
    }

    #[inline(always)]
    fn height<S: Simd>(&self, corner: usize, [x, y]: [Wide<S>; 2]) -> Wide<S> {
        let at = self.corner(corner);
        x * at.x + y * at.y
    }

    /// The larger coordinate of each corner, without its sign.
    #[inline(always)]
    pub(super) fn reach<S: Simd>(&self, simd: S) -> Wide<S> {
        self.corners[0].load(simd).abs().max(self.corners[1].load(simd).abs())
    }
}

/// The normals of one polygon in the axes of another, and how low that other reaches along each.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    up: [Lanes; 2],
    lowest: Lanes,
}

/// The corners and the normals of three edges.
#[inline(always)]
fn ring<S: Simd>(simd: S, starts: [Vector; 3], ends: [Vector; 3]) -> [[Lanes; 2]; 2] {
    let lanes = |[a, b, c]: [Vector; 3]| [padded([a.x, b.x, c.x]), padded([a.y, b.y, c.y])];
    let (corners, ends) = (lanes(starts), lanes(ends));
    let x = ends[1].load(simd) - corners[1].load(simd);
    let y = corners[0].load(simd) - ends[0].load(simd);
    let length = (x * x + y * y).sqrt();
    let mut normals = [Lanes::default(); 2];
    normals[0].store(x / length);
    normals[1].store(y / length);
    [corners, normals]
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
