//! The shapes of the plane, and how those that only it has are made and written.

use super::dim::Vector;
use super::dim::engine::{self, FieldIndex, Recipe};
use super::format::ground::{HeightField, Voxels};
use super::format::shape::*;
use super::shapes::Shapes;
use super::tiles::Tiles;
use crate::error::{Error, Result};
use crate::json::Node;
use crate::keys::{List, TextOr, object};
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
    "polyline" => Polyline,
    "tiles" => Tiles,
    "sprite" => Sprite,
}

object! {
    /// A chain of segments, with two sides and no inside.
    struct Polyline {
        #[schema(length(min = 2))]
        points: List<Vector, { limits::TRIANGLES }>,
        /// Joins the last point to the first.
        closed: Option<bool>,
    }
}

impl Make for Polyline {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<engine::Shape> {
        let points = self.points.0.iter().copied();
        at.check(match self.closed {
            Some(true) => engine::Shape::closed_polyline(points),
            _ => engine::Shape::polyline(points),
        })
    }
}

object! {
    /// The collider of one frame of a sprite.
    struct Sprite {
        /// A collider file, or art to trace, relative to this file.
        file: String,
        /// Its name or its index. The default is the first.
        frame: Option<TextOr<u32>>,
    }
}

impl Make for Sprite {
    fn make(&self, at: Node<'_>, shapes: &mut Shapes<'_>) -> Result<engine::Shape> {
        let shape = shapes.meshes.sprite(&self.file, self.frame.as_ref(), at);
        shape.inspect(|shape| shapes.trace(shape, &self.file, self.frame.clone(), None))
    }
}

/// A value for each sample or cell of a height field.
pub(super) type Rows<T> = Vec<T>;
pub(super) type FieldCellSize = f32;

pub(super) fn height_field(heights: &[f32], cell_size: f32) -> carom::Result<engine::Shape> {
    engine::Shape::height_field(heights.iter().copied(), cell_size)
}

pub(super) fn field_in_file(
    _: &str,
    _: f32,
    _: f32,
    at: Node<'_>,
    _: &mut Shapes<'_>,
) -> Result<engine::Shape> {
    Err(at.at("file").error("an image makes a height field in 3D, but this is 2D"))
}

pub(super) fn voxels_in_file(
    _: &str,
    _: Vector,
    at: Node<'_>,
    _: &mut Shapes<'_>,
) -> Result<engine::Shape> {
    Err(at.at("file").error("a MagicaVoxel file makes voxels in 3D, but this is 2D"))
}

pub(super) fn field_cell_size([x, _]: Vector) -> FieldCellSize {
    x
}

/// A value for each sample of a field, less the last `fewer`.
pub(super) fn rows<T>(
    field: &engine::Shape,
    fewer: u32,
    value: impl FnMut(FieldIndex) -> T,
) -> Rows<T> {
    (0..field.height_counts().map_or(0, |count| count - fewer)).map(value).collect()
}

/// The cells of a field with their values, if there is one for each.
pub(super) fn field_cells<'a>(
    field: &engine::Shape,
    values: &'a [u8],
) -> Option<impl Iterator<Item = (FieldIndex, u8)> + use<'a>> {
    (values.len() + 1 == field.height_counts()? as usize).then(|| (0..).zip(values.iter().copied()))
}

/// The shape that `file` holds.
pub(super) fn naming(file: String, _: &engine::Shape, source: &Source) -> Shape {
    Shape::Sprite(Sprite { file, frame: source.frame.clone() })
}

/// `inner` writes a shape that this one is made of.
pub(super) fn describe(
    shape: &engine::Shape,
    recipe: &Recipe<'_>,
    inner: &mut dyn FnMut(&engine::Shape) -> Result<ShapeOrName>,
) -> Result<Shape> {
    match recipe {
        Recipe::Facets(segments) => {
            let ends = segments.last().map(|[_, end]| end);
            let points = segments.iter().map(|[start, _]| start).chain(ends);
            let points = List(points.map(|point| point.to_array()).collect());
            Ok(Shape::Polyline(Polyline { points, closed: None }))
        }
        Recipe::Tiles(size) => Tiles::of(shape, size.to_array(), inner).map(Shape::Tiles),
        _ => Err(Error::unwritable(shape)),
    }
}
