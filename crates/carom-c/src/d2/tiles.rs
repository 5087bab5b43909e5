//! Tile maps.

use super::materials::{Material, material_default};
use super::*;

/// What fills a cell: one of the constants, or what `tile_of_kind` returns.
pub type Tile = u32;
pub const TILE_EMPTY: Tile = 0;
/// `#`
pub const TILE_SOLID: Tile = 1;
/// `/`, a slope that rises to the right.
pub const TILE_RISING: Tile = 2;
/// A backslash, a slope that falls to the right.
pub const TILE_FALLING: Tile = 3;
/// `-`, the cell's top edge, which stops only what comes from above.
pub const TILE_ONE_WAY: Tile = 4;

/// How a tile is mirrored in its cell, joined by `|`. The diagonal comes first, as in Tiled.
pub type Flip = u8;
pub const FLIP_X: Flip = 1;
pub const FLIP_Y: Flip = 2;
pub const FLIP_DIAGONAL: Flip = 4;

/// A tile of a kind has these bytes, from the highest: 1, its flip, and two for its index.
const OF_KIND: u8 = 1;

const PLAIN: Choices<engine::Tile> = Choices(&[
    (TILE_EMPTY, engine::Tile::Empty),
    (TILE_SOLID, engine::Tile::Solid),
    (TILE_RISING, engine::Tile::Rising),
    (TILE_FALLING, engine::Tile::Falling),
    (TILE_ONE_WAY, engine::Tile::OneWay),
]);

const FLIPS: [(Flip, engine::Flip); 3] =
    [(FLIP_X, engine::Flip::X), (FLIP_Y, engine::Flip::Y), (FLIP_DIAGONAL, engine::Flip::DIAGONAL)];

fn decode(tile: Tile) -> Result<engine::Tile> {
    let [OF_KIND, bits @ 0..8, high, low] = tile.to_be_bytes() else {
        return PLAIN.one("tile", tile);
    };
    let [x, y, diagonal] = FLIPS.map(|(bit, _)| bits & bit != 0);
    Ok(engine::Tile::Kind(u16::from_be_bytes([high, low]), engine::Flip::new(x, y, diagonal)))
}

fn encode(tile: engine::Tile) -> Tile {
    let engine::Tile::Kind(index, flip) = tile else { return PLAIN.code(tile) };
    tile_of_kind(index, FLIPS.iter().filter(|own| flip.contains(own.1)).map(|own| own.0).sum())
}

/// A cell of a tile map, counted from the top left.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TileCell {
    pub column: u32,
    pub row: u32,
}
arrays!(TileCell [u32; 2] { column, row });

/// A kind of tile with a shape of its own. Start from `tile_kind_new`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TileKind {
    /// In the map's units, from the bottom left of a cell.
    pub shape: Shape,
    /// Without one, it has its collider's.
    pub has_material: bool,
    pub material: Material,
    /// Unless it is zero, the direction that its only solid side faces.
    pub one_way: Vector,
}

impl TileKind {
    fn get(&self) -> Result<engine::TileKind> {
        let kind = engine::TileKind::new(self.shape.get()?).one_way(self.one_way);
        let material = self.has_material.then(|| self.material.get()).transpose()?;
        Ok(kind.maybe(material, engine::TileKind::material))
    }
}

export!(
    fn tile_kind_new(shape: Shape) -> TileKind {
        let (material, one_way) = (material_default(), Vector::default());
        TileKind { shape, has_material: false, material, one_way }
    }

    /// A tile of one of the map's own kinds.
    fn tile_of_kind(index: u16, flip: Flip) -> Tile {
        u32::from_be_bytes([OF_KIND, flip, 0, 0]) | u32::from(index)
    }

    /// A tile map with a character for each tile. The first row is on top, short rows end in empty
    /// tiles, and the origin is at the bottom left.
    fn shape_tiles(#[len(count)] rows: Items<Text>, tile_size: Vector, made: Out<Shape>) -> Result {
        let rows = rows.iter().map(|&row| row.accept("rows")).collect::<Result<Vec<_>>>()?;
        made.give(engine::Shape::tiles(rows, tile_size)?)
    }

    /// The same from tiles, row after row, with any kinds of its own.
    fn shape_tile_map(
        #[len(count)] tiles: Items<Tile>,
        columns: usize,
        tile_size: Vector,
        #[len(kind_count)] kinds: Items<TileKind>,
        made: Out<Shape>,
    ) -> Result {
        let tiles = tiles.iter().copied().map(decode).collect::<Result<Vec<_>>>()?;
        let kinds = kinds.iter().map(TileKind::get).collect::<Result<Vec<_>>>()?;
        let rows = rows("tiles", &tiles, columns)?.map(|row| row.iter().copied());
        made.give(engine::Shape::tile_map(rows, tile_size, kinds)?)
    }

    /// The tile in a cell, if this is a tile map that has that cell.
    fn shape_tile(shape: Shape, cell: TileCell, tile: Out<Tile>, found: Out<bool>) -> Result {
        tile.give_if(shape.read()?.tile(cell).map(encode), found)
    }

    /// The cell that the `piece` of a hit names.
    fn shape_cell_of(shape: Shape, piece: u32, cell: Out<TileCell>, found: Out<bool>) -> Result {
        cell.give_if(shape.read()?.cell_of(piece), found)
    }

    /// The cell that holds a point, given in the map's own axes.
    fn shape_cell_at(shape: Shape, point: Vector, cell: Out<TileCell>, found: Out<bool>) -> Result {
        cell.give_if(shape.read()?.cell_at(point), found)
    }

    /// Changes one tile of a collider's map, and wakes what lies there.
    fn world_set_tile(world: World, collider: ColliderId, cell: TileCell, tile: Tile) -> Result {
        Ok(world.write()?.set_tile(collider, cell, decode(tile)?)?)
    }
);
