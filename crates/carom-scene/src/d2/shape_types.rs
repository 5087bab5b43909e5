//! The shapes that only the plane has.

use carom::d2::{Recipe, Shape, Tile};

use super::dim::Vector;
use super::shape::ShapeType;
use crate::error::{Error, Result};
use crate::json::Object;
use crate::limits;

pub(super) const OWN: &[ShapeType] = &[
    ("polyline", &["points", "closed"], |keys, _| {
        let points: Vec<Vector> = keys.list("points", limits::TRIANGLES)?;
        let closed = keys.optional("closed")?.unwrap_or(false);
        keys.check(if closed { Shape::closed_polyline(points) } else { Shape::polyline(points) })
    }),
    ("tiles", &["rows", "tile_size"], |keys, _| {
        let rows: Vec<&str> = keys.required("rows")?;
        keys.check(Shape::tiles(rows, keys.required::<Vector>("tile_size")?))
    }),
    ("sprite", &["file", "frame"], |keys, shapes| shapes.meshes.sprite(keys)),
];

/// The types of the other dimension, which are better explained than called unknown.
pub(super) const FOREIGN: &[&str] = &["cylinder", "cone", "mesh"];

pub(super) fn cell_count(map: &Shape) -> u64 {
    map.tile_counts().map_or(0, |[columns, rows]| u64::from(columns) * u64::from(rows))
}

pub(super) fn write(shape: &Shape, recipe: &Recipe<'_>) -> Result<Object> {
    match (recipe, shape.tile_counts()) {
        (Recipe::Facets(segments), _) => {
            let ends = segments.last().map(|[_, end]| end);
            let points = segments.iter().map(|[start, _]| start).chain(ends);
            let points: Vec<_> = points.map(|point| point.to_array()).collect();
            Ok(Object::tagged("polyline").with("points", points))
        }
        (Recipe::Tiles(size), Some([columns, rows])) => {
            let row = |row| (0..columns).map(|column| symbol(shape.tile([column, row]))).collect();
            let rows = (0..rows).map(row).collect::<Result<Vec<String>>>()?;
            Ok(Object::tagged("tiles").with("tile_size", size.to_array()).with("rows", rows))
        }
        _ => Err(Error::unwritable(shape)),
    }
}

fn symbol(tile: Option<Tile>) -> Result<char> {
    let found = ".#/\\-".chars().find(|&symbol| Some(Tile::from(symbol)) == tile);
    found.ok_or_else(|| Error::unwritable(tile))
}
