//! The shapes that only space has.

use carom::d3::Shape;

use super::dim::Vector;
use super::shape::{ShapeType, Shapes};
use crate::error::Result;
use crate::json::Fields;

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
pub(super) const FOREIGN: &[&str] = &["polyline", "tiles"];

fn mesh<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Shape> {
    let inline = keys.get("vertices").or(keys.get("triangles"));
    match (keys.get("file"), inline) {
        (Some(file), None) => shapes.meshes.load(file.read()?).map_err(|error| file.error(error)),
        (None, Some(_)) => {
            let vertices: Vec<Vector> = keys.required("vertices")?;
            let triangles: Vec<[u32; 3]> = keys.required("triangles")?;
            keys.check(Shape::mesh(vertices, triangles))
        }
        _ => Err(keys.error(r#"a mesh takes either "file", or "vertices" and "triangles""#)),
    }
}
