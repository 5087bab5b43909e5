//! Searches along a path and by distance, which take blocks of cells from near to far.

use super::blocks::Windows;
use super::dim::{DIM, DVector, Vector, widen};
use super::level::Block;
use super::math::{Aabb, BoxCast};
use super::probe::{CastProbe, NearestProbe, Probe, ROUNDING};
use super::{Level, SpatialHash, Table};
use crate::base::lanes::*;

/// A cast takes this many layers of cells at a time, since the blocks of single ones would overlap
/// in nearly all their rows.
const LAYERS: i64 = 3;

/// The share of a cell by which rounding may misplace its face.
const LAYER_SLACK: f64 = 1e-3;

/// The share by which `f64` may misplace a time.
const TIME_SLACK: f64 = 1e-14;

impl SpatialHash {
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
        let gaps = (level.lowest - max).max(min - level.highest - level.reach).max(DVector::ZERO);
        let everything = level.block_around(level.lowest, level.highest);
        let (mut step, mut done) = (0.5 * level.cell_size.min_element(), None);
        let mut radius = -f64::MIN_POSITIVE;
        while radius < f64::from(self.limit) && done != everything {
            radius = (gaps.length() + step).min(self.limit.into());
            step *= 2.0;
            let widened = radius * (1.0 + f64::from(ROUNDING));
            // From outside the level, the gaps on the other axes use up part of the radius.
            let spare = widened * widened - gaps.length_squared();
            if spare < 0.0 {
                return;
            }
            let padded = (gaps * gaps + spare).map(f64::sqrt);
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
