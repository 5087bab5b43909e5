//! Finds every overlapping pair once.

use std::ops::Range;

use super::columns::View;
use super::dim::DIM;
use super::probe::{EightBoxes, Hits};
use super::{Aabb, Entry, Level, SpatialHash, Table};
use crate::base::lanes::*;
use crate::base::threads;

/// How many boxes one thread takes at a time.
const RUN: usize = 2048;

/// How many tested windows are held back.
const BATCH: usize = 256;

/// The rows of three cells that lie ahead of a cell's own row. Those behind look back at it.
const ROWS_AHEAD: usize = 3_usize.pow(DIM as u32 - 1) / 2;

impl SpatialHash {
    /// Appends each pair of overlapping items once, the lower item first.
    pub(crate) fn find_pairs(&mut self, pairs: &mut Vec<[u32; 2]>) {
        let Self { table, found, .. } = self;
        let count = table.entries.len();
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
        let mut windows = [Found::default(); BATCH];
        let mut batch = Batch { windows: &mut windows, len: 0, entries: &self.entries, pairs };
        let starts = &self.starts[level.buckets.start..=level.buckets.end];
        let buckets = starts.len() - 1;
        if buckets == 1 {
            for slot in slots {
                let (bounds, item) = (boxes.get(slot), self.entries[slot].item);
                batch.test(&Asker { simd, boxes, bounds, item }, slot + 1..level.slots.end);
            }
            return batch.finish();
        }

        let offsets = offsets_ahead(level.strides);
        for (slot, entry) in slots.clone().zip(&self.entries[slots]) {
            let (bounds, bucket) = (boxes.get(slot), entry.bucket as usize - level.buckets.start);
            let asker = Asker { simd, boxes, bounds, item: entry.item };
            // The rest of its own cell and the next cell, and then each row ahead.
            batch.test_up_to(&asker, slot + 1, bucket + 2, starts);
            for offset in offsets {
                let from = bucket.wrapping_add(offset) & (buckets - 1);
                batch.test_up_to(&asker, starts[from] as usize, from + 3, starts);
            }
        }
        batch.finish();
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
                pairs.push(ordered(self.entries[slot].item, found));
                true
            });
        }
    }
}

#[inline(always)]
fn ordered(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// A box that looks for others among `boxes`.
#[derive(Clone, Copy)]
struct Asker<'a, S> {
    simd: S,
    boxes: View<'a>,
    bounds: Aabb,
    item: u32,
}

/// The boxes that an item overlaps, among the eight from slot `first` on.
#[derive(Clone, Copy, Default)]
struct Found {
    item: u32,
    first: u32,
    hits: u32,
}

/// Holds hits back to turn them into pairs in bulk. Whether a test hits is a coin toss, and a branch
/// on it would cost more than the test.
struct Batch<'a> {
    windows: &'a mut [Found; BATCH],
    len: usize,
    entries: &'a [Entry],
    pairs: &'a mut Vec<[u32; 2]>,
}

impl Batch<'_> {
    /// Tests against the slots from `first` up to bucket `to`, which may wrap around the level.
    #[inline(always)]
    fn test_up_to<S: Simd>(&mut self, asker: &Asker<S>, first: usize, to: usize, starts: &[u32]) {
        if let Some(&end) = starts.get(to) {
            return self.test(asker, first..end as usize);
        }
        std::hint::cold_path();
        let buckets = starts.len() - 1;
        self.test(asker, first..starts[buckets] as usize);
        self.test(asker, starts[0] as usize..starts[to - buckets] as usize);
    }

    #[inline(always)]
    fn test<S: Simd>(&mut self, asker: &Asker<S>, mut others: Range<usize>) {
        let Asker { simd, boxes, bounds, item } = *asker;
        while others.end - others.start > WIDTH {
            self.keep(item, others.start, boxes.window(others.start).overlapping(simd, &bounds));
            others.start += WIDTH;
        }
        self.keep(item, others.start, boxes.overlapping(simd, others.clone(), &bounds));
    }

    #[inline(always)]
    fn keep(&mut self, item: u32, first: usize, Hits(hits): Hits) {
        if self.len >= BATCH {
            self.finish();
        }
        self.windows[self.len] = Found { item, first: first as u32, hits };
        self.len += 1;
    }

    #[inline(always)]
    fn finish(&mut self) {
        emit(&mut self.windows[..self.len], self.entries, self.pairs);
        self.len = 0;
    }
}

/// Each pass drops the windows that have no hit left, and takes one hit from each of the others.
#[cold]
#[inline(never)]
fn emit(mut windows: &mut [Found], entries: &[Entry], pairs: &mut Vec<[u32; 2]>) {
    while !windows.is_empty() {
        let mut kept = 0;
        for i in 0..windows.len() {
            let found = windows[i];
            windows[kept] = found;
            kept += usize::from(found.hits != 0);
        }
        windows = &mut windows[..kept];
        pairs.extend(windows.iter_mut().map(|found| {
            let other = found.first + found.hits.trailing_zeros();
            found.hits &= found.hits - 1;
            ordered(found.item, entries[other as usize].item)
        }));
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
