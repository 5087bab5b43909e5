//! The shapes that only space has.

use carom::d3::{Recipe, Shape};
use foldhash::HashMap;

use super::dim::Vector;
use super::shape::{ShapeType, Shapes};
use crate::error::{Error, Result};
use crate::json::{Fields, Object};
use crate::limits;

pub(super) const OWN: &[ShapeType] = &[
    ("cylinder", &["half_height", "radius"], |keys, _| {
        keys.check(Shape::cylinder(keys.required("half_height")?, keys.required("radius")?))
    }),
    ("cone", &["half_height", "radius"], |keys, _| {
        keys.check(Shape::cone(keys.required("half_height")?, keys.required("radius")?))
    }),
    ("mesh", &["vertices", "triangles", "file"], mesh),
];

/// The types of the other dimension, which are better explained than called unknown.
pub(super) const FOREIGN: &[&str] = &["polyline", "tiles", "sprite"];

fn mesh<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Shape> {
    let inline = keys.get("vertices").or(keys.get("triangles"));
    match (keys.get("file"), inline) {
        (Some(file), None) => {
            shapes.budget.check_room_for_a_model(keys)?;
            shapes.meshes.load(file.read()?).map_err(|error| file.error(error))
        }
        (None, Some(_)) => {
            let vertices: Vec<Vector> = keys.required("vertices")?;
            let triangles: Vec<[u32; 3]> = keys.list("triangles", limits::TRIANGLES)?;
            keys.check(Shape::mesh(vertices, triangles))
        }
        _ => Err(keys.error(r#"a mesh takes either "file", or "vertices" and "triangles""#)),
    }
}

/// Space has no tile maps.
pub(super) fn cell_count(_: &Shape) -> u64 {
    0
}

pub(super) fn write(shape: &Shape, recipe: &Recipe<'_>) -> Result<Object> {
    let round = |name, half_height, radius| {
        Ok(Object::tagged(name).with("half_height", half_height).with("radius", radius))
    };
    match recipe {
        Recipe::Cylinder(half_height, radius) => round("cylinder", half_height, radius),
        Recipe::Cone(half_height, radius) => round("cone", half_height, radius),
        Recipe::Facets(facets) => {
            let (mut vertices, mut indices) = (Vec::new(), HashMap::default());
            let mut index_of = |corner: Vector| {
                *indices.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                    vertices.push(corner);
                    vertices.len() - 1
                })
            };
            let triangles = facets.iter().map(|facet| facet.map(|corner| index_of(corner.into())));
            let triangles: Vec<_> = triangles.collect();
            Ok(Object::tagged("mesh").with("vertices", vertices).with("triangles", triangles))
        }
        _ => Err(Error::unwritable(shape)),
    }
}
