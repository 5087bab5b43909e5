//! Tile sets, and where a tile's collision shapes lie when it is drawn.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::glam::{DAffine2, DMat2, DVec2};
use foldhash::HashMap;

use super::{Reader, class, expect, properties};
use crate::error::{Error, Result};
use crate::level::figure::{Figure, turn};
use crate::level::files::{Budget, Files};
use crate::level::lattice::{Lattice, Layout};
use crate::level::plan::{Kind, Part};
use crate::level::record::Record;
use crate::level::rules::{Bearer, Traits};
use crate::level::{Properties, Role};
use crate::limits;

// The top bits of a tile's id. On a hexagonal map the last two are turns of 60° and 120°.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN: u32 = 1 << 28;

/// The point of a tile object that its position gives, as a share of its size.
const ALIGNMENTS: [(&str, Option<[f64; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

/// The tiles that mark automapping rules are built into the editor, and are in no file.
const AUTOMAP_TILES: &str = ":/automap-tiles.tsx";

pub(super) struct Tileset {
    tiles: HashMap<u32, Tile>,
    /// Stands for each tile that has no entry.
    plain: Tile,
    offset: DVec2,
    alignment: Option<[f64; 2]>,
    /// Whether its tiles are drawn at the size of the map's cells.
    fits_grid: bool,
    keeps_aspect: bool,
}

#[derive(Default)]
pub(super) struct Tile {
    pub size: DVec2,
    pub class: Rc<str>,
    pub properties: Properties,
    pub traits: Traits,
    /// From the top left of its image.
    shapes: Vec<Part>,
}

/// Those of a map or a template, each with its first id, in rising order.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

/// A tile as a cell or an object names it.
#[derive(Clone)]
pub(super) struct Stamp {
    set: Rc<Tileset>,
    index: u32,
    gid: u32,
}

impl Tileset {
    /// One whose tiles are no part of the world.
    fn of_marks() -> Self {
        Self {
            tiles: HashMap::default(),
            plain: Tile { size: DVec2::ONE, traits: Traits::scenery(), ..Tile::default() },
            offset: DVec2::ZERO,
            alignment: None,
            fits_grid: true,
            keeps_aspect: false,
        }
    }
}

impl Tilesets {
    pub fn find(&self, gid: u32) -> Result<Stamp> {
        let number = gid % TURN;
        match self.0[..self.0.partition_point(|&(first, _)| first <= number)].last() {
            Some((first, set)) => Ok(Stamp { set: set.clone(), index: number - first, gid }),
            None => Err(Error::new(format_args!("tile {number} is in no tile set"))),
        }
    }

    /// The id that a tile has here, which a template's own list may number otherwise.
    pub fn number(&self, stamp: &Stamp) -> Option<u32> {
        let (first, _) = self.0.iter().find(|(_, set)| Rc::ptr_eq(set, &stamp.set))?;
        first.checked_add(stamp.index)
    }
}

impl Stamp {
    pub fn tile(&self) -> &Tile {
        self.set.tiles.get(&self.index).unwrap_or(&self.set.plain)
    }

    /// In a layer, a tile stands on the bottom left of its cell. With no shapes it is that `cell`.
    pub fn in_cell(&self, lattice: &Lattice, cell: &Figure, budget: &mut Budget) -> Result<Kind> {
        let tile = self.tile();
        let size = if self.set.fits_grid { lattice.size } else { tile.size };
        let is_hexagonal = matches!(lattice.layout, Layout::Staggered { side, .. } if side > 0.0);
        let swapped = self.has(FLIP_DIAGONAL) && !is_hexagonal;
        let drawn = if swapped { DVec2::new(size.y, size.x) } else { size };
        let center = DVec2::new(0.5 * drawn.x, lattice.size.y - 0.5 * drawn.y);
        let mut parts = self.shapes(center, size, is_hexagonal, budget)?;
        if parts.is_empty() {
            parts.push(Part::new(cell.clone(), None));
        }
        Ok(Kind { number: self.gid % TURN, name: tile.class.clone(), traits: tile.traits, parts })
    }

    /// The outline and the shapes of a tile object of this size, about its position.
    pub fn as_object(
        &self,
        size: DVec2,
        lattice: &Lattice,
        budget: &mut Budget,
    ) -> Result<(Figure, Vec<Part>)> {
        let is_isometric = matches!(lattice.layout, Layout::Isometric { .. });
        let usual = [if is_isometric { 0.5 } else { 0.0 }, 1.0];
        let corner = -size * DVec2::from(self.set.alignment.unwrap_or(usual));
        let outline = Figure::rectangle(size).moved(corner + self.set.offset * self.scale(size));
        Ok((outline, self.shapes(corner + 0.5 * size, size, false, budget)?))
    }

    fn shapes(
        &self,
        center: DVec2,
        size: DVec2,
        is_hexagonal: bool,
        budget: &mut Budget,
    ) -> Result<Vec<Part>> {
        let (tile, scale) = (self.tile(), self.scale(size));
        budget.spend(Budget::RECORD + size_of::<Part>() * tile.shapes.len())?;
        let sign = |bit| if self.has(bit) { -1.0 } else { 1.0 };
        let flips = DMat2::from_diagonal(DVec2::new(sign(FLIP_X), sign(FLIP_Y)));
        let axes = if is_hexagonal {
            let sixths = u8::from(self.has(FLIP_DIAGONAL)) + 2 * u8::from(self.has(TURN));
            turn((60.0 * f64::from(sixths)).to_radians()).matrix2 * flips
        } else if self.has(FLIP_DIAGONAL) {
            flips * DMat2::from_cols(DVec2::Y, DVec2::X)
        } else {
            flips
        };
        let place = DAffine2::from_mat2_translation(axes, center + self.set.offset * scale)
            * DAffine2::from_scale(scale)
            * DAffine2::from_translation(-0.5 * tile.size);
        Ok(tile.shapes.iter().map(|it| Part { figure: it.figure.mapped(place), ..*it }).collect())
    }

    fn scale(&self, size: DVec2) -> DVec2 {
        let scale = size / self.tile().size;
        if self.set.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale }
    }

    fn has(&self, bit: u32) -> bool {
        self.gid & bit != 0
    }
}

impl Reader<'_, '_, '_> {
    pub(super) fn tilesets(&mut self, entries: Vec<Record<'_>>) -> Result<Tilesets> {
        let mut sets = Vec::new();
        for entry in entries {
            let set = match entry.text("source")? {
                Some(name) if name.ends_with(AUTOMAP_TILES) => Rc::new(Tileset::of_marks()),
                Some(name) => entry.check(self.external_tileset(name))?,
                None => Rc::new(self.tileset(entry)?),
            };
            sets.push((entry.need("firstgid", entry.whole("firstgid"))?, set));
            entry.check(limits::check(sets.len(), limits::TILESETS, "tile sets"))?;
        }
        sets.sort_by_cached_key(|&(first, _)| u64::from(first));
        Ok(Tilesets(sets))
    }

    fn external_tileset(&mut self, name: &str) -> Result<Rc<Tileset>> {
        let path = self.context.files.locate(name);
        if let Some(set) = self.tilesets.get(&path) {
            return Ok(set.clone());
        }
        let set = Files::read(self, &path, |reader, root| {
            expect(root, "tileset").and_then(|()| reader.tileset(root))
        })?;
        Ok(self.tilesets.entry(path).or_insert(Rc::new(set)).clone())
    }

    fn tileset(&mut self, set: Record<'_>) -> Result<Tileset> {
        // An empty collection of images has a size of zero.
        let side = |key| set.need(key, set.number(key));
        let size = DVec2::new(side("tilewidth")?, side("tileheight")?).max(DVec2::ONE);
        let (name, rules) = (set.name("name")?, &mut self.context.rules);
        // A set's name tells of its art, so only the game's own choice goes by it.
        let traits = rules.traits(Bearer::Thing, &[], &properties::read(set)?);
        let traits = rules.choose([name].into_iter(), traits);
        let grid = match set.child("grid")? {
            Some(grid) if grid.name("orientation")? == "isometric" => Lattice {
                size: grid.size(["width", "height"])?,
                layout: Layout::Isometric { rows: 1.0 },
            },
            _ => Lattice { size, layout: Layout::Orthogonal },
        };
        let plain = Tile { size, traits, ..Tile::default() };
        let mut tiles = HashMap::default();
        for (index, (record, properties)) in entries(set)? {
            set.check(self.context.budget.spend(Budget::RECORD))?;
            tiles.insert(index, self.tile(record, properties, &plain, &grid)?);
        }
        let offset =
            set.child("tileoffset")?.map(|offset| offset.vector(["x", "y"])).transpose()?;
        Ok(Tileset {
            tiles,
            plain,
            offset: offset.unwrap_or_default(),
            alignment: set.word("objectalignment", &ALIGNMENTS)?.flatten(),
            fits_grid: set.name("tilerendersize")? == "grid",
            keeps_aspect: set.name("fillmode")? == "preserve-aspect-fit",
        })
    }

    fn tile(
        &mut self,
        record: Option<Record<'_>>,
        properties: Properties,
        plain: &Tile,
        grid: &Lattice,
    ) -> Result<Tile> {
        let class = record.map(class).transpose()?.flatten().unwrap_or_default();
        let own = self.context.rules.traits(Bearer::Thing, &[class], &properties);
        let (traits, mut shapes) = (own.within(plain.traits), Vec::new());
        let size = record.map_or(Ok(plain.size), |record| image_size(record, plain.size))?;
        let group = record.map(|record| record.child("objectgroup")).transpose()?.flatten();
        // Shapes on an isometric grid are drawn on one cell, at the foot of the image.
        let foot = if grid.layout == Layout::Orthogonal { 0.0 } else { size.y - grid.size.y };
        for record in group.map_or(Ok(Vec::new()), |group| group.list("objects"))? {
            let object = self.object(record, &Tilesets::default())?;
            let (position, angle) = object.pose(grid);
            let place = DAffine2::from_translation(position + foot * DVec2::Y) * turn(angle);
            let figure = object.outline(grid).mapped(place);
            if !figure.is_point() {
                let traits = object.traits(&mut self.context.rules);
                shapes.push(Part { figure, traits, usually: Some(Role::Solid) });
            }
        }
        Ok(Tile { size, class: class.into(), properties, traits, shapes })
    }
}

/// What a set says about its tiles, by their index.
type Entries<'a> = BTreeMap<u32, (Option<Record<'a>>, Properties)>;

