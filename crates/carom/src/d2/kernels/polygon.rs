//! A polygon of up to eight corners, with an edge in each lane.

use super::dim::{DVector, Matrix, Vector, widen};
use super::shape::{Core, heights};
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
            Core::Segment([a, b]) => (a - b).length_squared().is_normal(),
            Core::Triangle([a, b, c]) => (b - a).perp_dot(c - a).is_normal(),
            Core::Cuboid { .. } => true,
            _ => false,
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
    pub(super) fn edge(&self, edge: usize) -> [DVector; 2] {
        let next = if edge + 1 == self.len { 0 } else { edge + 1 };
        [widen(lane(&self.corners, edge)), widen(lane(&self.corners, next))]
    }

    /// The edge that faces along `direction`, and which of its ends lies furthest that way.
    #[inline(always)]
    pub(super) fn edge_toward<S: Simd>(&self, simd: S, direction: Vector) -> (usize, usize) {
        let heights = heights(simd, &self.corners, direction);
        let top = heights.simd_eq(heights.reduce_max()).to_bitmask().trailing_zeros() as usize;
        let before = if top == 0 { self.len - 1 } else { top - 1 };
        let end = usize::from((self.normal(before) - self.normal(top)).dot(direction) > 0.0);
        ([top, before][end], end)
    }

    /// The gap from each edge to `other`, which lies at `offset` with the axes `turn`.
    #[inline(always)]
    pub(super) fn gaps<S: Simd>(
        &self,
        simd: S,
        other: &Self,
        turn: Matrix,
        offset: Vector,
    ) -> Wide<S> {
        let (x, y) = (self.normals[0].load(simd), self.normals[1].load(simd));
        let base = x * (self.corners[0].load(simd) - offset.x)
            + y * (self.corners[1].load(simd) - offset.y);
        // Turning eight normals at once is cheaper than turning each corner.
        let turned_x = x * turn.x_axis.x + y * turn.x_axis.y;
        let turned_y = x * turn.y_axis.x + y * turn.y_axis.y;
        let [xs, ys] = &other.corners;
        let mut lowest = Wide::splat(simd, f32::INFINITY);
        for corner in 0..WIDTH / 2 {
            lowest = lowest.min(turned_x * xs.0[corner] + turned_y * ys.0[corner]);
        }
        if other.len > WIDTH / 2 {
            for corner in WIDTH / 2..WIDTH {
                lowest = lowest.min(turned_x * xs.0[corner] + turned_y * ys.0[corner]);
            }
        }
        lowest - base
    }

    /// The larger coordinate of each corner, without its sign.
    #[inline(always)]
    pub(super) fn reach<S: Simd>(&self, simd: S) -> Wide<S> {
        self.corners[0].load(simd).abs().max(self.corners[1].load(simd).abs())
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
