//! The shapes of space, and how those that only it has are made and written.

use foldhash::HashMap;

use super::dim::Vector;
use super::dim::engine::{self, FieldIndex, Recipe};
use super::format::ground::{HeightField, Voxels};
use super::format::shape::*;
pub(super) use super::ground_files::{height_field as field_in_file, voxels as voxels_in_file};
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
    "heightfield" => HeightField,
    "voxels" => Voxels,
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
                shape.inspect(|shape| shapes.trace(shape, file, None, None))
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

/// A value for each sample or cell of a height field.
pub(super) type Rows<T> = Vec<Vec<T>>;
pub(super) type FieldCellSize = [f32; 2];

pub(super) fn height_field(
    heights: &[Vec<f32>],
    cell_size: [f32; 2],
) -> carom::Result<engine::Shape> {
    engine::Shape::height_field(heights.iter().map(|row| row.iter().copied()), cell_size)
}

pub(super) fn field_cell_size([x, _, z]: Vector) -> FieldCellSize {
    [x, z]
}

/// A value for each sample of a field, less the last `fewer` along each side.
pub(super) fn rows<T>(
    field: &engine::Shape,
    fewer: u32,
    mut value: impl FnMut(FieldIndex) -> T,
) -> Rows<T> {
    let [columns, rows] = field.height_counts().map_or([0; 2], |counts| counts.map(|n| n - fewer));
    (0..rows).map(|row| (0..columns).map(|column| value([column, row])).collect()).collect()
}

/// The cells of a field with their values, if there is one for each.
pub(super) fn field_cells<'a>(
    field: &engine::Shape,
    values: &'a [Vec<u8>],
) -> Option<impl Iterator<Item = (FieldIndex, u8)> + use<'a>> {
    let [columns, rows] = field.height_counts()?.map(|count| count as usize - 1);
    let cells = (0..)
        .zip(values)
        .flat_map(|(row, own)| (0..).zip(own).map(move |(column, &value)| ([column, row], value)));
    (values.len() == rows && values.iter().all(|row| row.len() == columns)).then_some(cells)
}

/// The shape that `file` holds.
pub(super) fn naming(file: String, shape: &engine::Shape, source: &Source) -> Shape {
    match shape.recipe() {
        Recipe::HeightField(size) => {
            Shape::HeightField(HeightField::in_file(file, source.height_scale, shape, size.into()))
        }
        Recipe::Voxels(size) => Shape::Voxels(Voxels::in_file(file, shape, size.into())),
        _ => Shape::Mesh(Mesh { file: Some(file), ..Mesh::default() }),
    }
}

pub(super) fn describe(
    shape: &engine::Shape,
    recipe: &Recipe<'_>,
    _: &mut dyn FnMut(&engine::Shape) -> Result<ShapeOrName>,
) -> Result<Shape> {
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
