//! Columns and rows, in either dimension.

use super::dim::{DIM, Vector};

pub(crate) type Place = [u32; 2];

/// The pieces of a cell, and the rows of samples that it spans.
pub(super) const SPAN: u32 = DIM as u32 - 1;

/// How many things a square holds that has `side` on a side.
pub(super) const fn area(side: u32) -> usize {
    side.pow(SPAN) as usize
}

/// A point, with no z in 2D.
#[inline(always)]
pub(super) fn point([x, z]: Place, y: f32) -> Vector {
    Vector::from_array(std::array::from_fn(|axis| [x as f32, y, z as f32][axis]))
}

/// The column and the row among a point's coordinates.
#[inline(always)]
pub(super) fn place_of(coordinates: [u32; DIM]) -> Place {
    [coordinates[0], if DIM == 3 { coordinates[DIM - 1] } else { 0 }]
}

#[inline(always)]
pub(super) fn plus([x, z]: Place, [right, on]: Place) -> Place {
    [x + right, z + on * (SPAN - 1)]
}
