//! Maps of the Tiled editor, in XML and in JSON.

mod cells;
mod object;
mod properties;
mod tileset;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use carom::glam::DVec2;
use foldhash::HashMap;

use super::files::{Budget, Files};
use super::lattice::{Lattice, Layout};
use super::plan::{Context, Grid, Plan, Sheet};
use super::record::Record;
use super::rules::{Bearer, Traits};
use crate::error::{Result, quoted};
use object::Object;
use tileset::{Tileset, Tilesets};

struct Reader<'c, 'a, 'f> {
    context: &'c mut Context<'a, 'f>,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Object>,
}

impl<'f> AsMut<Files<'f>> for Reader<'_, '_, 'f> {
    fn as_mut(&mut self) -> &mut Files<'f> {
        &mut self.context.files
    }
}

/// What all the layers of a map share.
struct Map {
    lattice: Lattice,
    tilesets: Tilesets,
}

/// What a layer takes from the groups around it.
#[derive(Default)]
struct Group {
    path: String,
    offset: DVec2,
    traits: Traits,
    is_hidden: bool,
}

#[derive(Clone, Copy)]
enum Content {
    Tiles,
    Objects,
    Layers,
}

pub(super) fn read(root: Record<'_>, context: &mut Context<'_, '_>) -> Result<Plan> {
    expect(root, "map")?;
    let mut reader =
        Reader { context, tilesets: HashMap::default(), templates: HashMap::default() };
    let map = Map { lattice: lattice(root)?, tilesets: reader.tilesets(root.list("tilesets")?)? };
    let mut sheets = Vec::new();
    reader.layers(root, &map, &Group::default(), &mut sheets)?;
    Ok(Plan {
        meter: map.lattice.size.y,
        has_down: map.lattice.layout == Layout::Orthogonal,
        properties: properties::read(root)?,
        rooms: Vec::new(),
        sheets,
    })
}

/// Refuses a file of another kind. Old JSON files do not state theirs.
fn expect(root: Record<'_>, kind: &str) -> Result<()> {
    let found = match root {
        Record::Xml(element) => &element.tag,
        Record::Json(_) => root.text("type")?.unwrap_or(kind),
    };
    match found == kind {
        true => Ok(()),
        false => {
            Err(root.error(format_args!("must be a Tiled {kind}, but is a {}", quoted(found))))
        }
    }
}

/// Tiled 1.9 calls it `class` everywhere; the others say `type` on tiles and objects.
fn class(record: Record<'_>) -> Result<Option<&str>> {
    Ok(record.text("class")?.filter(|class| !class.is_empty()).or(record.text("type")?))
}

fn lattice(map: Record<'_>) -> Result<Lattice> {
    let size = map.size(["tilewidth", "tileheight"])?;
    let axis = map.word("staggeraxis", &[("x", 0), ("y", 1)])?.unwrap_or(1);
    let parity = map.word("staggerindex", &[("even", 0), ("odd", 1)])?.unwrap_or(1);
    let side = map.number("hexsidelength")?.unwrap_or(0.0).clamp(0.0, size[axis]);
    let layouts = [
        ("orthogonal", Layout::Orthogonal),
        ("isometric", Layout::Isometric { rows: map.number("height")?.unwrap_or(0.0) }),
        ("staggered", Layout::Staggered { axis, parity, side: 0.0 }),
        ("hexagonal", Layout::Staggered { axis, parity, side }),
    ];
    Ok(Lattice { size, layout: map.word("orientation", &layouts)?.unwrap_or(Layout::Orthogonal) })
}

/// The layers in a map or a group, but for its images.
fn children(parent: Record<'_>) -> Result<Vec<(Record<'_>, Content)>> {
    let all = match parent {
        Record::Xml(element) => element.children.iter().map(Record::Xml).collect(),
        Record::Json(node) if node.get("layers").is_none() => {
            return parent.need("layers", Ok(None));
        }
        Record::Json(_) => parent.list("layers")?,
    };
    let mut layers = Vec::new();
    for layer in all {
        let kind = match layer {
            Record::Xml(element) => &element.tag,
            Record::Json(_) => layer.need("type", layer.text("type"))?,
        };
        match kind {
            "layer" | "tilelayer" => layers.push((layer, Content::Tiles)),
            "objectgroup" => layers.push((layer, Content::Objects)),
            "group" => layers.push((layer, Content::Layers)),
            _ => {}
        }
    }
    Ok(layers)
}

impl Reader<'_, '_, '_> {
    fn layers(
        &mut self,
        parent: Record<'_>,
        map: &Map,
        outer: &Group,
        sheets: &mut Vec<Sheet>,
    ) -> Result<()> {
        for (layer, content) in children(parent)? {
            let (name, class) = (layer.name("name")?, layer.name("class")?);
            layer.check(self.context.budget.spend(Budget::RECORD + 4 * outer.path.len()))?;
            let path = [&outer.path, name].join(if outer.path.is_empty() { "" } else { "/" });
            let (properties, rules) = (properties::read(layer)?, &mut self.context.rules);
            let own = rules.traits(Bearer::Layer, &[class, name], &properties);
            let mut traits = rules.choose([&*path].into_iter(), own).within(outer.traits);
            let speeds = [layer.number("parallaxx")?, layer.number("parallaxy")?];
            if speeds.into_iter().flatten().any(|speed| speed != 1.0) {
                traits = traits.within(Traits::scenery());
            }
            let offset = outer.offset + layer.vector(["offsetx", "offsety"])?;
            let is_hidden = outer.is_hidden || layer.flag("visible")? == Some(false);
            let group = Group { path, offset, traits, is_hidden };
            let (grid, things) = match content {
                Content::Tiles => (Some(self.grid(layer, map, offset)?), Vec::new()),
                Content::Objects => (None, self.things(layer, map, &group)?),
                Content::Layers => {
                    self.layers(layer, map, &group, sheets)?;
                    continue;
                }
            };
            let (path, class) = (group.path, class.to_owned());
            sheets.push(Sheet { path, class, properties, traits, grid, things });
        }
        Ok(())
    }

    fn grid(&mut self, layer: Record<'_>, map: &Map, origin: DVec2) -> Result<Grid> {
        let budget = &mut self.context.budget;
        let chunks = cells::read(layer, budget)?;
        let mut grid = Grid { lattice: map.lattice, origin, chunks, kinds: BTreeMap::new() };
        let cell = map.lattice.cell();
        let kind = |id| map.tilesets.find(id)?.in_cell(&map.lattice, &cell, budget);
        layer.check(grid.describe(kind)).map(|()| grid)
    }
}
