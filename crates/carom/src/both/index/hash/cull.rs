//! The search for the boxes that a camera sees.

use super::super::Frustum;
use super::blocks::Windows;
use super::dim::{DIM, DVector};
use super::level::Block;
use super::probe::Region;
use super::{Level, SpatialHash};
use crate::base::each::Each;
use crate::base::lanes::*;

/// Cutting a row of cells to the frustum costs about as much as testing this many boxes.
const CUTTING_COST: f64 = 16.0;

/// Half a cell, and what rounding may add to it.
const HALF_CELL: f64 = 0.501;

impl SpatialHash {
    /// Visits each item whose box `frustum` sees.
    #[inline]
    pub(crate) fn visit_seen(&self, frustum: &Frustum, mut visit: impl FnMut(u32)) {
        let (table, bounds) = (&self.table, frustum.bounds());
        if bounds.is_empty() {
            return;
        }
        with_simd!(simd => for level in &table.levels {
            let Some(whole) = level.block_for(&bounds) else { continue };
            let rows = whole.counts().with_x(1.0).element_product();
            let cuts = rows * CUTTING_COST < level.scan_cost();
            for row in 0..if cuts { rows as i64 } else { 1 } {
                let block = if cuts { seen_of_row(level, whole, row, frustum) } else { Some(whole) };
                let Some(block) = block else { continue };
                let (boxes, mut windows) = (table.boxes.view(), Windows::new(table, level, block));
                while let Some(slots) = windows.next() {
                    let seen = frustum.meets(simd, &boxes.window(slots.start));
                    for slot in seen.among_first(slots.len()).map(|lane| slots.start + lane) {
                        if windows.owns(&boxes.get(slot)) {
                            visit(table.entries[slot].item);
                        }
                    }
                }
            }
        });
    }
}

/// The cells of one row of `whole` that may hold a box in view. A frustum fills little of its bounds.
#[inline(always)]
fn seen_of_row(level: &Level, whole: Block, mut row: i64, frustum: &Frustum) -> Option<Block> {
    let mut block = whole;
    for axis in 1..DIM {
        let count = whole.last[axis] - whole.first[axis] + 1;
        let (cell, rest) = if axis + 1 < DIM { (row % count, row / count) } else { (row, 0) };
        (block.first[axis], block.last[axis], row) =
            (whole.first[axis] + cell, whole.first[axis] + cell, rest);
    }
    let corner = |cell: [i64; DIM], side: f64| {
        level.lowest
            + (DVector::from_array(cell.each(|place| place as f64)) + side) * level.cell_size
    };
    let (low, high) =
        (corner(block.first, -HALF_CELL), corner(block.last, HALF_CELL) + level.reach);
    let [from, to] = frustum.span_on_x(low, high)?;
    let cut = level.block_around(low.with_x(from), high.with_x(to))?;
    (block.first[0], block.last[0]) =
        (cut.first[0].max(whole.first[0]), cut.last[0].min(whole.last[0]));
    (block.first[0] <= block.last[0]).then_some(block)
}
