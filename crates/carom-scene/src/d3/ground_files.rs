//! Height fields and voxels that come from files.

use std::path::Path;

use super::dim::Vector;
use super::dim::engine::Shape;
use super::format::ground::voxel_bytes;
use super::shapes::Shapes;
use crate::error::{Error, Result};
use crate::json::Node;
use crate::meshes::Reading;
use crate::{HeightMap, VoxelModel};

/// The files that are kept are counted in triangles, each of which takes this many bytes.
const TRIANGLE: usize = 130;
const SAMPLE: usize = 6;

pub(super) fn height_field(
    file: &str,
    height_scale: f32,
    [x, z]: [f32; 2],
    at: Node<'_>,
    shapes: &mut Shapes<'_>,
) -> Result<Shape> {
    shapes.budget.check_room_for_a_model(at)?;
    let open =
        |path: &Path| HeightMap::open(path).map(|map| (SAMPLE * map.samples.len() / TRIANGLE, map));
    let make =
        |map: HeightMap| Shape::height_field(map.heights(height_scale), [x, z]).map_err(Error::new);
    let reading = Reading::Heights([x, height_scale, z].map(f32::to_bits));
    let loaded = shapes.meshes.load_with(file, reading, open, make);
    loaded.map(|(shape, _)| shape).map_err(|error| at.at("file").error(error))
}

pub(super) fn voxels(
    file: &str,
    cell_size: Vector,
    at: Node<'_>,
    shapes: &mut Shapes<'_>,
) -> Result<Shape> {
    shapes.budget.check_room_for_a_model(at)?;
    let weight = |model: &VoxelModel| {
        voxel_bytes(model.cells.iter().map(|&(cell, _)| cell)) as usize / TRIANGLE
    };
    let open = |path: &Path| VoxelModel::open(path).map(|model| (weight(&model), model));
    let make = |model: VoxelModel| Shape::voxels(model.cells, cell_size).map_err(Error::new);
    let loaded =
        shapes.meshes.load_with(file, Reading::Voxels(cell_size.map(f32::to_bits)), open, make);
    let (shape, triangles) = loaded.map_err(|error| at.at("file").error(error))?;
    shapes.budget.spend((TRIANGLE * triangles) as u64, at).map(|()| shape)
}
