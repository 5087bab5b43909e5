//! Points laid out in lanes, to find the furthest along a direction eight at a time.

use super::dim::{DIM, Vector};
use crate::base::lanes::*;

/// One or more points. The last block is filled up with copies of the last point.
#[derive(Clone, Debug)]
pub(crate) struct Cloud {
    blocks: Box<[[Lanes; DIM]]>,
    len: usize,
}

impl Cloud {
    pub(crate) fn new(points: &[Vector]) -> Self {
        let block = |points: &[Vector]| {
            std::array::from_fn(|axis| {
                Lanes(std::array::from_fn(|lane| points[lane.min(points.len() - 1)][axis]))
            })
        };
        Self { blocks: points.chunks(WIDTH).map(block).collect(), len: points.len() }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn blocks(&self) -> &[[Lanes; DIM]] {
        &self.blocks
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Vector {
        let block = &self.blocks[index / WIDTH];
        Vector::from_array(std::array::from_fn(|axis| block[axis].0[index % WIDTH]))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Vector> + Clone {
        (0..self.len).map(|index| self.get(index))
    }

    #[inline(always)]
    pub(crate) fn furthest<S: Simd>(&self, simd: S, direction: Vector) -> Vector {
        self.get(self.furthest_index(simd, direction))
    }

    /// The index of a point that lies furthest along `direction`.
    #[inline(always)]
    pub(crate) fn furthest_index<S: Simd>(&self, simd: S, direction: Vector) -> usize {
        let mut best = heights(simd, &self.blocks[0], direction);
        let mut best_block = fearless_simd::u32x8::splat(simd, 0);
        for (index, block) in self.blocks.iter().enumerate().skip(1) {
            let height = heights(simd, block, direction);
            let higher = height.simd_gt(best);
            best = best.max(height);
            best_block = higher.select(fearless_simd::u32x8::splat(simd, index as u32), best_block);
        }
        let lane = best.simd_eq(best.reduce_max()).to_bitmask().trailing_zeros() as usize % WIDTH;
        (best_block[lane] as usize * WIDTH + lane).min(self.len - 1)
    }
}

/// How far each point of a block lies along `direction`.
#[inline(always)]
pub(crate) fn heights<S: Simd>(simd: S, block: &[Lanes; DIM], direction: Vector) -> Wide<S> {
    let mut sum = block[0].load(simd) * direction[0];
    for axis in 1..DIM {
        sum += block[axis].load(simd) * direction[axis];
    }
    sum
}