fn entries(set: Record<'_>) -> Result<Entries<'_>> {
    let mut entries = Entries::new();
    // Before Tiled 1.2, JSON has objects with the indices as keys, and the properties apart.
    let keyed = |key| set.node(key).and_then(|node| node.entries().ok());
    let index = |key: &str| key.parse().map_err(|_| set.error("a tile's key must be its index"));
    if let Some(tiles) = keyed("tiles") {
        for (key, node) in tiles {
            entries.entry(index(key)?).or_default().0 = Some(Record::object(node)?);
        }
    } else {
        for tile in set.list("tiles")? {
            entries
                .insert(tile.need("id", tile.whole("id"))?, (Some(tile), properties::read(tile)?));
        }
    }
    for (key, node) in keyed("tileproperties").into_iter().flatten() {
        entries.entry(index(key)?).or_default().1 = properties::members(node)?;
    }
    Ok(entries)
}

/// That of the tile's part of its own image, or of that image, or else `usual`.
fn image_size(tile: Record<'_>, usual: DVec2) -> Result<DVec2> {
    let image = match tile {
        Record::Xml(_) => tile.child("image")?.map(|image| image.vector(["width", "height"])),
        Record::Json(_) => Some(tile.vector(["imagewidth", "imageheight"])),
    };
    let sizes = [Some(tile.vector(["width", "height"])?), image.transpose()?];
    Ok(sizes.into_iter().flatten().find(|size| size.min_element() >= 1.0).unwrap_or(usual))
}
