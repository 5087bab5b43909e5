//! Voxels and height fields, and how they are edited.

use super::materials::Material;
use super::*;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Voxel {
    pub cell: Cell,
    pub index: PaletteIndex,
}

/// A sample of a height field.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Height {
    pub sample: FieldIndex,
    pub height: f32,
}

/// A cell of a height field, which has the index of its first sample.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FieldCell {
    pub cell: FieldIndex,
    pub index: PaletteIndex,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct PaletteEntry {
    pub index: u8,
    pub material: Material,
}

fn filling(index: PaletteIndex) -> Result<Option<u8>> {
    let problem = |_| Error::invalid("index", format_args!("must be -1 to 255, but is {index}"));
    (index != PALETTE_EMPTY).then(|| u8::try_from(index).map_err(problem)).transpose()
}

fn fillings(voxels: &[Voxel]) -> Result<Vec<(Cell, Option<u8>)>> {
    voxels.iter().map(|voxel| Ok((voxel.cell, filling(voxel.index)?))).collect()
}

export!(
    /// Solid boxes in a grid. The cell `c` spans from `c` to `c + 1` times `cell_size`.
    fn shape_voxels(
        #[len(count)] voxels: Items<Voxel>,
        cell_size: Vector,
        made: Out<Shape>,
    ) -> Result {
        let none = engine::Shape::voxels(None::<(Cell, u8)>, cell_size)?;
        made.give(none.with_voxels(fillings(voxels)?)?)
    }

    /// A new shape: these voxels or this height field, with materials for some palette indices.
    fn shape_with_palette(
        shape: Shape,
        #[len(count)] entries: Items<PaletteEntry>,
        made: Out<Shape>,
    ) -> Result {
        let entries = entries.iter().map(|entry| Ok((entry.index, entry.material.get()?)));
        made.give(shape.read()?.with_palette(entries.collect::<Result<Vec<_>>>()?)?)
    }

    /// The voxel that the `piece` of a hit names.
    fn shape_voxel_of(shape: Shape, piece: u32, cell: Out<Cell>, found: Out<bool>) -> Result {
        cell.give_if(shape.read()?.voxel_of(piece), found)
    }

    /// The cell of a height field that the `piece` of a hit names.
    fn shape_field_cell_of(
        shape: Shape,
        piece: u32,
        cell: Out<FieldIndex>,
        found: Out<bool>,
    ) -> Result {
        cell.give_if(shape.read()?.field_cell_of(piece), found)
    }

    /// The palette index of the voxel or the cell that the `piece` of a hit names.
    fn shape_palette_index(shape: Shape, piece: u32, index: Out<PaletteIndex>) -> Result {
        index.give(shape.read()?.palette_index(piece).map_or(PALETTE_EMPTY, i32::from))
    }

    /// The y of a height field's surface over or under a point, both in the shape's own axes.
    fn shape_height_at(shape: Shape, point: Vector, height: Out<f32>, found: Out<bool>) -> Result {
        height.give_if(shape.read()?.height_at(point), found)
    }

    /// Fills or digs some of a collider's voxels.
    fn world_set_voxels(
        world: World,
        collider: ColliderId,
        #[len(count)] voxels: Items<Voxel>,
    ) -> Result {
        Ok(world.write()?.set_voxels(collider, fillings(voxels)?)?)
    }

    /// Changes some samples of a collider's height field.
    fn world_set_heights(
        world: World,
        collider: ColliderId,
        #[len(count)] heights: Items<Height>,
    ) -> Result {
        let heights = heights.iter().map(|own| (field_index(own.sample), own.height));
        Ok(world.write()?.set_heights(collider, heights)?)
    }

    /// Changes the holes and palette indices of a collider's height field.
    fn world_set_field_cells(
        world: World,
        collider: ColliderId,
        #[len(count)] cells: Items<FieldCell>,
    ) -> Result {
        let cells = cells.iter().map(|own| Ok((field_index(own.cell), filling(own.index)?)));
        Ok(world.write()?.set_field_cells(collider, cells.collect::<Result<Vec<_>>>()?)?)
    }
);
