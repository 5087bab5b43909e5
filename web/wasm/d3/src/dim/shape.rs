//! Cylinders, cones, meshes and the ground of space.

use carom::ColliderId;
use carom::d3::{Shape, World};
use carom_tape::{Arguments, Reply, Result, unknown};

use crate::both::values::vector;

pub fn make(kind: &str, a: &Arguments) -> Result<Shape> {
    Ok(match kind {
        "cylinder" => Shape::cylinder(a.take(), a.take())?,
        "cone" => Shape::cone(a.take(), a.take())?,
        "mesh" => Shape::mesh(a.list(vector).collect::<Vec<_>>(), a.take::<Vec<_>>())?,
        "heightField" => Shape::height_field(a.take::<Vec<Vec<f32>>>(), a.take::<[f32; 2]>())?,
        _ => return unknown(kind),
    })
}

pub fn answer(shape: &Shape, verb: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    if verb != "facets" {
        return unknown(verb);
    }
    let facets: Vec<_> = shape.facets(a.take()).collect();
    let positions = facets.iter().flat_map(|facet| facet.corners);
    let vectors = positions.chain(facets.iter().flat_map(|facet| facet.normals));
    reply.floats(|floats| floats.extend(vectors.flat_map(|vector| vector.to_array())));
    reply.blob(facets.iter().flat_map(|facet| facet.piece.to_le_bytes()).collect());
    Ok(())
}

pub fn change_collider(_: &mut World, _: ColliderId, verb: &str, _: &Arguments) -> Result<()> {
    unknown(verb)
}
