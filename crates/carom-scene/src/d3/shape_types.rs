//! The shapes of space, and how those that only it has are made and written.

use foldhash::HashMap;

use super::dim::Vector;
use super::dim::engine::{self, Recipe};
use super::format::shape::*;
use super::shapes::Shapes;
use crate::error::{Error, Result, missing};
use crate::json::Node;
use crate::keys::{List, object};
use crate::limits;
use crate::sources::Source;

shape_types! {
    "ball" => Ball,
    "box" => Cuboid,
    "capsule" => Capsule,
    "segment" => Segment,
    "convex" => Convex,
    "halfspace" => HalfSpace,
    "compound" => Compound,
    "altered" => Altered,
    "cylinder" => Cylinder,
    "cone" => Cone,
    "mesh" => Mesh,
}

object! {
    /// A cylinder along y.
    struct Cylinder {
        #[schema(range(min = 0))]
        half_height: f32,
        #[schema(range(min = 0))]
        radius: f32,
    }
}

impl Make for Cylinder {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<engine::Shape> {
        at.check(engine::Shape::cylinder(self.half_height, self.radius))
    }
}

object! {
    /// A cone whose tip points to +y.
    struct Cone {
        #[schema(range(min = 0))]
        half_height: f32,
        #[schema(range(min = 0))]
        radius: f32,
    }
}

impl Make for Cone {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<engine::Shape> {
        at.check(engine::Shape::cone(self.half_height, self.radius))
    }
}

object! {
    /// Triangles, with two sides and no inside.
    #[cfg_attr(test, schemars(extend("oneOf" = [{"required": ["file"]}, {"required": ["vertices", "triangles"]}])))]
    struct Mesh {
        vertices: Option<Vec<Vector>>,
        /// Triples of indices from 0.
        #[schema(length(min = 1))]
        triangles: Option<List<[u32; 3], { limits::TRIANGLES }>>,
        /// A glTF, OBJ or STL file, relative to this file.
        file: Option<String>,
    }
}

impl Make for Mesh {
    fn make(&self, at: Node<'_>, shapes: &mut Shapes<'_>) -> Result<engine::Shape> {
        match (&self.file, &self.vertices, &self.triangles) {
            (Some(file), None, None) => {
                shapes.budget.check_room_for_a_model(at)?;
                let shape = shapes.meshes.load(file).map_err(|error| at.at("file").error(error));
                shape.inspect(|shape| shapes.trace(shape, file, None))
            }
            (None, Some(vertices), Some(List(triangles))) => {
                at.check(engine::Shape::mesh(vertices.iter().copied(), triangles.iter().copied()))
            }
            (None, None, Some(_)) => Err(at.error(missing("vertices"))),
            (None, Some(_), None) => Err(at.error(missing("triangles"))),
            _ => Err(at.error(r#"a mesh takes either "file", or "vertices" and "triangles""#)),
        }
    }
}

/// Space has no tile maps.
pub(super) fn cell_count(_: &engine::Shape) -> u64 {
    0
}

/// The shape that `file` holds.
pub(super) fn naming(file: String, _: &Source) -> Shape {
    Shape::Mesh(Mesh { file: Some(file), ..Mesh::default() })
}

pub(super) fn describe(shape: &engine::Shape, recipe: &Recipe<'_>) -> Result<Shape> {
    match *recipe {
        Recipe::Cylinder(half_height, radius) => {
            Ok(Shape::Cylinder(Cylinder { half_height, radius }))
        }
        Recipe::Cone(half_height, radius) => Ok(Shape::Cone(Cone { half_height, radius })),
        Recipe::Facets(facets) => {
            let (mut vertices, mut indices) = (Vec::new(), HashMap::default());
            let mut index_of = |corner: Vector| {
                *indices.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                    vertices.push(corner);
                    vertices.len() as u32 - 1
                })
            };
            let triangles = facets.iter().map(|facet| facet.map(|corner| index_of(corner.into())));
            let triangles = Some(List(triangles.collect()));
            Ok(Shape::Mesh(Mesh { vertices: Some(vertices), triangles, file: None }))
        }
        _ => Err(Error::unwritable(shape)),
    }
}
