//! A lattice as bytes: its cells in runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::brick::{CELLS, Cell};
use super::dim::{DIM, Vector};
use super::heights::Heights;
use super::material::Material;
use super::pieces::Shape;
use super::shapes;
use super::tile_kind::{Flip, TileKind};
use super::tiles::{Tile, Tiles};
use super::voxels::{FURTHEST, Voxels};
use super::{Content, Lattice};
use crate::base::codec::{
    Read, Reader, Stored, choice, damaged, ensure, read_runs, write_list, write_runs,
};
use crate::base::error::positive;

choice!(Tile {
    0 => Empty, 1 => Solid, 2 => Rising, 3 => Falling, 4 => OneWay, 5 => Kind(kind, flip),
});

impl Lattice {
    pub(in super::super) fn visit_ingredients(&self, visit: &mut dyn FnMut(&Shape)) {
        if let Content::Tiles(tiles) = &self.content {
            tiles.set.kinds.iter().for_each(|kind| visit(&kind.settings().shape));
        }
    }

    pub(in super::super) fn write(&self, to: &mut Vec<u8>) {
        self.cell_size.write(to);
        match &self.content {
            Content::Tiles(tiles) => write_tiles(tiles, to),
            Content::Heights(heights) => write_heights(heights, to),
            Content::Voxels(voxels) => write_voxels(voxels, to),
        }
        (self.palette.clone(), (self.scale, self.radius)).write(to);
    }

    pub(in super::super) fn read_shape(from: &mut Reader<'_>) -> Read<Shape> {
        let cell_size = from.get()?;
        let mut shape = match from.get::<u8>()? {
            0 => read_tiles(cell_size, from),
            1 => read_heights(cell_size, from),
            2 => read_voxels(cell_size, from),
            _ => Err(damaged("there is no such lattice")),
        }?;
        if let Some(palette) = from.get::<Option<Arc<BTreeMap<u8, Material>>>>()? {
            shape = shape.with_palette(Arc::unwrap_or_clone(palette))?;
        }
        let altered = shape.alter(from.get()?, from.get()?)?;
        // As the one that was written, it has its scale in itself and not in a recipe.
        Ok(altered.as_lattice().cloned().map_or(altered, Self::into_shape))
    }
}

fn write_tiles(tiles: &Tiles, to: &mut Vec<u8>) {
    (0_u8, tiles.counts).write(to);
    write_list(&tiles.set.kinds, to);
    write_runs((0..tiles.len()).map(|part| tiles.get(tiles.cell(part))), to);
}

fn read_tiles(size: Vector, from: &mut Reader<'_>) -> Read<Shape> {
    let (count, [columns, _]) = cell_counts(from, 3 * size_of::<Tile>())?;
    let kinds: Vec<TileKind> = from.get()?;
    for kind in &kinds {
        (0..Flip::COUNT).try_for_each(|_| kind.settings().shape.charge_copy(from))?;
    }
    let mut tiles = Vec::with_capacity(count as usize);
    read_runs(from, count, |run, tile: Tile| tiles.resize(run.end as usize, tile))?;
    Ok(shapes::stored_tiles(tiles.chunks(columns as usize), size, kinds)?)
}

fn write_heights(heights: &Heights, to: &mut Vec<u8>) {
    ((1_u8, heights.counts), heights.depth).write(to);
    let ([right, far], [columns, rows]) = (heights.last_sample(), heights.counts);
    (0..=far).for_each(|z| (0..=right).for_each(|x| heights.height([x, z]).write(to)));
    write_runs((0..rows).flat_map(|z| (0..columns).map(move |x| heights.get([x, z]))), to);
}

fn read_heights(size: Vector, from: &mut Reader<'_>) -> Read<Shape> {
    let ((count, [columns, rows]), depth) = (cell_counts(from, 16)?, from.get()?);
    let (width, lines) = (columns as usize + 1, if DIM == 2 { 1 } else { rows as usize + 1 });
    let samples = (0..width * lines).map(|_| from.get()).collect::<Read<Vec<f32>>>()?;
    let lines = samples.chunks(width).map(|line| line.iter().copied());
    let plain = Shape::from_height_rows(lines, size.with_y(1.0))?;
    let Some(lattice @ Lattice { content: Content::Heights(heights), .. }) = plain.as_lattice()
    else {
        return Ok(plain);
    };
    let mut heights = heights.clone();
    ensure(heights.counts == [columns, rows], "a height field in the plane has several rows")?;
    heights.depth = positive("depth", depth)?;
    read_runs(from, count, |run, index: Option<u8>| {
        let unusual = run.filter(|_| index != Some(0));
        unusual.for_each(|cell| heights.set_cell([cell % columns, cell / columns], index));
    })?;
    Ok(lattice.holding(Content::Heights(heights)).into_shape().within_range("depth")?)
}

/// The cells in all and along each side, once they are paid for.
fn cell_counts(from: &mut Reader<'_>, size: usize) -> Read<(u32, [u32; 2])> {
    let counts @ [columns, rows]: [u32; 2] = from.get()?;
    let count = columns.checked_mul(rows).filter(|count| (1..=1 << 26).contains(count));
    let count = count.ok_or_else(|| damaged("a grid is empty or too large"))?;
    from.charge(count.into(), size).map(|()| (count, counts))
}

/// Every slot is kept, free ones too, since they give the voxels their numbers.
fn write_voxels(voxels: &Voxels, to: &mut Vec<u8>) {
    ((2_u8, voxels.is_merged), voxels.slot_count()).write(to);
    for (corner, brick) in voxels.slots() {
        corner.write(to);
        write_runs((0..CELLS).map(|cell| brick?.get(cell)), to);
    }
    voxels.free_slots().collect::<Vec<_>>().write(to);
}

fn read_voxels(size: Vector, from: &mut Reader<'_>) -> Read<Shape> {
    let (plain, mut voxels) = (Shape::voxels([([0; DIM], 0); 0], size)?, Voxels::empty());
    voxels.is_merged = from.get()?;
    // A brick that lies alone has a branch on each level of the tree.
    for _ in 0..from.count::<[u8; 2048]>()? {
        let (corner, mut cells): (Cell, _) = (from.get()?, [None; CELLS as usize]);
        read_runs(from, CELLS, |run, index| {
            cells[run.start as usize..run.end as usize].fill(index)
        })?;
        let is_in_range = corner.iter().all(|at| (-FURTHEST..FURTHEST).contains(at));
        ensure(is_in_range && voxels.push_slot(corner, &cells)?, "a brick of voxels is misplaced")?;
    }
    ensure(voxels.set_free_slots(&from.get::<Vec<u32>>()?), "the free bricks are listed wrongly")?;
    let lattice = plain.as_lattice().map(|own| own.holding(Content::Voxels(voxels)));
    Ok(lattice.map_or(plain, Lattice::into_shape).within_range("cells")?)
}
