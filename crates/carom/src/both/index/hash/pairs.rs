//! Finds every overlapping pair once.

use std::ops::Range;

use super::columns::View;
use super::dim::{DIM, widen};
use super::{Level, SpatialHash, Table};
use crate::base::lanes::*;
use crate::base::threads;

/// How many boxes one thread takes at a time.
const RUN: usize = 2048;

/// The rows of three cells that lie ahead of a cell's own row. Those behind look back at it.
const ROWS_AHEAD: usize = 3_usize.pow(DIM as u32 - 1) / 2;

impl SpatialHash {
    /// Appends each pair of overlapping items once, the lower item first.
    pub(crate) fn find_pairs(&mut self, pairs: &mut Vec<[u32; 2]>) {
        let Self { table, found, .. } = self;
        let count = table.items.len();
        if count > RUN && threads::available() {
            threads::enter(true, || {
                pairs.extend(found.run(count, RUN, |slots, found| table.pairs_from(slots, found)));
            });
        } else {
            // The same runs as on many threads, for the same order.
            for first in (0..count).step_by(RUN) {
                table.pairs_from(first..count.min(first + RUN), pairs);
            }
        }
    }
}

impl Table {
    /// The pairs that the boxes in `slots` answer for. Of two levels, the one that can search the
    /// other more cheaply does so.
    fn pairs_from(&self, slots: Range<usize>, pairs: &mut Vec<[u32; 2]>) {
        for (i, level) in self.levels.iter().enumerate() {
            let slots = slots.start.max(level.slots.start)..slots.end.min(level.slots.end);
            if slots.is_empty() {
                continue;
            }
            with_simd!(simd => self.pairs_within(simd, level, slots.clone(), pairs));
            for (j, other) in self.levels.iter().enumerate() {
                if (other.cost_for(level), i) < (level.cost_for(other), j) {
                    with_simd!(simd => self.pairs_across(simd, other, slots.clone(), pairs));
                }
            }
        }
    }

    #[inline(always)]
    fn pairs_within<S: Simd>(
        &self,
        simd: S,
        level: &Level,
        slots: Range<usize>,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        let boxes = self.boxes.view();
        if level.mask() == 0 {
            for slot in slots {
                self.pair_with(simd, boxes, slot, slot + 1..level.slots.end, pairs);
            }
            return;
        }
        let starts = &self.starts[level.buckets.start..=level.buckets.end];
        let (mask, offsets) = (level.mask(), offsets_ahead(level.strides));
        for slot in slots {
            let bounds = boxes.get(slot);
            let bucket = level.bucket_of(level.cell_of(widen(bounds.min)));

            // Nearly always each row has at most eight boxes, and does not wrap around the table.
            let mut firsts = [0; ROWS_AHEAD + 1];
            let (mut hits, mut simple) = (0_u64, true);
            for row in 0..=ROWS_AHEAD {
                let from =
                    if row == 0 { bucket } else { bucket.wrapping_add(offsets[row - 1]) & mask };
                let to = from + if row == 0 { 2 } else { 3 };
                let first = if row == 0 { slot + 1 } else { starts[from] as usize };
                let end = starts[to.min(mask + 1)] as usize;
                hits |= u64::from(boxes.overlapping(simd, first..end, &bounds).0) << (row * WIDTH);
                simple &= (end - first <= WIDTH) & (to <= mask + 1);
                firsts[row] = first;
            }
            if simple {
                while hits != 0 {
                    let bit = hits.trailing_zeros() as usize;
                    pairs.push(self.pair(slot, firsts[bit / WIDTH] + bit % WIDTH));
                    hits &= hits - 1;
                }
                continue;
            }

            let rest_of_bucket = slot + 1..starts[bucket + 1] as usize;
            self.pair_with(simd, boxes, slot, rest_of_bucket, pairs);
            for row in 0..=ROWS_AHEAD {
                let (offset, cells) = if row == 0 { (1, 1) } else { (offsets[row - 1], 3) };
                for others in self.runs(level, bucket.wrapping_add(offset) & mask, cells) {
                    self.pair_with(simd, boxes, slot, others, pairs);
                }
            }
        }
    }

    #[inline(always)]
    fn pair_with<S: Simd>(
        &self,
        simd: S,
        boxes: View,
        slot: usize,
        mut others: Range<usize>,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        let bounds = boxes.get(slot);
        while !others.is_empty() {
            for lane in boxes.overlapping(simd, others.clone(), &bounds) {
                pairs.push(self.pair(slot, others.start + lane));
            }
            others.start += WIDTH;
        }
    }

    #[inline(always)]
    fn pairs_across<S: Simd>(
        &self,
        simd: S,
        other: &Level,
        slots: Range<usize>,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        let boxes = self.boxes.view();
        for slot in slots {
            self.overlaps_in(simd, boxes, other, &boxes.get(slot), |found| {
                pairs.push(self.pair(slot, found));
                true
            });
        }
    }

    #[inline(always)]
    fn pair(&self, slot: usize, other: usize) -> [u32; 2] {
        let (a, b) = (self.items[slot], self.items[other]);
        [a.min(b), a.max(b)]
    }
}

/// How many buckets lie between a cell and the first cell of each row ahead.
pub(super) fn offsets_ahead(strides: [i64; DIM]) -> [usize; ROWS_AHEAD] {
    std::array::from_fn(|row| {
        // The digits in base three are the steps on y and z. The cell's own row is the middle one.
        let digit = |axis: usize| (ROWS_AHEAD + 1 + row) as i64 / 3_i64.pow(axis as u32 - 1) % 3;
        let offset: i64 = (1..DIM).map(|axis| (digit(axis) - 1) * strides[axis]).sum();
        (offset - 1) as usize
    })
}
