//! MagicaVoxel files, with their scene graph flattened.

mod chunks;

use std::path::Path;

use carom::glam::{DAffine3, DMat3, DVec3, IVec3};
use foldhash::HashSet;

use crate::error::{Error, Result};
use crate::{limits, text};
use chunks::{Chunks, Model, Node};

/// MagicaVoxel has z up. This turns that to y, with no mirroring.
const UPRIGHT: DAffine3 = DAffine3 {
    matrix3: DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
    translation: DVec3::ZERO,
};

/// The voxels that a MagicaVoxel file shows, turned so that y is up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VoxelModel {
    /// Each cell once, in order, with the index from 1 to 255 that its colour has in the editor's
    /// palette. Where models overlap, the later one's counts.
    pub cells: Vec<([i32; 3], u8)>,
}

impl VoxelModel {
    /// Reads a `.vox` file. What is hidden is left out, and an animation gives its first frame.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed, is too large or shows no voxel.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let model = text::read_file(path).and_then(|bytes| Self::parse(&bytes));
        model.map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a `.vox` file.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let chunks = Chunks::read(bytes)?;
        let instances = instances(&chunks)?;
        let count =
            instances.iter().fold(0_usize, |all, (it, _)| all.saturating_add(it.voxels.len()));
        limits::check(count, limits::VOXELS, "voxels")?;
        let mut shown: [u8; 256] = std::array::from_fn(|index| index as u8);
        for (place, &stored) in (1..=u8::MAX).zip(chunks.palette_order.unwrap_or_default()) {
            shown[usize::from(stored)] = place;
        }
        let mut cells = Vec::with_capacity(count);
        for (model, placement) in instances.into_iter().rev() {
            if placement.translation.abs().max_element() > limits::VOXEL_COORDINATE {
                let most = limits::VOXEL_COORDINATE;
                return Err(Error::new(format_args!(
                    "a model lies over {most} cells from the origin"
                )));
            }
            // A mirrored axis moves a cell's least corner, but not its middle.
            cells.extend(model.voxels.iter().rev().filter(|voxel| voxel[3] != 0).map(
                |&[x, y, z, color]| {
                    let middle = DVec3::from([x, y, z].map(f64::from)) + 0.5;
                    let cell = placement.transform_point3(middle).floor().as_ivec3();
                    (cell.to_array(), shown[usize::from(color)])
                },
            ));
        }
        let mut cubes = HashSet::default();
        for (cell, _) in &cells {
            cubes.insert(cell.map(|at| at >> 3));
            limits::check(cubes.len(), limits::VOXEL_CUBES, "cubes of 8 by 8 by 8 with voxels")?;
        }
        cells.sort_by_key(|&(cell, _)| cell);
        cells.dedup_by_key(|&mut (cell, _)| cell);
        if cells.is_empty() { Err(Error::new("shows no voxel")) } else { Ok(Self { cells }) }
    }

    /// The least and the greatest corner of the box around the cells.
    pub fn bounds(&self) -> [[i32; 3]; 2] {
        let boxes =
            self.cells.iter().map(|&(cell, _)| IVec3::from(cell)).map(|cell| [cell, cell + 1]);
        let all = boxes.reduce(|[min, max], [low, high]| [min.min(low), max.max(high)]);
        all.unwrap_or_default().map(Into::into)
    }
}

/// Each model that is shown, and where the corner of its box goes.
fn instances<'a>(chunks: &'a Chunks<'a>) -> Result<Vec<(&'a Model<'a>, DAffine3)>> {
    if chunks.nodes.is_empty() {
        let models = chunks.models.iter().take(if chunks.is_pack { 1 } else { usize::MAX });
        return Ok(models.map(|model| (model, UPRIGHT)).collect());
    }
    let (mut instances, mut pending, mut visited) = (Vec::new(), vec![(0, UPRIGHT, 0)], 0);
    while let Some((id, outer, depth)) = pending.pop() {
        let here = |error: Error| error.at(format_args!("node {id}"));
        if depth > limits::VOXEL_NODE_DEPTH {
            return Err(here(Error::new("holds itself, or lies too deep")));
        }
        match chunks.nodes.get(&id).ok_or_else(|| here(Error::new("is named, but is not there")))? {
            Node::Transform { is_hidden: true, .. } => {}
            Node::Transform { layer, .. } if chunks.hidden_layers.contains(layer) => {}
            Node::Transform { child, placement, .. } => {
                pending.push((*child, outer * *placement, depth + 1))
            }
            Node::Group(children) => {
                visited += children.len();
                limits::check(visited, limits::NODES, "instances")?;
                pending.extend(children.iter().rev().map(|&child| (child, outer, depth + 1)));
            }
            Node::Shape(index) => {
                let absent = || here(Error::new(format_args!("there is no model {index}")));
                let model = chunks.models.get(*index).ok_or_else(absent)?;
                // A model turns about the corner that is nearest below its middle.
                instances.push((
                    model,
                    outer * DAffine3::from_translation(-(model.size / 2).as_dvec3()),
                ));
            }
        }
    }
    Ok(instances)
}
