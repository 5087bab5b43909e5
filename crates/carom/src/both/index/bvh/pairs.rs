//! Descends two hierarchies together, to the pairs of items whose boxes meet.

use arrayvec::ArrayVec;

use super::Bvh;
use super::dim::{DIM, Matrix, Vector};
use super::math::Aabb;
use super::node::{LEAF, MAX_DEPTH, Node, ROOT};
use super::probe::{EightBoxes, Hits, ROUNDING};
use crate::base::each::Each;
use crate::base::lanes::*;

/// A descent opens at most this many nodes in a row, and each leaves its other children waiting.
const STACK: usize = 2 * MAX_DEPTH * WIDTH;

/// How the axes of one hierarchy lie in those of the other.
#[derive(Clone, Copy)]
pub(crate) struct Mapping {
    pub(crate) linear: Matrix,
    pub(crate) offset: Vector,
    /// On each axis of the other: how near two boxes must come to meet.
    pub(crate) margin: Vector,
    /// The world length of a unit along each of its own axes.
    pub(crate) scale: Vector,
}

/// A node or an item, and its box.
#[derive(Clone, Copy)]
struct Branch {
    child: u32,
    center: Vector,
    half: Vector,
}

impl Bvh {
    /// Visits each item of this and of `other` whose boxes no face of either parts, until `visit`
    /// returns false. The first mapping takes this into `other`, and the second goes back.
    pub(crate) fn visit_pairs(
        &self,
        other: &Self,
        mut maps: [Mapping; 2],
        visit: &mut dyn FnMut([u32; 2]) -> bool,
    ) {
        let trees = [self, other];
        let roots = trees.each(|tree| Branch {
            child: ROOT,
            center: tree.bounds.center(),
            half: tree.bounds.half_extents(),
        });
        for (side, map) in maps.iter_mut().enumerate() {
            let [own, far] =
                [side, 1 - side].each(|side| roots[side].center.abs() + roots[side].half);
            map.margin += 2.0 * ROUNDING * (map.linear.abs() * own + map.offset.abs() + far);
        }
        let spreads = maps.each(|map| map.linear.abs());
        let mut waiting = ArrayVec::<[Branch; 2], STACK>::new();
        waiting.push(roots);
        with_simd!(simd => while let Some(pair) = waiting.pop() {
            let size = |side: usize| match pair[side].child & LEAF {
                0 => (pair[side].half * maps[side].scale).element_sum(),
                _ => -1.0,
            };
            let (side, far) = if size(0) >= size(1) { (0, 1) } else { (1, 0) };
            let node = &trees[side].nodes[pair[side].child as usize];
            let (out, back) = ((&maps[side], &spreads[side]), (&maps[far], &spreads[far]));
            for lane in meeting(simd, node, &pair[far], out, back) {
                let (bounds, mut next) = (node.boxes.get(lane), pair);
                let (center, half) = (bounds.center(), bounds.half_extents());
                next[side] = Branch { child: node.children[lane], center, half };
                if next[0].child & next[1].child & LEAF == 0 {
                    waiting.push(next);
                } else if !visit([next[0].child & !LEAF, next[1].child & !LEAF]) {
                    return;
                }
            }
        });
    }
}

/// The children of `node` that meet the box of `far`, along the axes of both.
#[inline(always)]
fn meeting<S: Simd>(
    simd: S,
    node: &Node,
    far: &Branch,
    (out, out_spread): (&Mapping, &Matrix),
    (back, back_spread): (&Mapping, &Matrix),
) -> Hits {
    let (center, half) = (back.linear * far.center + back.offset, *back_spread * far.half);
    let near = node.boxes.overlapping(simd, &Aabb::around(center, half + back.margin));
    if near.0 == 0 {
        return near;
    }
    let zero = Wide::splat(simd, 0.0);
    let (mut centers, mut halves, mut seen) = ([zero; DIM], [zero; DIM], near.0);
    for axis in 0..DIM {
        let (low, high) = (node.boxes.plane(simd, 0, axis), node.boxes.plane(simd, 1, axis));
        (centers[axis], halves[axis]) = ((low + high) * 0.5, (high - low) * 0.5);
    }
    for row in 0..DIM {
        let mut apart = Wide::splat(simd, out.offset[row] - far.center[row]);
        let mut reach = Wide::splat(simd, far.half[row] + out.margin[row]);
        for axis in 0..DIM {
            apart += centers[axis] * out.linear.col(axis)[row];
            reach += halves[axis] * out_spread.col(axis)[row];
        }
        seen &= apart.abs().simd_le(reach).to_bitmask() as u32;
    }
    Hits(seen)
}
