//! Finds every overlapping pair once.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::dim::DIM;
use super::{Entry, Level, SpatialHash, Table};
use crate::base::lanes::*;
use crate::base::threads;

/// How many boxes one thread takes at a time.
const RUN: usize = 2048;

/// For how many boxes the hits are held back.
const BATCH: usize = 256;

/// The rows of three cells that lie ahead of a cell's own row. Those behind look back at it.
const ROWS_AHEAD: usize = 3_usize.pow(DIM as u32 - 1) / 2;
const ROWS: usize = ROWS_AHEAD + 1;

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
        if level.mask() == 0 {
            return slots.for_each(|slot| self.pairs_among(slot, slot + 1..level.slots.end, pairs));
        }
        let (boxes, rows) = (self.boxes.view(), Rows::new(self, level));
        let mut batch = [Found::default(); BATCH];
        for first in slots.clone().step_by(BATCH) {
            let slots = first..slots.end.min(first + BATCH);
            let mut marks = [[0_u8; 8]; BATCH];
            for (slot, marks) in slots.clone().zip(&mut marks) {
                let (bounds, bucket) = (boxes.get(slot), rows.bucket_of(slot));
                for (row, mark) in marks[..ROWS].iter_mut().enumerate() {
                    match rows.short_row(slot, bucket, row) {
                        Some(others) => *mark = boxes.overlapping(simd, others, &bounds).0 as u8,
                        None => self.pairs_in_row(&rows, slot, row, pairs),
                    }
                }
            }
            let mut kept = 0;
            for (slot, marks) in slots.zip(marks) {
                batch[kept % BATCH] = Found { slot, hits: u64::from_le_bytes(marks) };
                kept += usize::from(marks != [0; 8]);
            }
            self.emit(&rows, &mut batch[..kept], pairs);
        }
    }

    /// Turns hits into pairs in bulk: whether a test hits is a coin toss, and a branch on it would
    /// cost more than the test. Each pass takes one hit from each box, and drops those that have
    /// none left.
    #[inline(never)]
    fn emit(&self, rows: &Rows, mut batch: &mut [Found], pairs: &mut Vec<[u32; 2]>) {
        while !batch.is_empty() {
            let mut kept = 0;
            pairs.extend((0..batch.len()).map(|index| {
                let Found { slot, hits } = batch[index];
                batch[kept] = Found { slot, hits: hits & (hits - 1) };
                kept += usize::from(batch[kept].hits != 0);
                let bit = hits.trailing_zeros() as usize;
                let other = rows.first_slot(slot, rows.bucket_of(slot), bit / WIDTH) + bit % WIDTH;
                ordered(self.entries[slot].item, self.entries[other].item)
            }));
            batch = &mut batch[..kept];
        }
    }

    #[cold]
    #[inline(never)]
    fn pairs_in_row(&self, rows: &Rows, slot: usize, row: usize, pairs: &mut Vec<[u32; 2]>) {
        for others in rows.slots(slot, row) {
            self.pairs_among(slot, others, pairs);
        }
    }

    fn pairs_among(&self, slot: usize, others: Range<usize>, pairs: &mut Vec<[u32; 2]>) {
        let boxes = self.boxes.view();
        let (bounds, item) = (boxes.get(slot), self.entries[slot].item);
        with_simd!(simd => for first in others.clone().step_by(WIDTH) {
            for lane in boxes.overlapping(simd, first..others.end, &bounds) {
                pairs.push(ordered(item, self.entries[first + lane].item));
            }
        });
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

/// The boxes that the one in `slot` overlaps: a bit for each of the first eight of each row.
#[derive(Clone, Copy, Default)]
struct Found {
    slot: usize,
    hits: u64,
}

/// Where a box looks on its own level. Row 0 is the rest of its cell and the next cell, and the
/// others are the rows ahead.
struct Rows<'a> {
    entries: &'a [Entry],
    first_bucket: usize,
    /// The first slot of each of the level's buckets, and then the end of the last.
    starts: &'a [u32],
    offsets: [usize; ROWS],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new(table: &'a Table, level: &Level) -> Self {
        let mut offsets = [0; ROWS];
        offsets[1..].copy_from_slice(&offsets_ahead(level.strides));
        let starts = &table.starts[level.buckets.start..=level.buckets.end];
        Self { entries: &table.entries, first_bucket: level.buckets.start, starts, offsets }
    }

    #[inline(always)]
    fn bucket_of(&self, slot: usize) -> usize {
        self.entries[slot].bucket as usize - self.first_bucket
    }

    #[inline(always)]
    fn first_bucket(&self, bucket: usize, row: usize) -> usize {
        bucket.wrapping_add(self.offsets[row]) & (self.starts.len() - 2)
    }

    #[inline(always)]
    fn first_slot(&self, slot: usize, bucket: usize, row: usize) -> usize {
        let start = self.starts[self.first_bucket(bucket, row)] as usize;
        select_unpredictable(row == 0, slot + 1, start)
    }

    /// The slots of a row, unless they are too many for the lanes or wrap around the level.
    #[inline(always)]
    fn short_row(&self, slot: usize, bucket: usize, row: usize) -> Option<Range<usize>> {
        let from = self.first_bucket(bucket, row);
        let starts = self.starts.get(from..from + 4)?;
        let (first, end) = match row {
            0 => (slot + 1, starts[2] as usize),
            _ => (starts[0] as usize, starts[3] as usize),
        };
        (end - first <= WIDTH).then_some(first..end)
    }

    /// The slots of any row: those before the end of the level, and the rest.
    fn slots(&self, slot: usize, row: usize) -> [Range<usize>; 2] {
        let (bucket, start) = (self.bucket_of(slot), |bucket: usize| self.starts[bucket] as usize);
        let to = self.first_bucket(bucket, row) + if row == 0 { 2 } else { 3 };
        let last = to.min(self.starts.len() - 1);
        [self.first_slot(slot, bucket, row)..start(last), start(0)..start(to - last)]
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
