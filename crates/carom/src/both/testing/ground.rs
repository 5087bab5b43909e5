//! Height fields and voxels for the tests of both dimensions.

use super::dim::{DIM, Vector};
use super::shape::Shape;
use super::shapes::{FieldIndex, from_place};

/// In the plane the row is dropped.
pub(crate) fn index(column: u32, row: u32) -> FieldIndex {
    from_place([column, row])
}

/// In the plane `z` is dropped.
pub(crate) fn cell(x: i32, y: i32, z: i32) -> [i32; DIM] {
    std::array::from_fn(|axis| [x, y, z][axis])
}

/// The rows of `cells` cells that a field has.
pub(crate) fn rows(cells: u32) -> u32 {
    if DIM == 2 { 1 } else { cells }
}

/// A field with `cells` on a side, whose samples have the `height` of their column and row.
pub(crate) fn field(cells: u32, size: f32, height: impl Fn(u32, u32) -> f32) -> Shape {
    let height = &height;
    let rows = (0..rows(cells + 1)).map(|row| (0..=cells).map(move |column| height(column, row)));
    Shape::from_height_rows(rows, Vector::splat(size).with_y(1.0)).unwrap()
}

/// The cells from one corner to before another.
pub(crate) fn block([x, y, z]: [i32; 3], end: [i32; 3]) -> impl Iterator<Item = [i32; DIM]> {
    let layers = if DIM == 2 { 0..1 } else { z..end[2] };
    layers.flat_map(move |z| (y..end[1]).flat_map(move |y| (x..end[0]).map(move |x| cell(x, y, z))))
}

pub(crate) fn voxels(cells: impl Iterator<Item = [i32; DIM]>, size: f32) -> Shape {
    Shape::voxels(cells.map(|cell| (cell, 0)), [size; DIM]).unwrap()
}
