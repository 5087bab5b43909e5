//! One level: its cells, and the buckets that they fall into.

use std::ops::Range;

use super::dim::{DIM, DVector, Vector, widen};
use super::math::Aabb;
use super::packed::unpack;
use super::sizes::{Census, FEW};
use crate::base::each::Each;
use crate::base::sort;

/// A cell is larger than the largest box by this factor, which covers the rounding of both.
const CELL_SLACK: f64 = 1.001;

/// No axis has more cells than this, so that `f64` places a corner well within the slack.
const MOST_CELLS: f64 = (1u64 << 38) as f64;

/// No side of a cell is shorter than this share of its longest, or than this length.
const LEAST_ASPECT: f64 = 1.0 / 16.0;
const LEAST_SIDE: f64 = 1e-9;

/// Small boxes far apart get cells of this share of their spacing, so that a ray crosses fewer.
const SPACING_SHARE: f64 = 0.5;

/// With fewer buckets, two neighbours of one cell could share a bucket.
pub(super) const LEAST_BUCKETS: usize = 256;

/// A step on y or on z moves on by this share of the buckets: the inverse powers of the plastic
/// number, whose multiples spread evenly in pairs.
const STRIDE_SHARES: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

/// Looking up a row of cells costs about as much as testing this many boxes.
const ROW_COST: f64 = 16.0;

pub(super) type Cell = [i64; DIM];

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Block {
    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        (0..DIM).fold(true, |all, i| all & (self.first[i] <= cell[i]) & (cell[i] <= self.last[i]))
    }

    #[inline(always)]
    pub(super) fn counts(&self) -> DVector {
        DVector::from_array(std::array::from_fn(|i| (self.last[i] - self.first[i] + 1) as f64))
    }
}

/// The hash is linear in a cell's coordinates, with a stride of 1 on x. So a row of cells is a run
/// of buckets, and each neighbour of a cell lies a fixed number of buckets away.
#[derive(Clone, Debug)]
pub(super) struct Level {
    pub(super) slots: Range<usize>,
    /// One bucket, or a power of two of them.
    pub(super) buckets: Range<usize>,
    pub(super) strides: [i64; DIM],
    /// The bounds of the boxes' least corners. Cell zero is centred on `lowest`.
    pub(super) lowest: DVector,
    pub(super) highest: DVector,
    /// No box is larger than this.
    pub(super) reach: DVector,
    pub(super) mean_size: Vector,
    pub(super) cell_size: DVector,
    cells_per_unit: DVector,
}

impl Level {
    /// A level whose slots and buckets follow those of `previous`.
    pub(super) fn new(census: &Census, previous: Option<&Self>) -> Self {
        let (slot, bucket) = previous.map_or((0, 0), |level| (level.slots.end, level.buckets.end));
        let buckets = match census.count {
            ..=FEW => 1,
            count => (count + count / 4).next_power_of_two().max(LEAST_BUCKETS),
        };
        let mut level = Self {
            slots: slot..slot + census.count,
            buckets: bucket..bucket + buckets,
            strides: strides(buckets),
            lowest: widen(unpack(census.corners.min)),
            highest: widen(unpack(census.corners.max)),
            reach: widen(unpack(census.largest_size)) * CELL_SLACK,
            mean_size: unpack(census.total_size) / census.count as f32,
            cell_size: DVector::ONE,
            cells_per_unit: DVector::ONE,
        };
        level.resize_cells(DVector::splat(SPACING_SHARE * level.spacing()));
        level
    }

    /// The distance between boxes, were they spread evenly along a line, a plane or a volume.
    fn spacing(&self) -> f64 {
        let mut spans = (self.highest - self.lowest).to_array();
        sort::by(&mut spans, |a, b| b.total_cmp(a));
        let (mut share, mut spacing) = (1.0 / self.slots.len() as f64, 0.0_f64);
        for (axes, span) in (1..).zip(spans) {
            share *= span;
            spacing = spacing.max(root(share, axes));
        }
        spacing
    }

    /// Shrinks the cells to hold `1 / excess` as much, and says whether the boxes allowed any gain.
    pub(super) fn thin_out(&mut self, excess: f64) -> bool {
        let before = self.cell_size;
        self.resize_cells(before / root(excess, DIM));
        self.cell_size != before
    }

    fn resize_cells(&mut self, wanted: DVector) {
        let least = (self.reach.max_element() * LEAST_ASPECT).max(LEAST_SIDE);
        let least = ((self.highest - self.lowest) / MOST_CELLS).max(DVector::splat(least));
        self.cell_size = wanted.max(self.reach).max(least);
        self.cells_per_unit = self.cell_size.recip();
    }

    /// The cell of a point between `lowest` and `highest`.
    #[inline(always)]
    pub(super) fn cell_of(&self, point: DVector) -> Cell {
        // A float of 2^52 keeps whole numbers in its low bits, which is cheaper than a cast.
        const WHOLE: f64 = (1u64 << 52) as f64;
        let rounded = (point - self.lowest) * self.cells_per_unit + WHOLE;
        rounded.to_array().each(|place| (place.to_bits() - WHOLE.to_bits()) as i64)
    }

    /// Counted from the level's first bucket.
    #[inline(always)]
    pub(super) fn bucket_of(&self, cell: Cell) -> usize {
        let step = |axis: usize| cell[axis].wrapping_mul(self.strides[axis]);
        (1..DIM).map(step).fold(cell[0], i64::wrapping_add) as usize & self.mask()
    }

    #[inline(always)]
    pub(super) fn mask(&self) -> usize {
        self.buckets.end - self.buckets.start - 1
    }

    /// The cells that may hold a box which overlaps the region between two corners.
    #[inline(always)]
    pub(super) fn block_around(&self, min: DVector, max: DVector) -> Option<Block> {
        let (low, high) = ((min - self.reach).max(self.lowest), max.min(self.highest));
        low.cmple(high).all().then(|| Block { first: self.cell_of(low), last: self.cell_of(high) })
    }

    #[inline(always)]
    pub(super) fn block_for(&self, region: &Aabb) -> Option<Block> {
        self.block_around(widen(region.min), widen(region.max))
    }

    /// The cost, in boxes tested, of looking up a block with so many cells on each axis.
    #[inline(always)]
    pub(super) fn lookup_cost(&self, counts: DVector) -> f64 {
        (1..DIM).map(|axis| counts[axis]).product::<f64>() * (ROW_COST + counts[0])
    }

    /// The cost of testing every box instead.
    #[inline(always)]
    pub(super) fn scan_cost(&self) -> f64 {
        if self.mask() == 0 { 0.0 } else { self.slots.len() as f64 }
    }

    /// The cost, in boxes tested, for each box of `askers` to search this level.
    pub(super) fn cost_for(&self, askers: &Self) -> f64 {
        let counts = (widen(askers.mean_size) + self.reach) * self.cells_per_unit + 1.0;
        askers.slots.len() as f64 * (ROW_COST + self.lookup_cost(counts).min(self.scan_cost()))
    }
}

pub(super) fn strides(buckets: usize) -> [i64; DIM] {
    std::array::from_fn(|axis| match axis {
        0 => 1,
        _ => (STRIDE_SHARES[axis - 1] * buckets as f64) as i64 | 1,
    })
}

fn root(value: f64, degree: usize) -> f64 {
    match degree {
        1 => value,
        2 => value.sqrt(),
        _ => libm::cbrt(value),
    }
}
