//! The shapes of the plane, and how those that only it has are made and written.

use super::dim::Vector;
use super::dim::engine::{self, Recipe, Tile};
use super::format::shape::*;
use super::shapes::Shapes;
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
    /// A tile map, with its origin at the bottom left.
    struct Tiles {
        /// Top row first: `#` is solid, `/` and `\` are slopes, `-` is one-way, the rest is empty.
        #[schema(length(min = 1))]
        rows: Vec<String>,
        tile_size: Vector,
    }
}

impl Make for Tiles {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<engine::Shape> {
        at.check(engine::Shape::tiles(self.rows.iter().map(String::as_str), self.tile_size))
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
        shape.inspect(|shape| shapes.trace(shape, &self.file, self.frame.clone()))
    }
}

pub(super) fn cell_count(map: &engine::Shape) -> u64 {
    map.tile_counts().map_or(0, |[columns, rows]| u64::from(columns) * u64::from(rows))
}

/// The shape that `file` holds.
pub(super) fn naming(file: String, source: &Source) -> Shape {
    Shape::Sprite(Sprite { file, frame: source.frame.clone() })
}

pub(super) fn describe(shape: &engine::Shape, recipe: &Recipe<'_>) -> Result<Shape> {
    match (recipe, shape.tile_counts()) {
        (Recipe::Facets(segments), _) => {
            let ends = segments.last().map(|[_, end]| end);
            let points = segments.iter().map(|[start, _]| start).chain(ends);
            let points = List(points.map(|point| point.to_array()).collect());
            Ok(Shape::Polyline(Polyline { points, closed: None }))
        }
        (Recipe::Tiles(size), Some([columns, rows])) => {
            let row = |row| (0..columns).map(|column| symbol(shape.tile([column, row]))).collect();
            let rows = (0..rows).map(row).collect::<Result<_>>()?;
            Ok(Shape::Tiles(Tiles { rows, tile_size: size.to_array() }))
        }
        _ => Err(Error::unwritable(shape)),
    }
}

fn symbol(tile: Option<Tile>) -> Result<char> {
    let found = ".#/\\-".chars().find(|&symbol| Some(Tile::from(symbol)) == tile);
    found.ok_or_else(|| Error::unwritable(tile))
}
