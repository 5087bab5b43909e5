//! The spatial hash, for boxes that all move.
//!
//! Boxes of like size share a level, whose cells are at least as large as any of them. Each box is
//! stored once, in the cell of its least corner, so it can touch only boxes of the neighbouring
//! cells. A counting sort by bucket puts the boxes of a row of cells side by side, where they are
//! tested eight at a time.

mod blocks;
mod columns;
mod cull;
mod level;
mod pairs;
mod rebuild;
mod search;
mod sizes;
#[cfg(test)]
mod tests;

use super::{dim, math, packed, probe};
use crate::base::threads::Gather;
use columns::Columns;
use level::Level;

/// Finds the overlaps among boxes that all move. It chooses its own cell sizes.
///
/// It is rebuilt whole each frame. Boxes that never move are better kept in a
/// [`Bvh`](super::Bvh), which answers the same queries.
///
/// ```
/// use carom::d2::{Aabb, Grid, Ray, SpatialHash};
///
/// let boxes = [[0.0, 0.0], [1.5, 0.0], [9.0, 0.0]].map(|at| Aabb::around(at, [1.0, 1.0]));
/// let mut hash = SpatialHash::default();
/// hash.rebuild(&boxes)?;
///
/// let mut pairs = Vec::new();
/// hash.pairs(&mut pairs);
/// assert_eq!(pairs, [[0, 1]]);
///
/// let ray = Ray::new([5.0, 0.0], [1.0, 0.0]);
/// let hit = hash.cast_ray(ray, 100.0, |item| boxes[item as usize].ray_distance(ray))?;
/// assert_eq!(hit.map(|hit| (hit.item, hit.distance)), Some((2, 3.0)));
///
/// let grid = Grid::new(3.0)?;
/// let crossed = grid.cells_on_segment([1.0, 1.0], [7.0, 2.0])?;
/// let counts: Vec<_> = crossed.map(|cell| (cell, hash.count_in(grid, cell))).collect();
/// assert_eq!(counts, [([0, 0], 2), ([1, 0], 0), ([2, 0], 1)]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SpatialHash {
    table: Table,
    /// The bucket of each item, kept only for its memory.
    buckets: Vec<u32>,
    found: Gather<[u32; 2]>,
}

impl SpatialHash {
    /// Each item with its box, in no order.
    pub(crate) fn boxes(&self) -> impl Iterator<Item = (u32, math::Aabb)> {
        let slots = self.table.entries.iter().enumerate();
        slots.map(|(slot, entry)| (entry.item, self.table.boxes.view().get(slot)))
    }

    /// The longest side of a cell on the level that has the most boxes.
    pub(super) fn main_cell_size(&self) -> Option<f32> {
        let level = self.table.levels.iter().max_by_key(|level| level.slots.len())?;
        Some(level.cell_size.max_element() as f32)
    }
}

/// The boxes, sorted into slots by level and then by bucket.
#[derive(Clone, Debug, Default)]
struct Table {
    /// From the smallest boxes to the largest.
    levels: Vec<Level>,
    /// The first slot of each bucket, and then the number of slots.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    boxes: Columns,
}

/// What a slot holds beside its box.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    item: u32,
    bucket: u32,
}
