//! The spatial hash, for boxes that all move.
//!
//! Boxes of like size share a level, whose cells are at least as large as any of them. Each box is
//! stored once, in the cell of its least corner, so it can touch only boxes of the neighbouring
//! cells. A counting sort by bucket puts the boxes of a row of cells side by side, where they are
//! tested eight at a time.

mod columns;
mod level;
mod pairs;
mod rebuild;
mod search;
mod sizes;
#[cfg(test)]
mod tests;

use super::{Aabb, BoxCast, dim, packed, probe};
use crate::base::threads::Gather;
use columns::Columns;
use level::Level;

/// Finds the overlaps among boxes that all move. It chooses its own cell sizes.
#[derive(Clone, Debug, Default)]
pub struct SpatialHash {
    table: Table,
    /// The bucket of each item, kept only for its memory.
    buckets: Vec<u32>,
    found: Gather<[u32; 2]>,
}

/// The boxes, sorted into slots by level and then by bucket.
#[derive(Clone, Debug, Default)]
struct Table {
    /// From the smallest boxes to the largest.
    levels: Vec<Level>,
    /// The first slot of each bucket, and then the number of slots.
    starts: Vec<u32>,
    /// The item in each slot.
    items: Vec<u32>,
    boxes: Columns,
}
