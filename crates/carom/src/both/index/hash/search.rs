//! Searches by region, along a path and by distance. Each comes down to blocks of cells.

use std::ops::Range;

use super::columns::View;
use super::dim::{DIM, DVector, Vector, widen};
use super::level::Block;
use super::probe::{CastProbe, NearestProbe, Probe, ROUNDING};
use super::{Aabb, BoxCast, Level, SpatialHash, Table};
use crate::base::lanes::*;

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

    /// As [`Bvh::visit_cast`](super::super::Bvh::visit_cast).
    pub(crate) fn visit_cast(&self, cast: BoxCast, limit: f32, mut visit: impl FnMut(u32) -> f32) {
        let mut search = Search::new(&self.table, CastProbe::new(cast, 0.0), limit, &mut visit);
        // Large boxes are the likeliest to lower the limit.
        for level in self.table.levels.iter().rev() {
            search.along(level, cast);
        }
    }

    /// As [`Bvh::visit_nearest`](super::super::Bvh::visit_nearest), with all weights 1.
    pub(crate) fn visit_nearest(
        &self,
        region: Aabb,
        limit: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let probe = NearestProbe { region, weights: Vector::ONE };
        let mut search = Search::new(&self.table, probe, limit, &mut visit);
        for level in &self.table.levels {
            search.outward(level, region);
        }
    }
}

