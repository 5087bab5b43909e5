//! Between meshes and shapes in the plane.

use bevy_math::{Vec2, Vec3};

use super::engine::{Facet, Shape};
use super::{collider, dim};
use crate::{Error, Result};

pub(super) type MeshHandle = bevy_mesh::Mesh2d;

pub(super) fn shape(vertices: Vec<Vec2>, triangles: Vec<[u32; 3]>) -> Result<Shape> {
    if let Some(index) =
        triangles.as_flattened().iter().find(|&&own| own as usize >= vertices.len())
    {
        let count = vertices.len();
        return Err(Error::new(format_args!("the mesh names vertex {index}, but has {count}")));
    }
    collider::filled(&Vec::from_iter(
        triangles.iter().map(|own| own.map(|at| vertices[at as usize])),
    ))
}

/// The position and the normal of each corner of a facet's triangles.
pub(super) fn corners(facet: Facet) -> impl Iterator<Item = (Vec3, Vec3)> {
    let fan = (2..facet.corners.len()).flat_map(|last| [0, last - 1, last]);
    fan.map(move |at| (dim::lift(dim::vector(facet.corners[at])), Vec3::Z))
}
