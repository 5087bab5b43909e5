//! Height fields and voxels, and how each is made and written.

use foldhash::HashSet;

use super::dim::engine::{FieldIndex, Material, Shape};
use super::dim::{DIM, Vector};
use super::material::PaletteMaterial;
use super::shape::Make;
use super::shape_types::{self, FieldCellSize, Rows};
use super::shapes::Shapes;
use crate::error::{Result, missing};
use crate::json::Node;
use crate::keys::{object, unless};

type Cell = [i32; DIM];

/// The library keeps voxels in cubes that have two to this power on a side.
const BRICK_BITS: u32 = 3;

/// The most bytes that such a cube takes, and a branch of the tree above them.
const BRICK: u64 = 1000;
const BRANCH: u64 = 350;

object! {
    /// Ground through a grid of heights, solid below. Its first sample is at its origin.
    #[cfg_attr(test, schemars(extend("oneOf" = [{"required": ["heights"]}, {"required": ["file", "height_scale"]}])))]
    struct HeightField {
        /// In 2D a list along x. In 3D, rows along z of columns along x.
        heights: Option<Rows<f32>>,
        /// In 3D, in place of the heights: a grey PNG image or a `.r16` file, relative to this file.
        file: Option<String>,
        /// The height of white in that file.
        height_scale: Option<f32>,
        /// The distance between samples: in 2D a number, in 3D `[x, z]`.
        cell_size: FieldCellSize,
        /// How far it is solid under its lowest sample. The default is its longer side.
        #[schema(extend("exclusiveMinimum" = 0))]
        depth: Option<f32>,
        /// Cells with no ground, each by its first sample: in 2D a number, in 3D `[column, row]`.
        holes: Option<Vec<FieldIndex>>,
        /// A palette index for each cell, laid out like the heights. The default is 0.
        indices: Option<Rows<u8>>,
        /// Materials for some indices. The others have their collider's.
        palette: Option<Vec<PaletteMaterial>>,
    }
}

impl Make for HeightField {
    fn make(&self, at: Node<'_>, shapes: &mut Shapes<'_>) -> Result<Shape> {
        match (&self.heights, &self.file, self.height_scale) {
            (Some(heights), None, None) => {
                self.finish(at.check(shape_types::height_field(heights, self.cell_size))?, at)
            }
            (None, Some(file), Some(scale)) => {
                let field = shape_types::field_in_file(file, scale, self.cell_size, at, shapes)?;
                self.finish(field, at).inspect(|field| shapes.trace(field, file, None, Some(scale)))
            }
            (None, Some(_), None) => Err(at.error(missing("height_scale"))),
            (None, None, None) => Err(at.error(missing("heights"))),
            _ => Err(
                at.error(r#"a height field takes either "heights", or "file" and "height_scale""#)
            ),
        }
    }
}

impl HeightField {
    /// Applies the keys other than the heights.
    fn finish(&self, mut field: Shape, at: Node<'_>) -> Result<Shape> {
        if let Some(depth) = self.depth {
            field = at.check(field.with_field_depth(depth))?;
        }
        if let Some(indices) = &self.indices {
            let cells = shape_types::field_cells(&field, indices).ok_or_else(|| {
                at.at("indices").error(
                    "must have one for each cell: one fewer than the samples along each side",
                )
            })?;
            field =
                at.check(field.with_field_cells(cells.map(|(cell, index)| (cell, Some(index)))))?;
        }
        if let Some(holes) = &self.holes {
            field = at.check_at(
                "holes",
                field.with_field_cells(holes.iter().map(|&cell| (cell, None))),
            )?;
        }
        painted(field, self.palette.as_deref(), at)
    }

    pub(in super::super) fn of(field: &Shape, cell_size: Vector) -> Self {
        let heights = shape_types::rows(field, 0, |sample| field.height(sample).unwrap_or(0.0));
        Self { heights: Some(heights), ..Self::without_heights(field, cell_size) }
    }

