//! Tile maps: a character for each cell, and the kinds that some characters stand for.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::dim::engine::{self, Combine, Flip, Material, MaterialSettings, Tile};
use super::dim::{DIM, Vector};
use super::format::material::with_material;
use super::format::shape::{Make, ShapeOrName};
use super::shapes::Shapes;
use crate::error::{Error, Result, quoted};
use crate::json::Node;
use crate::keys::{List, Word, object, unless};

/// The symbols of the tiles that every map has.
const PLAIN: &str = ".#/\\-";

object! {
    /// A tile map, with its origin at the bottom left.
    struct Tiles {
        /// Top row first: `#` is solid, `/` and `\` are slopes, `-` is one-way, and what is no
        /// symbol of the `kinds` is empty.
        #[schema(length(min = 1))]
        rows: Vec<String>,
        tile_size: Vector,
        /// Tiles of any shape.
        kinds: Option<List<TileKind, { 1 << 16 }>>,
    }
}

object! {
    /// A kind of tile.
    struct TileKind {
        /// The character that stands for it in the rows. It may replace a plain tile's.
        #[schema(length(equal = 1))]
        symbol: String,
        /// In the map's units, from the bottom left of a cell, with y toward the top row.
        shape: ShapeOrName,
        /// The default is the collider's.
        material: Option<OwnMaterial>,
        /// Makes it solid only on the side that faces this way.
        one_way: Option<Vector>,
        /// Any whole number, for the game.
        #[schema(extend("default" = 0))]
        user_data: Option<u64>,
        /// More characters, for its mirror images.
        flips: Option<Vec<Flipped>>,
    }
}

with_material! {
    /// A material. It takes nothing from its collider's.
    struct OwnMaterial {}
}

object! {
    /// A mirror image of a kind of tile.
    struct Flipped {
        #[schema(length(equal = 1))]
        symbol: String,
        /// Swaps left and right.
        x: Option<bool>,
        /// Swaps top and bottom.
        y: Option<bool>,
        /// Swaps the top right and the bottom left, before the others.
        diagonal: Option<bool>,
    }
}

impl Make for Tiles {
    fn make<'a>(&self, at: Node<'a>, shapes: &mut Shapes<'a>) -> Result<engine::Shape> {
        let (mut kinds, mut legend) = (Vec::new(), HashMap::default());
        if let Some(List(given)) = &self.kinds {
            for ((index, kind), at) in (0..=u16::MAX).zip(given).zip(at.at("kinds").items()?) {
                kind.enter_symbols(index, &mut legend, at)?;
                kinds.push(kind.make(at, shapes)?);
            }
        }
        let tile = |symbol| legend.get(&symbol).copied().unwrap_or_else(|| Tile::from(symbol));
        let rows = self.rows.iter().map(|row| row.trim_end_matches('\r').chars().map(tile));
        at.check(engine::Shape::tile_map(rows, self.tile_size, kinds))
    }
}

impl TileKind {
    fn make<'a>(&self, at: Node<'a>, shapes: &mut Shapes<'a>) -> Result<engine::TileKind> {
        let kind = engine::TileKind::new(shapes.of(&self.shape, None, at)?);
        let kind = kind.one_way(self.one_way.unwrap_or_default());
        let kind = kind.user_data(self.user_data.unwrap_or(0));
        Ok(match &self.material {
            Some(material) => kind.material(material.apply_material(Material::default())),
            None => kind,
        })
    }

    fn enter_symbols(
        &self,
        index: u16,
        legend: &mut HashMap<char, Tile>,
        at: Node<'_>,
    ) -> Result<()> {
        let mut enter = |text: &str, flip, at: Node<'_>| {
            let symbol = text.parse().map_err(|_| at.at("symbol").expected("one character"))?;
            match legend.insert(symbol, Tile::Kind(index, flip)) {
                Some(_) => {
                    Err(at.error(format_args!("the symbol {} is given twice", quoted(text))))
                }
                None => Ok(()),
            }
        };
        enter(&self.symbol, Flip::NONE, at)?;
        let Some(flips) = &self.flips else { return Ok(()) };
        flips.iter().zip(at.at("flips").items()?).try_for_each(|(own, at)| {
            let [x, y, diagonal] = [own.x, own.y, own.diagonal].map(|flag| flag == Some(true));
            enter(&own.symbol, Flip::new(x, y, diagonal), at)
        })
    }
}

impl Tiles {
    /// `describe` writes the shape of a kind.
    pub(super) fn of(
        map: &engine::Shape,
        tile_size: Vector,
        describe: &mut dyn FnMut(&engine::Shape) -> Result<ShapeOrName>,
    ) -> Result<Self> {
        // Letters first. There are more than twice as many characters as flipped kinds.
        let mut unused = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('\u{4e00}'..);
        let mut fresh = || unused.next().unwrap_or_default();
        let own: Vec<char> = map.tile_kinds().iter().map(|_| fresh()).collect();
        let mut flipped = BTreeMap::new();
        let mut symbol = |cell| match map.tile(cell) {
            Some(Tile::Kind(kind, Flip::NONE)) => Ok(own[usize::from(kind)]),
            Some(Tile::Kind(kind, flip)) => {
                let flags = [Flip::X, Flip::Y, Flip::DIAGONAL].map(|part| flip.contains(part));
                Ok(*flipped.entry((kind, flags)).or_insert_with(&mut fresh))
            }
            tile => {
                let found = PLAIN.chars().find(|&symbol| Some(Tile::from(symbol)) == tile);
                found.ok_or_else(|| Error::unwritable(tile))
            }
        };
        let [columns, rows] = map.tile_counts().unwrap_or_default();
        let rows = (0..rows).map(|row| (0..columns).map(|column| symbol([column, row])).collect());
        let rows = rows.collect::<Result<_>>()?;
        let kinds = (0..=u16::MAX).zip(map.tile_kinds()).zip(own).map(|((index, kind), symbol)| {
            let flips = flipped.range((index, [false; 3])..=(index, [true; 3]));
            let flips = flips.map(|((_, flags), symbol)| {
                let [x, y, diagonal] = flags.map(|flag| unless(flag, false));
                Flipped { symbol: symbol.to_string(), x, y, diagonal }
            });
            let settings = kind.settings();
            Ok(TileKind {
                symbol: symbol.to_string(),
                shape: describe(&settings.shape)?,
                material: settings.material.map(|material| {
                    let mut keys = OwnMaterial::default();
                    keys.record_material(&material.settings());
                    keys
                }),
                one_way: settings.one_way.map(Into::into),
                user_data: unless(settings.user_data, 0),
                flips: Some(flips.collect::<Vec<_>>()).filter(|flips| !flips.is_empty()),
            })
        });
        let kinds = kinds.collect::<Result<Vec<_>>>()?;
        Ok(Self { rows, tile_size, kinds: (!kinds.is_empty()).then_some(List(kinds)) })
    }
}