impl Table {
    /// The slots of `cells` buckets from `bucket` on: those before the level's end, and the rest.
    #[inline(always)]
    pub(super) fn runs(&self, level: &Level, bucket: usize, cells: usize) -> [Range<usize>; 2] {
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
struct Windows<'a> {
    table: &'a Table,
    level: &'a Level,
    block: Block,
    /// The cells that are being read.
    part: Block,
    runs: [Range<usize>; 2],
}

impl<'a> Windows<'a> {
    #[inline(always)]
    fn new(table: &'a Table, level: &'a Level, block: Block) -> Self {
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
    fn next(&mut self) -> Option<Range<usize>> {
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
    fn owns(&self, bounds: &Aabb) -> bool {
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

/// A search for the boxes that a probe ranks within a falling limit.
struct Search<'a, P> {
    table: &'a Table,
    probe: P,
    limit: f32,
    visit: &'a mut dyn FnMut(u32) -> f32,
}

impl<'a, P: Probe> Search<'a, P> {
    fn new(table: &'a Table, probe: P, limit: f32, visit: &'a mut dyn FnMut(u32) -> f32) -> Self {
        Self { table, probe, limit: limit.min(f32::MAX), visit }
    }

    /// Searches the cells of `block` that are not in `done`.
    fn block(&mut self, level: &Level, block: Block, done: Option<Block>) {
        let boxes = self.table.boxes.view();
        let mut windows = Windows::new(self.table, level, block);
        with_simd!(simd => while let Some(slots) = windows.next() {
            let (ranks, hits) = self.probe.rank(simd, &boxes.window(slots.start), self.limit);
            for lane in hits.among_first(slots.len()) {
                let bounds = boxes.get(slots.start + lane);
                let seen = done.is_some_and(|done| done.contains(level.cell_of(widen(bounds.min))));
                if ranks[lane] <= self.limit && !seen && windows.owns(&bounds) {
                    self.limit = self.limit.min((self.visit)(self.table.entries[slots.start + lane].item));
                }
            }
        });
    }

    /// Follows a moving box through the layers of cells across the axis on which it is fastest.
    /// No two layers share a cell, so no box is met twice.
    fn along(&mut self, level: &Level, cast: BoxCast) {
        let path = Path::new(cast);
        let Some(whole) = path.block(level, level.lowest, level.highest, self.limit) else {
            return;
        };
        let axis = (path.velocity.abs() / level.cell_size).max_position();
        let (mut layers, mut spent) = (whole.first[axis]..whole.last[axis] + 1, 0.0);
        while !layers.is_empty() {
            // Once walking has cost as much as testing every box would, the rest is one block.
            let left = layers.end - layers.start;
            let count = if spent < level.scan_cost() { left.min(LAYERS) } else { left };
            let backward = path.velocity[axis] < 0.0;
            let first = if backward { layers.end - count } else { layers.start };
            layers = if backward { layers.start..first } else { first + count..layers.end };

            let (mut low, mut high) = (level.lowest, level.highest);
            let face = |layer: f64| level.lowest[axis] + (layer - 0.5) * level.cell_size[axis];
            low[axis] = face(first as f64 - LAYER_SLACK);
            high[axis] = face((first + count) as f64 + LAYER_SLACK);
            if path.times(low, high + level.reach)[0] > f64::from(self.limit) {
                return;
            }
            spent += level.lookup_cost(DVector::ONE);
            if let Some(mut block) = path.block(level, low, high, self.limit) {
                (block.first[axis], block.last[axis]) = (first, first + count - 1);
                self.block(level, block, None);
                spent += level.lookup_cost(block.counts());
            }
        }
    }

    /// Searches ever larger blocks around `region`, until one reaches as far as the limit.
    fn outward(&mut self, level: &Level, region: Aabb) {
        let (min, max) = (widen(region.min), widen(region.max));
        let gap = (level.lowest - max).max(min - level.highest - level.reach).max_element();
        let (mut step, mut done) = (0.5 * level.cell_size.min_element(), None);
        let everything = level.block_around(level.lowest, level.highest);
        let mut radius = -f64::MIN_POSITIVE;
        while radius < f64::from(self.limit) && done != everything {
            radius = (gap.max(0.0) + step).min(self.limit.into());
            step *= 2.0;
            let padded = radius * (1.0 + f64::from(ROUNDING));
            if let Some(mut block) = level.block_around(min - padded, max + padded) {
                if level.lookup_cost(block.counts()) >= level.scan_cost() {
                    block = everything.unwrap_or(block);
                }
                self.block(level, block, done);
                done = Some(block);
            }
        }
    }
}

/// A cast takes this many layers of cells at a time, since the blocks of single ones would overlap
/// in nearly all their rows.
const LAYERS: i64 = 3;

/// The share of a cell by which rounding may misplace its face.
const LAYER_SLACK: f64 = 1e-3;

/// A moving box, a little enlarged, in numbers that stay exact across any level.
struct Path {
    min: DVector,
    max: DVector,
    velocity: DVector,
}

impl Path {
    fn new(cast: BoxCast) -> Self {
        let (center, half_extents) = (widen(cast.center), widen(cast.half_extents));
        let reach = half_extents + f64::from(ROUNDING) * (center.abs() + half_extents);
        Self { min: center - reach, max: center + reach, velocity: widen(cast.velocity) }
    }

    /// When it enters the region between two corners, and when it leaves, on the axes that move.
    fn times(&self, low: DVector, high: DVector) -> [f64; 2] {
        let (mut enter, mut leave) = (0.0_f64, f64::INFINITY);
        for axis in (0..DIM).filter(|&axis| self.velocity[axis] != 0.0) {
            let a = (low[axis] - self.max[axis]) / self.velocity[axis];
            let b = (high[axis] - self.min[axis]) / self.velocity[axis];
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        [enter * (1.0 - TIME_SLACK), leave * (1.0 + TIME_SLACK)]
    }

    /// The cells that it may meet by time `limit`, of boxes with their least corner in a region.
    fn block(&self, level: &Level, low: DVector, high: DVector, limit: f32) -> Option<Block> {
        let [enter, leave] = self.times(low, high + level.reach);
        let leave = leave.min(limit.into());
        let (from, to) = (self.velocity * enter, self.velocity * leave);
        level
            .block_around(self.min + from.min(to), self.max + from.max(to))
            .filter(|_| enter <= leave)
    }
}

/// The share by which `f64` may misplace a time.
const TIME_SLACK: f64 = 1e-14;
