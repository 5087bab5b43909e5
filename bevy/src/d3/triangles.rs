//! Between meshes and shapes in space.

use bevy_math::Vec3;

use super::dim;
use super::engine::{Facet, Shape};
use crate::Result;

pub(super) type MeshHandle = bevy_mesh::Mesh3d;

pub(super) fn shape(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Shape> {
    Ok(Shape::mesh(vertices, triangles)?)
}

/// The position and the normal of each corner of a facet's triangles.
pub(super) fn corners(facet: Facet) -> [(Vec3, Vec3); 3] {
    [0, 1, 2].map(|at| (dim::vector(facet.corners[at]), dim::vector(facet.normals[at])))
}
