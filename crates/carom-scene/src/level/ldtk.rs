//! Projects and separate levels of the LDtk editor.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::glam::{DVec2, IVec2};
use foldhash::HashMap;
use serde_json::Value;

use super::figure::Figure;
use super::files::{Budget, Files};
use super::lattice::{Lattice, Layout};
use super::plan::{Chunk, Context, Grid, Kind, Part, Plan, Sheet, Thing, narrow};
use super::record::{self, Record, coordinate};
use super::rules::{Bearer, Traits};
use super::{LevelObject, Outline, Properties, Role, Room};
use crate::error::{Error, Result, unknown};
use crate::json::Node;

/// LDtk's own default for the size of a cell.
const USUAL_GRID: f64 = 16.0;
/// The space between worlds that are set side by side, in cells.
const GAP: f64 = 16.0;

struct Reader<'c, 'a, 'f> {
    context: &'c mut Context<'a, 'f>,
    /// By the uid of an IntGrid layer and one of its values.
    values: HashMap<(i64, u32), (Rc<str>, Traits)>,
    /// By the uid of an entity.
    outlines: HashMap<i64, Outline>,
    sheets: Vec<Sheet>,
}

impl<'f> AsMut<Files<'f>> for Reader<'_, '_, 'f> {
    fn as_mut(&mut self) -> &mut Files<'f> {
        &mut self.context.files
    }
}

/// A level, and where it lies.
struct Site<'a> {
    record: Record<'a>,
    name: &'a str,
    world: &'a str,
    /// The index of its world, and its depth there. Levels of two planes may overlap in the editor.
    plane: (usize, i32),
    corner: DVec2,
    size: DVec2,
}

/// Reads the levels and the worlds that have these names, or with none all of them.
pub(super) fn read(
    root: Record<'_>,
    only: &[String],
    context: &mut Context<'_, '_>,
) -> Result<Plan> {
    let meter = root.number("defaultGridSize")?.unwrap_or(USUAL_GRID).max(1.0);
    let mut sites = sites(root)?;
    select(&mut sites, only)?;
    spread(&mut sites, GAP * meter);
    let (values, outlines, sheets) = Default::default();
    let mut reader = Reader { context, values, outlines, sheets };
    root.child("defs")?.map_or(Ok(()), |definitions| reader.define(definitions))?;
    let rooms = sites.iter().map(|site| match site.record.text("externalRelPath")? {
        Some(name) if site.record.node("layerInstances").is_none() => {
            let path = reader.context.files.locate(name);
            site.record.check(Files::read(&mut reader, &path, |reader, it| reader.level(it, site)))
        }
        _ => reader.level(site.record, site),
    });
    let rooms = rooms.collect::<Result<_>>()?;
    Ok(Plan { meter, has_down: true, properties: Properties::new(), rooms, sheets: reader.sheets })
}

