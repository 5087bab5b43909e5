//! Editing the cells of a collider: heights, holes and voxels.

use super::dim::DIM;
use super::math::Aabb;
use super::shape::Shape;
use super::shapes::FieldIndex;
use super::{Call, World};
use crate::base::error::Result;
use crate::base::id::ColliderId;

impl World {
    /// Changes some samples of a collider's height field: see [`Shape::with_heights`]. It wakes only
    /// what lies on the cells around them, and what the ground has risen into comes up.
    ///
    /// Other colliders and clones of the world that share the field keep it as it was.
    pub fn set_heights(
        &mut self,
        collider: ColliderId,
        heights: impl IntoIterator<Item = (FieldIndex, f32)>,
    ) -> Result<()> {
        let all: Vec<_> = heights.into_iter().collect();
        self.edit_cells(collider, |shape, changed| {
            shape.edit_heights(all.iter().copied(), changed)
        })?;
        self.note(|| Call::SetHeights(collider, all));
        Ok(())
    }

    /// The same for holes and palette indices: see [`Shape::with_field_cells`].
    pub fn set_field_cells(
        &mut self,
        collider: ColliderId,
        cells: impl IntoIterator<Item = (FieldIndex, Option<u8>)>,
    ) -> Result<()> {
        let all: Vec<_> = cells.into_iter().collect();
        self.edit_cells(collider, |shape, changed| {
            shape.edit_field_cells(all.iter().copied(), changed)
        })?;
        self.note(|| Call::SetFieldCells(collider, all));
        Ok(())
    }

    /// Fills or digs some cells of a collider's voxels: see [`Shape::with_voxels`]. On a static
    /// body it wakes only what lies at those cells. A dynamic body is weighed again.
    ///
    /// Other colliders and clones of the world that share the voxels keep them as they were.
    pub fn set_voxels(
        &mut self,
        collider: ColliderId,
        cells: impl IntoIterator<Item = (impl Into<[i32; DIM]>, Option<u8>)>,
    ) -> Result<()> {
        let all: Vec<_> = cells.into_iter().map(|(cell, index)| (cell.into(), index)).collect();
        self.edit_cells(collider, |shape, changed| {
            shape.edit_voxels(all.iter().copied(), changed)
        })?;
        self.note(|| Call::SetVoxels(collider, all));
        Ok(())
    }

    /// `edit` gives the new shape, and tells of boxes in its axes that hold all that differs.
    pub(crate) fn edit_cells(
        &mut self,
        collider: ColliderId,
        edit: impl FnOnce(&Shape, &mut dyn FnMut(Aabb)) -> Result<Shape>,
    ) -> Result<()> {
        let old = &self.state.bodies.colliders[self.collider_index(collider)?].given.shape;
        let mut changed = Vec::new();
        let shape = edit(old, &mut |region| changed.push(region))?;
        if changed.is_empty() { Ok(()) } else { self.set_shape_within(collider, shape, &changed) }
    }
}
