//! Making, reading and editing voxels, and the palette that they share with height fields.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dim::{DIM, Vector};
use super::lattice::brick::Cell;
use super::lattice::voxels::{FURTHEST, Voxels};
use super::lattice::{Content, Lattice};
use super::material::Material;
use super::math::Aabb;
use super::pieces::Shape;
use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, finite, positive};

impl Shape {
    /// Solid boxes in a grid, each with a [palette](Self::with_palette) index. The cell `c` spans
    /// from `c` to `c + 1` times `cell_size`, and coordinates run from -2²³ to below 2²³.
    ///
    /// Only what is filled takes memory. There may be no cells at all, and of two that are equal
    /// the later counts.
    ///
    /// ```
    /// use carom::d3::{Limits, Ray, Shape};
    ///
    /// let wall = Shape::voxels((-4..4).map(|x| ([x, 0, 0], 7)), [0.5; 3])?;
    /// let down = Ray::new([-0.7, 9.0, 0.2], [0.0, -1.0, 0.0]);
    /// let hit = wall.at([0.0; 3]).cast_ray(down, Limits::default())?.unwrap();
    /// assert_eq!(wall.voxel_of(hit.piece), Some([-2, 0, 0]));
    /// assert_eq!(wall.with_voxels([([-2, 0, 0], None)])?.voxel_count(), Some(7));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn voxels(
        cells: impl IntoIterator<Item = (impl Into<[i32; DIM]>, u8)>,
        cell_size: impl Into<[f32; DIM]>,
    ) -> Result<Self> {
        let cell_size = Vector::from_array(finite("cell_size", cell_size.into())?);
        positive("cell_size", cell_size.min_element())?;
        let none = Lattice::new(Content::Voxels(Voxels::empty()), cell_size).into_shape();
        none.with_voxels(cells.into_iter().map(|(cell, index)| (cell, Some(index))))
    }

    /// These voxels with some cells filled with a palette index, or emptied by `None`. The two
    /// share all the rest, so the cost hardly grows with their size.
    pub fn with_voxels(
        &self,
        cells: impl IntoIterator<Item = (impl Into<[i32; DIM]>, Option<u8>)>,
    ) -> Result<Self> {
        self.edit_voxels(cells, |_| {})
    }

    /// Tells `changed` of the box of each cell that differs.
    pub(crate) fn edit_voxels(
        &self,
        edits: impl IntoIterator<Item = (impl Into<[i32; DIM]>, Option<u8>)>,
        mut changed: impl FnMut(Aabb),
    ) -> Result<Self> {
        let (lattice, old) =
            self.as_voxels().ok_or_else(|| Error::invalid("shape", "is not voxels"))?;
        let edits = edits.into_iter().map(|(cell, index)| Ok((checked_cell(cell.into())?, index)));
        let mut voxels = old.clone();
        voxels.edit(edits, |cell| {
            let min = Vector::from_array(cell.each(|at| at as f32));
            changed(lattice.placed(Aabb { min, max: min + 1.0 }));
        })?;
        lattice.holding(Content::Voxels(voxels)).into_shape().within_range("cells")
    }

    /// The palette index in a cell, if this is voxels and the cell is filled.
    pub fn voxel(&self, cell: impl Into<[i32; DIM]>) -> Option<u8> {
        self.as_voxels()?.1.get(checked_cell(cell.into()).ok()?)
    }

    /// The cell that the `piece` of a hit names, if this is voxels. A voxel keeps its number
    /// through every edit that leaves it filled.
    pub fn voxel_of(&self, piece: u32) -> Option<[i32; DIM]> {
        self.as_voxels()?.1.cell(piece)
    }

    /// The cell that holds a point, given in the shape's own axes, if this is voxels. It may be empty.
    pub fn voxel_at(&self, point: impl Into<[f32; DIM]>) -> Option<[i32; DIM]> {
        let at = (Vector::from_array(point.into()) / self.as_voxels()?.0.size()).floor();
        checked_cell(at.to_array().each(|at| at as i32)).ok().filter(|_| !at.is_nan())
    }

    /// How many cells are filled, if this is voxels.
    pub fn voxel_count(&self) -> Option<u64> {
        Some(self.as_voxels()?.1.count)
    }

    /// Every filled cell with its palette index. Any other shape has none.
    pub fn voxel_cells(&self) -> impl Iterator<Item = ([i32; DIM], u8)> {
        self.as_voxels().into_iter().flat_map(|(_, voxels)| voxels.iter())
    }

    /// The same cells in fewer boxes of one palette index, each from its least cell to its greatest.
    pub fn voxel_blocks(&self) -> impl Iterator<Item = ([[i32; DIM]; 2], u8)> {
        self.as_voxels().into_iter().flat_map(|(_, voxels)| voxels.blocks())
    }

    /// These voxels or this height field, with a material for some palette indices in place of any
    /// before. Cells with another index have their collider's.
    pub fn with_palette(
        &self,
        materials: impl IntoIterator<Item = (u8, Material)>,
    ) -> Result<Self> {
        let lattice = self.as_lattice().filter(|_| self.is_ground());
        let lattice = lattice
            .ok_or_else(|| Error::invalid("shape", "is neither voxels nor a height field"))?;
        let checked = materials.into_iter().map(|(index, own)| own.check().map(|()| (index, own)));
        let palette = checked.collect::<Result<BTreeMap<_, _>>>()?;
        let palette = (!palette.is_empty()).then(|| Arc::new(palette));
        Ok(Lattice { palette, ..lattice.clone() }.into_shape())
    }

    /// The palette indices that have a material, in order.
    pub fn palette(&self) -> impl Iterator<Item = (u8, Material)> {
        let palette = self.as_lattice().and_then(|lattice| lattice.palette.as_deref());
        palette.into_iter().flatten().map(|(&index, &material)| (index, material))
    }

    /// The palette index of the voxel or the height field's cell that the `piece` of a hit names.
    pub fn palette_index(&self, piece: u32) -> Option<u8> {
        self.as_lattice()?.palette_index(piece)
    }

    /// This shape as the step meets it: with like voxels merged into blocks.
    pub(crate) fn merged(&self) -> Self {
        let Some((lattice, voxels)) = self.as_voxels() else { return self.clone() };
        let mut voxels = voxels.clone();
        voxels.is_merged = true;
        lattice.holding(Content::Voxels(voxels)).into_shape()
    }

    /// As [`Self::part_of`], but of a block of voxels it names the one at a point in its axes.
    pub(crate) fn part_near(&self, piece: u32, point: impl FnOnce() -> Vector) -> u32 {
        match self.as_voxels() {
            Some((lattice, voxels)) => voxels.part_near(piece, point() / lattice.size()),
            None => self.part_of(piece),
        }
    }

    #[inline]
    fn as_voxels(&self) -> Option<(&Lattice, &Voxels)> {
        let lattice = self.as_lattice()?;
        if let Content::Voxels(voxels) = &lattice.content { Some((lattice, voxels)) } else { None }
    }

    /// Refuses a lattice that reaches too far, and blames `argument`.
    pub(crate) fn within_range(self, argument: &'static str) -> Result<Self> {
        let reach = self.local_bounds().magnitudes().max_element();
        if reach > LARGEST {
            let problem =
                format_args!("must keep the shape within ±{LARGEST:e}, but it reaches {reach:e}");
            return Err(Error::invalid(argument, problem));
        }
        Ok(self)
    }
}

#[inline]
fn checked_cell(cell: Cell) -> Result<Cell> {
    if cell.iter().all(|at| (-FURTHEST..FURTHEST).contains(at)) {
        return Ok(cell);
    }
    let problem = format_args!("must be from -{FURTHEST} to below {FURTHEST}, but one is {cell:?}");
    Err(Error::invalid("cells", problem))
}