fn sites(root: Record<'_>) -> Result<Vec<Site<'_>>> {
    let is_one_level = root.node("layerInstances").is_some();
    let mut worlds = root.list("worlds")?;
    if worlds.is_empty() {
        worlds.push(root);
    }
    let mut sites = Vec::new();
    for (index, world) in worlds.into_iter().enumerate() {
        let levels = match is_one_level {
            true => vec![root],
            false => world.need("levels", Ok(world.node("levels"))).and(world.list("levels"))?,
        };
        // A linear layout stores no positions: its levels follow one another.
        let along = match world.name("worldLayout")? {
            "LinearHorizontal" => Some(DVec2::X),
            "LinearVertical" => Some(DVec2::Y),
            _ => None,
        };
        let name = if is_one_level { "" } else { world.name("identifier")? };
        let mut end = DVec2::ZERO;
        for record in levels {
            let size = record.size(["pxWid", "pxHei"])?;
            let stated = record.vector(["worldX", "worldY"])?;
            let is_unplaced = along.is_some() || is_one_level && stated == DVec2::NEG_ONE;
            let corner = if is_unplaced { end } else { stated };
            end += size * along.unwrap_or_default();
            let plane = (index, record.whole("worldDepth")?.unwrap_or(0));
            sites.push(Site {
                record,
                name: record.name("identifier")?,
                world: name,
                plane,
                corner,
                size,
            });
        }
    }
    Ok(sites)
}

fn select(sites: &mut Vec<Site<'_>>, only: &[String]) -> Result<()> {
    let is_called = |site: &Site<'_>, name: &str| site.name == name || site.world == name;
    if let Some(name) = only.iter().find(|name| !sites.iter().any(|site| is_called(site, name))) {
        let mut known: Vec<_> = sites.iter().map(|site| site.world).collect();
        known.dedup();
        known.extend(sites.iter().map(|site| site.name));
        let known = known.into_iter().filter(|name| !name.is_empty());
        return Err(Error::new(unknown("level or world", name, known)));
    }
    sites.retain(|site| only.is_empty() || only.iter().any(|name| is_called(site, name)));
    Ok(())
}

/// Moves each plane but the first to the right of those before it, where it would overlap them.
fn spread(sites: &mut [Site<'_>], gap: f64) {
    let key = |site: &Site<'_>| (site.plane.0, site.plane.1.unsigned_abs(), site.plane.1);
    let mut planes = BTreeMap::<_, Vec<&mut Site<'_>>>::new();
    sites.iter_mut().for_each(|site| planes.entry(key(site)).or_default().push(site));
    let mut right = f64::NEG_INFINITY;
    for plane in planes.into_values() {
        let left = plane.iter().map(|site| site.corner.x).fold(f64::INFINITY, f64::min);
        let shift = if left < right { right + gap - left } else { 0.0 };
        for site in plane {
            site.corner.x += shift;
            right = right.max(site.corner.x + site.size.x);
        }
    }
}

impl Reader<'_, '_, '_> {
    fn define(&mut self, definitions: Record<'_>) -> Result<()> {
        let (rules, none) = (&mut self.context.rules, Properties::new());
        for layer in definitions.list("layers")? {
            let (uid, mut groups) = (layer.whole("uid")?.unwrap_or(-1), HashMap::default());
            for group in layer.list("intGridValuesGroups")? {
                let traits = rules.traits(Bearer::Layer, &[group.name("identifier")?], &none);
                groups.insert(group.whole::<i64>("uid")?, traits);
            }
            for (index, value) in (1..).zip(layer.list("intGridValues")?) {
                let name = value.name("identifier")?;
                let group = groups.get(&value.whole("groupUid")?).copied().unwrap_or_default();
                let traits = rules.traits(Bearer::Thing, &[name], &none).within(group);
                let number = value.whole("value")?.unwrap_or(index);
                self.values.insert((uid, number), (name.into(), traits));
            }
        }
        for entity in definitions.list("entities")? {
            if entity.name("renderMode")? == "Ellipse" {
                self.outlines.insert(entity.whole("uid")?.unwrap_or(-1), Outline::Ellipse);
            }
        }
        Ok(())
    }

    fn level(&mut self, level: Record<'_>, site: &Site<'_>) -> Result<Room> {
        level.need("layerInstances", Ok(level.node("layerInstances")))?;
        level.check(self.context.budget.spend(Budget::RECORD + site.world.len()))?;
        // The file lists the top layer first.
        for layer in level.list("layerInstances")?.into_iter().rev() {
            let name = layer.name("__identifier")?;
            layer.check(self.context.budget.spend(Budget::RECORD + 4 * site.name.len()))?;
            let path = format!("{}/{name}", site.name);
            let origin = site.corner + layer.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
            let (grid, things) = match layer.need("__type", layer.text("__type"))? {
                "IntGrid" => (Some(self.grid(layer, name, origin)?), Vec::new()),
                "Entities" => {
                    let is_shown = layer.flag("visible")? != Some(false);
                    let entities = layer.list("entityInstances")?.into_iter();
                    let things = entities.map(|it| self.entity(it, &path, origin, is_shown));
                    (None, things.collect::<Result<_>>()?)
                }
                _ => continue,
            };
            let (rules, (class, properties)) = (&mut self.context.rules, Default::default());
            let own = rules.traits(Bearer::Layer, &[name], &properties);
            let traits = rules.choose([&*path].into_iter(), own);
            self.sheets.push(Sheet { path, class, properties, traits, grid, things });
        }
        Ok(Room {
            id: level.name("iid")?.to_owned(),
            name: site.name.to_owned(),
            world: site.world.to_owned(),
            depth: site.plane.1,
            min: site.record.check(narrow(site.corner))?,
            max: site.record.check(narrow(site.corner + site.size))?,
            properties: fields(level)?,
        })
    }

    fn grid(&mut self, layer: Record<'_>, name: &str, origin: DVec2) -> Result<Grid> {
        let (rules, budget) = (&mut self.context.rules, &mut self.context.budget);
        let side = |key| layer.need(key, layer.whole::<u32>(key));
        let (columns, rows) = (side("__cWid")?, side("__cHei")?);
        let ids = values(layer, layer.check(budget.grid([columns, rows]))?)?;
        let lattice = Lattice { size: layer.size(["__gridSize"; 2])?, layout: Layout::Orthogonal };
        let chunks = vec![Chunk { first: IVec2::ZERO, columns, ids }];
        let mut grid = Grid { lattice, origin, chunks, kinds: BTreeMap::new() };
        let (uid, cell) = (layer.whole("layerDefUid")?.unwrap_or(-1), lattice.cell());
        let described = grid.describe(|number| {
            let (own, traits) = self.values.get(&(uid, number)).cloned().unwrap_or_default();
            budget.spend(Budget::RECORD + 2 * name.len() + own.len())?;
            let names = [format!("{name}/{number}"), format!("{name}/{own}")];
            let names = names.iter().map(String::as_str).take(1 + usize::from(!own.is_empty()));
            let parts = vec![Part::new(cell.clone(), Some(Role::Solid))];
            Ok(Kind { number, name: own, traits: rules.choose(names, traits), parts })
        });
        layer.check(described).map(|()| grid)
    }

    fn entity(
        &mut self,
        entity: Record<'_>,
        layer: &str,
        origin: DVec2,
        is_shown: bool,
    ) -> Result<Thing> {
        let (class, properties) = (entity.name("__identifier")?, fields(entity)?);
        let named = properties.iter().find(|(key, _)| key.eq_ignore_ascii_case("name"));
        let name = named.and_then(|(_, name)| name.as_str()).unwrap_or(class).to_owned();
        let tags: Vec<&str> = entity.node("__tags").map_or(Ok(Vec::new()), Node::read)?;
        let names = [&tags[..], &[class, &name]].concat();
        let traits = self.context.rules.traits(Bearer::Thing, &names, &properties);

        let size = entity.vector(["width", "height"])?;
        let outline = entity.whole("defUid")?.and_then(|uid| self.outlines.get(&uid).copied());
        let figure =
            if outline.is_some() { Figure::ellipse(size) } else { Figure::rectangle(size) };
        let figure = figure.moved(-size * pair(entity, "__pivot")?.unwrap_or_default());
        let mut object = LevelObject {
            id: entity.text("iid")?.into(),
            name,
            class: class.to_owned(),
            layer: layer.to_owned(),
            outline: outline.unwrap_or_default(),
            size: size.as_vec2().into(),
            visible: is_shown,
            tags: tags.into_iter().map(str::to_owned).collect(),
            properties,
            ..LevelObject::default()
        };
        let position = origin + entity.need("px", pair(entity, "px"))?;
        entity.check(object.place((position, 0.0), &figure, &mut self.context.budget))?;
        let part = (!figure.is_point()).then(|| Part::new(figure, Some(Role::Sensor)));
        Ok(Thing { object, traits, parts: part.into_iter().collect() })
    }
}

fn values(layer: Record<'_>, count: usize) -> Result<Vec<u32>> {
    // Before LDtk 0.8, only the filled cells are listed, with values that count from 0.
    if layer.node("intGridCsv").is_none() && layer.node("intGrid").is_some() {
        let mut values = vec![0; count];
        for cell in layer.list("intGrid")? {
            let index: usize = cell.need("coordId", cell.whole("coordId"))?;
            let place =
                values.get_mut(index).ok_or_else(|| cell.error("lies outside the layer"))?;
            *place = cell.need("v", cell.whole::<u32>("v"))?.saturating_add(1);
        }
        return Ok(values);
    }
    let list = layer.need("intGridCsv", Ok(layer.node("intGridCsv")))?;
    let values: Vec<u32> = list.read()?;
    if values.len() == count {
        Ok(values)
    } else {
        Err(list.expected(format_args!("a list of {count}")))
    }
}

fn fields(owner: Record<'_>) -> Result<Properties> {
    let fields = owner.list("fieldInstances")?.into_iter().map(|field| {
        let value = field.node("__value").map_or(Value::Null, record::value);
        Ok((field.name("__identifier")?.to_owned(), value))
    });
    fields.collect()
}

fn pair(owner: Record<'_>, key: &str) -> Result<Option<DVec2>> {
    let Some(list) = owner.node(key) else { return Ok(None) };
    let numbers: Vec<_> = list.items()?.take(3).map(|it| coordinate(it.as_number()?)).collect();
    match numbers[..] {
        [Some(x), Some(y)] => Ok(Some(DVec2::new(x, y))),
        _ => Err(list.expected("two numbers within ±1e9")),
    }
}
