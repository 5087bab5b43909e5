//! Making, reading and editing tile maps.

use super::dim::Vector;
use super::shape::Shape;
pub use super::shape::lattice::tile_kind::{Flip, TileKind, TileKindSettings};
pub use super::shape::lattice::tiles::Tile;
use super::shape::lattice::tiles::{TileSet, Tiles};
use super::shape::lattice::{Content, Lattice};
use super::world::{Call, World};
use crate::base::error::{Error, LARGEST, Result, finite, positive};
use crate::base::id::ColliderId;

/// Beyond this many tiles in a row, an `f32` places them no better than to 1% of their size.
const MOST_ON_A_SIDE: usize = 1 << 16;

/// A map with no even regions takes about 27 bytes for each.
const MOST_TILES: usize = 1 << 24;

const MOST_KINDS: usize = 1 << 16;

impl From<char> for Tile {
    fn from(symbol: char) -> Self {
        match symbol {
            '#' => Self::Solid,
            '/' => Self::Rising,
            '\\' => Self::Falling,
            '-' => Self::OneWay,
            _ => Self::Empty,
        }
    }
}

impl Shape {
    /// A tile map, with a character for each [`Tile`]. The first row is on top, short rows end in
    /// empty tiles, and the origin is at the bottom left.
    ///
    /// A cell is `[column, row]`, counted from the top left as in the text. A map has at most
    /// 65,536 tiles on a side, and 2²⁴ in all.
    ///
    /// ```
    /// use carom::d2::{Limits, Ray, Shape};
    ///
    /// let map = Shape::tiles(["..--.", "./##\\"], [16.0, 8.0])?;
    /// let down = Ray::new([40.0, 99.0], [0.0, -1.0]);
    /// let hit = map.at([0.0, 0.0]).cast_ray(down, Limits::default())?.unwrap();
    /// assert_eq!((hit.point.y, map.cell_of(hit.piece)), (16.0, Some([2, 0])));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn tiles(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        tile_size: impl Into<[f32; 2]>,
    ) -> Result<Self> {
        let read = |row: &str| -> Vec<Tile> {
            row.trim_end_matches('\r').chars().take(MOST_ON_A_SIDE + 1).map(Tile::from).collect()
        };
        Self::tile_grid(rows.into_iter().map(|row| read(row.as_ref())), tile_size)
    }

    /// A [tile map](Self::tiles) from rows of tiles, such as a level editor's.
    pub fn tile_grid(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Tile>>,
        tile_size: impl Into<[f32; 2]>,
    ) -> Result<Self> {
        Self::tile_map(rows, tile_size, [])
    }

    /// A [grid of tiles](Self::tile_grid) with up to 65,536 kinds of its own, which [`Tile::Kind`]
    /// names by their index.
    ///
    /// ```
    /// use carom::d2::{Flip, Material, Shape, Tile, TileKind};
    ///
    /// let gentle = TileKind::new(Shape::convex([[0.0, 0.0], [16.0, 0.0], [16.0, 8.0]])?);
    /// let ice = gentle.clone().material(Material::default().friction(0.0)).user_data(7);
    /// let row = [Tile::Kind(0, Flip::NONE), Tile::Solid, Tile::Kind(1, Flip::X)];
    /// let map = Shape::tile_map([row], [16.0, 16.0], [gentle, ice])?;
    /// assert_eq!(map.tile_kind([2, 0]).unwrap().settings().user_data, 7);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn tile_map(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Tile>>,
        tile_size: impl Into<[f32; 2]>,
        kinds: impl IntoIterator<Item = TileKind>,
    ) -> Result<Self> {
        let size = Vector::from_array(finite("tile_size", tile_size.into())?);
        positive("tile_size", size.min_element())?;
        let kinds: Box<[_]> = kinds.into_iter().take(MOST_KINDS + 1).collect();
        if kinds.len() > MOST_KINDS {
            return Err(Error::invalid("kinds", format_args!("must hold at most {MOST_KINDS}")));
        }
        let set = TileSet::new(kinds, size)?;
        let (mut grid, mut columns) = (Vec::new(), 0);
        for row in rows {
            let row: Vec<Tile> = row.into_iter().take(MOST_ON_A_SIDE + 1).collect();
            if let Some(column) = row.iter().position(|&tile| !set.has(tile)) {
                return Err(unknown("rows", row[column], [column as u32, grid.len() as u32], &set));
            }
            columns = columns.max(row.len());
            grid.push(row);
            if columns.max(grid.len()) > MOST_ON_A_SIDE || columns * grid.len() > MOST_TILES {
                let problem = format_args!(
                    "must hold at most {MOST_ON_A_SIDE} tiles on a side and {MOST_TILES} in all, \
                     but row {} goes beyond that",
                    grid.len() - 1
                );
                return Err(Error::invalid("rows", problem));
            }
        }
        if columns == 0 {
            return Err(Error::invalid("rows", "must hold at least one tile, which may be empty"));
        }
        if (size * Vector::new(columns as f32, grid.len() as f32)).max_element() > LARGEST {
            let problem = format_args!("must keep the map within ±{LARGEST:e}, but is {size}");
            return Err(Error::invalid("tile_size", problem));
        }
        let tiles = Tiles::new(&grid, [columns as u32, grid.len() as u32], set);
        Lattice::new(Content::Tiles(tiles), size).into_shape().within_range("kinds")
    }

    /// The columns and the rows of a tile map.
    pub fn tile_counts(&self) -> Option<[u32; 2]> {
        self.as_tiles().map(|(_, tiles)| tiles.counts)
    }

    /// The tile in a cell, if this is a tile map that has that cell.
    pub fn tile(&self, cell: impl Into<[u32; 2]>) -> Option<Tile> {
        let cell = cell.into();
        self.map_with(cell).ok().map(|(_, tiles)| tiles.get(cell))
    }

    /// The kinds that a tile map was made with. Any other shape has none.
    pub fn tile_kinds(&self) -> &[TileKind] {
        self.as_tiles().map_or(&[], |(_, tiles)| &tiles.set.kinds)
    }

    /// The kind of the tile in a cell, if it is one of the map's own.
    pub fn tile_kind(&self, cell: impl Into<[u32; 2]>) -> Option<&TileKind> {
        let Tile::Kind(kind, _) = self.tile(cell)? else { return None };
        self.tile_kinds().get(usize::from(kind))
    }

    /// The cell that the `piece` of a hit names, if this is a tile map.
    pub fn cell_of(&self, piece: u32) -> Option<[u32; 2]> {
        let (_, tiles) = self.as_tiles()?;
        (piece < tiles.len()).then(|| tiles.cell(piece))
    }

    /// The cell that holds a point, given in the map's own axes. It may be empty.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[u32; 2]> {
        let (lattice, &Tiles { counts: [columns, rows], .. }) = self.as_tiles()?;
        let Vector { x, y } = (Vector::from_array(point.into()) / lattice.size()).floor();
        let is_inside = (0.0..columns as f32).contains(&x) && (0.0..rows as f32).contains(&y);
        is_inside.then(|| [x as u32, rows - 1 - y as u32])
    }

    /// This tile map with one tile changed. The two share all the rest, so the cost hardly grows
    /// with their size.
    pub fn with_tile(&self, cell: impl Into<[u32; 2]>, tile: Tile) -> Result<Self> {
        let cell = cell.into();
        let (lattice, tiles) = self.map_with(cell)?;
        if !tiles.set.has(tile) {
            return Err(unknown("tile", tile, cell, &tiles.set));
        }
        Ok(lattice.holding(Content::Tiles(tiles.with(cell, tile))).into_shape())
    }

    fn as_tiles(&self) -> Option<(&Lattice, &Tiles)> {
        let lattice = self.as_lattice()?;
        if let Content::Tiles(tiles) = &lattice.content { Some((lattice, tiles)) } else { None }
    }

    fn map_with(&self, cell: [u32; 2]) -> Result<(&Lattice, &Tiles)> {
        let (lattice, tiles) =
            self.as_tiles().ok_or_else(|| Error::invalid("shape", "is not a tile map"))?;
        let [columns, rows] = tiles.counts;
        if cell[0] >= columns || cell[1] >= rows {
            let problem =
                format_args!("must be in {columns} columns and {rows} rows, but is {cell:?}");
            return Err(Error::invalid("cell", problem));
        }
        Ok((lattice, tiles))
    }
}

fn unknown(argument: &'static str, tile: Tile, cell: [u32; 2], set: &TileSet) -> Error {
    let count = set.kinds.len();
    Error::invalid(argument, format_args!("puts {tile:?} at {cell:?}, but there are {count} kinds"))
}

impl World {
    /// Changes one tile of a collider's [map](Shape::tiles), and wakes what lies at that cell.
    /// Other colliders and clones of the world that share the map keep it as it was.
    pub fn set_tile(
        &mut self,
        collider: ColliderId,
        cell: impl Into<[u32; 2]>,
        tile: Tile,
    ) -> Result<()> {
        let cell = cell.into();
        self.edit_cells(collider, |shape, changed| {
            let (lattice, tiles) = shape.map_with(cell)?;
            if tiles.get(cell) != tile {
                changed(lattice.placed(tiles.bounds_of(cell, 1)));
            }
            shape.with_tile(cell, tile)
        })?;
        self.note(|| Call::SetTile(collider, cell, tile));
        Ok(())
    }

    pub(super) fn replay_tile(&mut self, id: ColliderId, cell: [u32; 2], tile: Tile) -> Result<()> {
        self.set_tile(id, cell, tile)
    }
}