    #[allow(dead_code, reason = "only 3D has such files")]
    pub(in super::super) fn in_file(
        file: String,
        height_scale: Option<f32>,
        field: &Shape,
        cell_size: Vector,
    ) -> Self {
        Self { file: Some(file), height_scale, ..Self::without_heights(field, cell_size) }
    }

    fn without_heights(field: &Shape, cell_size: Vector) -> Self {
        let (mut holes, mut is_painted) = (Vec::new(), false);
        let indices = shape_types::rows(field, 1, |cell| {
            let index = field.field_cell(cell);
            holes.extend(index.is_none().then_some(cell));
            is_painted |= index > Some(0);
            index.unwrap_or(0)
        });
        Self {
            cell_size: shape_types::field_cell_size(cell_size),
            depth: field.field_depth(),
            holes: unless(holes, Vec::new()),
            indices: is_painted.then_some(indices),
            palette: palette_of(field),
            ..Self::default()
        }
    }
}

object! {
    /// Solid boxes in a grid. The cell `c` spans from `c` to `c + 1` cells.
    struct Voxels {
        /// Whole coordinates, which may be negative.
        cells: Option<Vec<Cell>>,
        /// A palette index for each of the `cells`. The default is 0.
        indices: Option<Vec<u8>>,
        /// Whole boxes of cells. They are filled first.
        blocks: Option<Vec<Block>>,
        /// In 3D, in place of the cells: a MagicaVoxel file, relative to this file.
        file: Option<String>,
        /// The default is 1 on each axis.
        cell_size: Option<Vector>,
        /// Materials for some indices. The others have their collider's.
        palette: Option<Vec<PaletteMaterial>>,
    }
}

object! {
    /// All the cells from one to another, both included.
    struct Block {
        min: Cell,
        max: Cell,
        /// Their palette index.
        #[schema(extend("default" = 0))]
        index: Option<u8>,
    }
}

impl Make for Voxels {
    fn make(&self, at: Node<'_>, shapes: &mut Shapes<'_>) -> Result<Shape> {
        let (cell_size, palette) = (self.cell_size.unwrap_or([1.0; DIM]), self.palette.as_deref());
        if let Some(file) = &self.file {
            if self.cells.is_some() || self.indices.is_some() || self.blocks.is_some() {
                return Err(at.error(r#"voxels take either "file", or "cells" and "blocks""#));
            }
            let voxels = shape_types::voxels_in_file(file, cell_size, at, shapes)?;
            return painted(voxels, palette, at).inspect(|it| shapes.trace(it, file, None, None));
        }
        if self.cells.is_none() && self.blocks.is_none() {
            return Err(at.error(missing("cells")));
        }
        let cells = self.cells.as_deref().unwrap_or_default();
        let indices = self.indices.as_deref().unwrap_or_default();
        if self.indices.is_some() && indices.len() != cells.len() {
            return Err(at.at("indices").expected(format_args!("a list of {}", cells.len())));
        }
        let blocks = self.blocks.as_deref().unwrap_or_default();
        let mut bricks: HashSet<_> =
            cells.iter().map(|cell| cell.map(|at| at >> BRICK_BITS)).collect();
        shapes.budget.spend(BRICK * bricks.len() as u64, at)?;
        for (block, at) in
            blocks.iter().zip(at.get("blocks").map(Node::items).transpose()?.into_iter().flatten())
        {
            if (0..DIM).any(|axis| block.min[axis] > block.max[axis]) {
                return Err(at.error(r#"must have "min" no greater than "max""#));
            }
            shapes.budget.count_visits(volume([block.min, block.max]), at)?;
            let ends = [block.min, block.max].map(|cell| cell.map(|at| at >> BRICK_BITS));
            for brick in between(ends) {
                shapes.budget.spend(BRICK * u64::from(bricks.insert(brick)), at)?;
            }
        }
        shapes.budget.spend(branch_bytes(bricks), at)?;
        let filled = blocks.iter().flat_map(|block| {
            between([block.min, block.max]).map(|cell| (cell, block.index.unwrap_or(0)))
        });
        let listed = cells.iter().copied().zip(indices.iter().copied().chain(std::iter::repeat(0)));
        painted(at.check(Shape::voxels(filled.chain(listed), cell_size))?, palette, at)
    }
}

impl Voxels {
    #[allow(dead_code, reason = "only 3D has such files")]
    pub(in super::super) fn in_file(file: String, voxels: &Shape, cell_size: Vector) -> Self {
        Self {
            file: Some(file),
            cell_size: Some(cell_size),
            palette: palette_of(voxels),
            ..Self::default()
        }
    }

    pub(in super::super) fn of(voxels: &Shape, cell_size: Vector) -> Self {
        let (mut cells, mut indices, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        for ([min, max], index) in voxels.voxel_blocks() {
            // A block takes as much text as three cells.
            if volume([min, max]) > 3 {
                blocks.push(Block { min, max, index: unless(index, 0) });
            } else {
                cells.extend(between([min, max]));
                indices.resize(cells.len(), index);
            }
        }
        Self {
            cells: (!cells.is_empty() || blocks.is_empty()).then_some(cells),
            indices: indices.iter().any(|&index| index > 0).then_some(indices),
            blocks: (!blocks.is_empty()).then_some(blocks),
            file: None,
            cell_size: Some(cell_size),
            palette: palette_of(voxels),
        }
    }
}

/// The most memory that a shape of these cells takes.
#[allow(dead_code, reason = "only 3D has voxel files")]
pub(in super::super) fn voxel_bytes(cells: impl Iterator<Item = Cell>) -> u64 {
    let mut bricks = HashSet::default();
    cells.for_each(|cell| _ = bricks.insert(cell.map(|at| at >> BRICK_BITS)));
    BRICK * bricks.len() as u64 + branch_bytes(bricks)
}

/// Cells that lie far apart each have branches of their own. The last few cost little.
fn branch_bytes(mut bricks: HashSet<Cell>) -> u64 {
    let mut bytes = 0;
    while bricks.len() > 1 << DIM {
        bricks = bricks.into_iter().map(|brick| brick.map(|at| at >> 1)).collect();
        bytes += BRANCH * bricks.len() as u64;
    }
    bytes
}

/// It is at most 2⁶⁰, so that a few can be added.
fn volume([min, max]: [Cell; 2]) -> u64 {
    let sides = (0..DIM).map(|axis| u64::from(max[axis].abs_diff(min[axis])) + 1);
    sides.fold(1, u64::saturating_mul).min(1 << 60)
}

/// The cells from one to another, along x first.
fn between([min, max]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(min), move |&(mut cell)| {
        let axis = (0..DIM).find(|&axis| cell[axis] < max[axis])?;
        cell[axis] += 1;
        cell[..axis].copy_from_slice(&min[..axis]);
        Some(cell)
    })
}

fn painted(shape: Shape, palette: Option<&[PaletteMaterial]>, at: Node<'_>) -> Result<Shape> {
    let Some(palette) = palette else { return Ok(shape) };
    let mut materials = [None; 256];
    for (given, at) in palette.iter().zip(at.at("palette").items()?) {
        let material = given.apply_material(Material::default());
        // Tried alone, so that a refusal is placed at its entry.
        at.check(shape.with_palette([(0, material)]))?;
        given.indices.iter().for_each(|&index| materials[usize::from(index)] = Some(material));
    }
    let materials = (0..=u8::MAX).zip(materials).filter_map(|(index, own)| Some((index, own?)));
    at.check(shape.with_palette(materials))
}

/// Indices in a row that have the same material share an entry.
fn palette_of(shape: &Shape) -> Option<Vec<PaletteMaterial>> {
    let all: Vec<_> = shape.palette().collect();
    let entries = all.chunk_by(|(_, a), (_, b)| a == b).map(|run| {
        let indices = run.iter().map(|&(index, _)| index).collect();
        let mut keys = PaletteMaterial { indices, ..PaletteMaterial::default() };
        keys.record_material(&run[0].1.settings());
        keys
    });
    (!all.is_empty()).then(|| entries.collect())
}
