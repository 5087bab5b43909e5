//! A square of samples, with the tops of its blocks.

use std::sync::{Arc, OnceLock};

use super::place::{Place, area};
use crate::base::cache::prefetch_at;
use crate::base::digest::{mix, mix_numbers};

/// The cells along a chunk, and along a block, which is the finest level of the pyramid.
pub(super) const CHUNK: u32 = 32;
pub(super) const BLOCK: u32 = 4;

#[derive(Clone)]
pub(super) struct Chunk {
    /// With a copy of the first samples of the next chunks. The field's last ones fill it up.
    pub(super) heights: [f32; area(CHUNK + 1)],
    pub(super) tops: [f32; area(CHUNK / BLOCK)],
    /// A bit for each cell.
    pub(super) holes: [u32; area(CHUNK) / CHUNK as usize],
    /// The palette index of each cell, unless all are 0.
    pub(super) indices: Option<Arc<[u8; area(CHUNK)]>>,
    pub(super) digest: OnceLock<u64>,
}

impl Chunk {
    #[inline(always)]
    pub(super) fn height(&self, [x, z]: Place) -> f32 {
        self.heights[(x + z * (CHUNK + 1)) as usize]
    }

    /// Starts to fetch the heights of a cell.
    #[inline(always)]
    pub(super) fn prefetch(&self, [x, z]: Place) {
        for row in [z, z + 1] {
            prefetch_at(&self.heights, (x + row * (CHUNK + 1)) as usize);
        }
    }

    #[inline(always)]
    pub(super) fn top(&self, [x, z]: Place) -> f32 {
        self.tops[(x / BLOCK + z / BLOCK * (CHUNK / BLOCK)) as usize]
    }

    #[inline(always)]
    pub(super) fn is_hole(&self, [x, z]: Place) -> bool {
        self.holes[z as usize] >> x & 1 != 0
    }

    pub(super) fn index(&self, [x, z]: Place) -> u8 {
        self.indices.as_ref().map_or(0, |indices| indices[(x + z * CHUNK) as usize])
    }

    /// Works out the blocks' tops, and returns the least and the greatest height.
    pub(super) fn survey(&mut self) -> [f32; 2] {
        const WIDTH: usize = CHUNK as usize + 1;
        let higher = |a: f32, b: f32| if b > a { b } else { a };
        let (mut lows, rows) = ([f32::INFINITY; WIDTH], self.heights.as_chunks::<WIDTH>().0);
        for (band, tops) in self.tops.chunks_mut((CHUNK / BLOCK) as usize).enumerate() {
            let mut highs = [f32::NEG_INFINITY; WIDTH];
            for row in rows.iter().skip(band * BLOCK as usize).take(BLOCK as usize + 1) {
                for x in 0..WIDTH {
                    (lows[x], highs[x]) = (-higher(-lows[x], -row[x]), higher(highs[x], row[x]));
                }
            }
            let blocks = highs.windows(BLOCK as usize + 1).step_by(BLOCK as usize);
            for (top, block) in tops.iter_mut().zip(blocks) {
                *top = block.iter().copied().fold(f32::NEG_INFINITY, higher);
            }
        }
        self.digest = OnceLock::new();
        [
            lows.into_iter().fold(f32::INFINITY, f32::min),
            self.tops.into_iter().fold(f32::MIN, higher),
        ]
    }

    pub(super) fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let cells = (0..area(CHUNK) as u32).map(|cell| [cell % CHUNK, cell / CHUNK]);
            let words =
                cells.map(|cell| if self.is_hole(cell) { 256 } else { self.index(cell).into() });
            words.fold(mix_numbers(0, self.heights), mix)
        })
    }
}
