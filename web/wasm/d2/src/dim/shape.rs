//! Polylines, tile maps and the ground of the plane.

use carom::ColliderId;
use carom::d2::{Flip, Shape, Tile, TileKind, World};
use carom_tape::{Arguments, Reply, Result, unknown};

use crate::both::collider::material;
use crate::both::shape::give_shape;
use crate::both::values::vector;

/// Tiles cross as numbers: these, and then each kind with its eight flips.
const PLAIN: [Tile; 5] = [Tile::Empty, Tile::Solid, Tile::Rising, Tile::Falling, Tile::OneWay];
const FLIPS: [Flip; 3] = [Flip::X, Flip::Y, Flip::DIAGONAL];

pub fn make(kind: &str, a: &Arguments) -> Result<Shape> {
    Ok(match kind {
        "polyline" => match a.take() {
            true => Shape::closed_polyline(a.list(vector))?,
            false => Shape::polyline(a.list(vector))?,
        },
        "heightField" => Shape::height_field(a.take::<Vec<f32>>(), a.take())?,
        "tiles" => {
            let rows: Vec<Vec<_>> = a.list(|a| a.list(tile).collect()).collect();
            Shape::tile_map(rows, vector(a), a.list(tile_kind).collect::<Result<Vec<_>>>()?)?
        }
        _ => return unknown(kind),
    })
}

fn tile(a: &Arguments) -> Tile {
    let code = a.take::<u32>() as usize;
    let Some(kind) = code.checked_sub(PLAIN.len()) else { return PLAIN[code] };
    Tile::Kind((kind / 8) as u16, Flip::new(kind & 1 != 0, kind & 2 != 0, kind & 4 != 0))
}

fn code(tile: Tile) -> usize {
    let Tile::Kind(kind, flip) = tile else {
        return PLAIN.iter().take_while(|plain| **plain != tile).count();
    };
    let bits = FLIPS.iter().rfold(0, |bits, &own| 2 * bits + usize::from(flip.contains(own)));
    PLAIN.len() + 8 * usize::from(kind) + bits
}

fn tile_kind(a: &Arguments) -> Result<TileKind> {
    let kind = TileKind::new(a.copied()?);
    a.keys().try_fold(kind, |kind, key| match key {
        "material" => Ok(kind.material(material(a)?)),
        "oneWay" => Ok(kind.one_way(vector(a))),
        "userData" => Ok(kind.user_data(a.take::<u32>().into())),
        _ => unknown(key),
    })
}

fn cell(a: &Arguments) -> [u32; 2] {
    a.take()
}

pub fn answer(shape: &Shape, verb: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match verb {
        "facets" => {
            for facet in shape.facets(a.take()) {
                reply.give((true, facet.piece));
                reply.list(facet.corners);
            }
            reply.give(false);
        }
        "tile" => reply.give(shape.tile(cell(a)).map(code)),
        "tileData" => reply.give(shape.tile_kind(cell(a)).map(|it| it.settings().user_data as u32)),
        "tileCounts" => reply.give(shape.tile_counts()),
        "cellOf" => reply.give(shape.cell_of(a.take())),
        "cellAt" => reply.give(shape.cell_at(vector(a))),
        "withTile" => give_shape(shape.with_tile(cell(a), tile(a))?, reply),
        _ => return unknown(verb),
    }
    Ok(())
}

pub fn change_collider(world: &mut World, id: ColliderId, verb: &str, a: &Arguments) -> Result<()> {
    match verb {
        "setTile" => Ok(world.set_tile(id, cell(a), tile(a))?),
        _ => unknown(verb),
    }
}
