//! Reads the boxes of a block of cells, which is what every search comes down to.

use std::ops::Range;

use super::columns::View;
use super::dim::{DIM, widen};
use super::level::Block;
use super::math::Aabb;
use super::{Level, SpatialHash, Table};
use crate::base::cache::prefetch;
use crate::base::lanes::*;

/// The rows about one cell.
const MOST_PREFETCHES: usize = 3_usize.pow(DIM as u32 - 1);

impl SpatialHash {
    /// As [`Bvh::visit_overlaps`](super::super::Bvh::visit_overlaps).
    pub(crate) fn visit_overlaps(&self, region: Aabb, mut visit: impl FnMut(u32) -> bool) {
        let table = &self.table;
        with_simd!(simd => for level in &table.levels {
            if !table.overlaps_in(simd, table.boxes.view(), level, &region, &mut visit) {
                break;
            }
        });
    }

    /// Starts to fetch what a search of `region` would read on the level of the smallest boxes.
    pub(crate) fn prefetch_around(&self, region: Aabb) {
        let Some(level) = self.table.levels.first() else { return };
        let Some(block) = level.block_for(&region) else { return };
        let mut windows = Windows::new(&self.table, level, block);
        for slots in std::iter::from_fn(|| windows.next()).take(MOST_PREFETCHES) {
            self.table.boxes.prefetch(slots.start);
            prefetch(&self.table.entries[slots.start]);
        }
    }
}

impl Table {
    /// The slots of `cells` buckets from `bucket` on: those before the level's end, and the rest.
    #[inline(always)]
    fn runs(&self, level: &Level, bucket: usize, cells: usize) -> [Range<usize>; 2] {
        let start = |bucket: usize| self.starts[bucket] as usize;
        let from = level.buckets.start + bucket;
        match (from + cells).checked_sub(level.buckets.end + 1) {
            None => [start(from)..start(from + cells), 0..0],
            Some(past) => [
                start(from)..level.slots.end,
                level.slots.start..start(level.buckets.start + past + 1),
            ],
        }
    }

    /// Visits the items of a level whose box overlaps `region`. False if `visit` said to stop.
    #[inline(always)]
    pub(super) fn overlaps_in<S: Simd>(
        &self,
        simd: S,
        boxes: View,
        level: &Level,
        region: &Aabb,
        mut visit: impl FnMut(u32) -> bool,
    ) -> bool {
        let Some(block) = level.block_for(region) else { return true };
        let mut windows = Windows::new(self, level, block);
        while let Some(slots) = windows.next() {
            for lane in boxes.overlapping(simd, slots.clone(), region) {
                let slot = slots.start + lane;
                if windows.owns(&boxes.get(slot)) && !visit(self.entries[slot].item) {
                    return false;
                }
            }
        }
        true
    }
}

/// The slots that may hold the boxes of a block: row by row, or all at once if that is cheaper.
pub(super) struct Windows<'a> {
    table: &'a Table,
    level: &'a Level,
    block: Block,
    /// The cells that are being read.
    part: Block,
    runs: [Range<usize>; 2],
}

impl<'a> Windows<'a> {
    #[inline(always)]
    pub(super) fn new(table: &'a Table, level: &'a Level, block: Block) -> Self {
        let mut windows =
            Self { table, level, block, part: block, runs: [level.slots.clone(), 0..0] };
        if level.lookup_cost(block.counts()) < level.scan_cost() {
            windows.part.last[1..].copy_from_slice(&block.first[1..]);
            windows.open_row();
        }
        windows
    }

    /// Slots of which the first eight are to be tested now.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Range<usize>> {
        while self.runs[0].is_empty() {
            if self.runs[1].is_empty() {
                self.next_row()?;
            } else {
                self.runs = [self.runs[1].clone(), 0..0];
            }
        }
        let slots = self.runs[0].clone();
        self.runs[0].start += WIDTH;
        Some(slots)
    }

    /// Whether a box is here for its own cell, rather than for another with the same bucket.
    #[inline(always)]
    pub(super) fn owns(&self, bounds: &Aabb) -> bool {
        self.part.contains(self.level.cell_of(widen(bounds.min)))
    }

    #[inline(always)]
    fn next_row(&mut self) -> Option<()> {
        for axis in 1..DIM {
            let carry = self.part.last[axis] == self.block.last[axis];
            let next = if carry { self.block.first[axis] } else { self.part.last[axis] + 1 };
            (self.part.first[axis], self.part.last[axis]) = (next, next);
            if !carry {
                self.open_row();
                return Some(());
            }
        }
        None
    }

    #[inline(always)]
    fn open_row(&mut self) {
        let cells = (self.part.last[0] - self.part.first[0] + 1) as usize;
        self.runs = self.table.runs(self.level, self.level.bucket_of(self.part.first), cells);
    }
}
