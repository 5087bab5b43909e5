//! Models, voxels and height maps.

use carom::d3::{Body, Pose, Shape, World};
use carom_scene::{HeightMap, Model, VoxelModel};
use carom_tape::{Arguments, Result};
use serde_json::Value;

use crate::{Read, refused};

pub fn model(path: &str) -> Result<Read> {
    alone(Model::open(path).and_then(|model| model.shape()).map_err(refused)?)
}

pub fn model_nodes(path: &str) -> Result<Read> {
    let nodes = Model::open_nodes(path).map_err(refused)?;
    let snapshot = carried(nodes.iter().map(|node| (node.shape.clone(), node.pose)))?;
    Ok((snapshot, nodes.iter().map(|node| &*node.name).collect()))
}

pub fn voxels(path: &str, a: &Arguments) -> Result<Read> {
    alone(Shape::voxels(VoxelModel::open(path).map_err(refused)?.cells, a.take::<[f32; 3]>())?)
}

pub fn height_map(path: &str, a: &Arguments) -> Result<Read> {
    let map = HeightMap::open(path).map_err(refused)?;
    alone(Shape::height_field(map.heights(a.take()), a.take::<[f32; 2]>())?)
}

fn alone(shape: Shape) -> Result<Read> {
    Ok((carried([(shape, Pose::IDENTITY)].into_iter())?, Value::Null))
}

fn carried(shapes: impl Iterator<Item = (Shape, Pose)>) -> Result<Vec<u8>> {
    let mut world = World::new();
    for (shape, pose) in shapes {
        world.add(Body::fixed(shape).at(pose.position).rotation(pose.rotation))?;
    }
    Ok(world.to_bytes())
}
