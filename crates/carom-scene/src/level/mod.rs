//! Levels from the Tiled and LDtk editors.
//!
//! Each editor's reader gives a `Plan`. `rules` decides what in it collides, and `build` makes that.

mod build;
mod convex;
mod figure;
mod files;
mod lattice;
mod ldtk;
mod model;
mod pile;
mod plan;
mod record;
mod rules;
mod tile_maps;
mod tiled;
mod xml;

use std::io;
use std::path::Path;

use carom_text::Inputs;

use crate::error::{Error, Result};
use crate::json::Node;
use crate::text;
use files::{Budget, Fetch, Files};
pub use model::{Layer, Level, LevelObject, Outline, Properties, Role, Room};
use plan::Context;
use record::Record;
pub(crate) use record::is_xml;
use rules::Rules;

impl Level {
    /// Reads a Tiled map or an LDtk project, whatever its extension, with the default choice of
    /// what is solid. [`LevelReader`] lets the game choose.
    ///
    /// # Errors
    /// If the file, or one that it names, is missing, malformed or too large.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        LevelReader::new().open(path)
    }
}

/// Reads levels, with the game's choice of what is solid.
///
/// A name is that of a layer, a group, a tile set, an object, a class, a tag, an IntGrid value, or
/// a property that is true, in any case. `Collisions/2` is one value of an IntGrid layer. The
/// nearest name decides, so a value's own beats its layer's.
///
/// ```
/// use carom::d2::{Filter, Ray};
/// use carom_scene::LevelReader;
///
/// let map = r#"<map tilewidth="16" tileheight="16">
///   <tileset firstgid="1" tilewidth="16" tileheight="16"/>
///   <layer name="Sky" width="1" height="2"><data encoding="csv">1,0</data></layer>
///   <layer name="Rock" width="1" height="2"><data encoding="csv">0,1</data></layer>
///   <objectgroup><object id="1" name="start" x="8" y="4"><point/></object></objectgroup>
/// </map>"#;
/// let level = LevelReader::new().solid(["Rock"]).parse(map, ".")?;
/// let down = Ray::new(level.objects[0].position, [0.0, 1.0]);
/// let hit = level.scene.world.cast_ray(down, Filter::default())?;
/// assert_eq!(hit.map(|found| found.hit.point.y), Some(16.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LevelReader {
    chosen: Vec<(String, Role)>,
    only: Vec<String>,
    gravity: Option<[f32; 2]>,
    units_per_meter: Option<f32>,
}

impl LevelReader {
    /// A reader with the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes what has these names solid, and nothing else.
    #[must_use]
    pub fn solid(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.choose(Role::Solid, names)
    }

    /// Makes what has these names stop only what comes from the top of the screen.
    #[must_use]
    pub fn one_way(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.choose(Role::OneWay, names)
    }

    /// Makes what has these names a sensor.
    #[must_use]
    pub fn sensor(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.choose(Role::Sensor, names)
    }

    /// Leaves what has these names out of the world. Such objects are still listed.
    #[must_use]
    pub fn empty(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.choose(Role::Empty, names)
    }

    /// Reads only the levels and the worlds of an LDtk project that have these names.
    #[must_use]
    pub fn only(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.only.extend(names.into_iter().map(Into::into));
        self
    }

    /// In pixels a second squared. The default is 10 m/s² down the screen, or none on a map that is
    /// isometric, staggered or hexagonal.
    #[must_use]
    pub fn gravity(self, gravity: impl Into<[f32; 2]>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    /// How many pixels make a metre. The default is the height of a cell.
    #[must_use]
    pub fn units_per_meter(self, units_per_meter: f32) -> Self {
        Self { units_per_meter: Some(units_per_meter), ..self }
    }

    /// Reads a level, and the tile sets, templates and separate levels that it names.
    ///
    /// # Errors
    /// As for [`Level::open`], or if it has none of the [solid](Self::solid) names.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Level> {
        let path = path.as_ref();
        let level = guarded(|| self.read(text::read_file(path)?, folder_of(path), None));
        level.map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a level's file. The files that it names are relative to `folder`.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn parse(&self, contents: impl Into<Vec<u8>>, folder: impl AsRef<Path>) -> Result<Level> {
        guarded(|| self.read(contents.into(), folder.as_ref(), None))
    }

    /// As [`Self::open`], but `fetch` gives the bytes of each file, such as from an archive.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn open_with(
        &self,
        path: impl AsRef<Path>,
        mut fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Level> {
        let path = path.as_ref();
        let bytes = fetch(path).map_err(Error::unreadable);
        let level = bytes.and_then(|bytes| self.read(bytes, folder_of(path), Some(&mut fetch)));
        level.map_err(|error| error.in_file(path))
    }

    fn choose(mut self, role: Role, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.chosen.extend(names.into_iter().map(|name| (name.into(), role)));
        self
    }

    fn read(&self, bytes: Vec<u8>, folder: &Path, fetch: Option<Fetch<'_>>) -> Result<Level> {
        record::parse(&text::decode(bytes)?, |root| self.make(root, Files::new(folder, fetch)))
    }

    fn make(&self, root: Record<'_>, files: Files<'_>) -> Result<Level> {
        let (rules, budget) = (Rules::new(&self.chosen), Budget::default());
        let mut context = Context { files, rules, budget };
        let plan = match root {
            Record::Json(node) if is_ldtk(node) => ldtk::read(root, &self.only, &mut context)?,
            Record::Json(node) if !is_tiled(node) => {
                return Err(Error::new("is neither a Tiled map nor an LDtk project"));
            }
            _ if !self.only.is_empty() => {
                return Err(Error::new("only an LDtk project has levels to choose from"));
            }
            _ => tiled::read(root, &mut context)?,
        };
        let meter = self.units_per_meter.unwrap_or(plan.meter.min(1e6) as f32);
        let down = if plan.has_down { 10.0 * meter } else { 0.0 };
        let world = carom::d2::World::builder().units_per_meter(meter);
        let world =
            world.gravity(self.gravity.unwrap_or([0.0, down])).build().map_err(Error::new)?;
        build::level(plan, world, &context.rules, &mut context.budget)
    }
}

/// The level in a text that [is XML](is_xml), for where a scene is wanted.
pub(crate) fn from_xml(text: &str, folder: &Path) -> Result<Level> {
    guarded(|| record::parse(text, |root| LevelReader::new().make(root, Files::new(folder, None))))
}

/// The level in some JSON, unless it has none of the keys that tell one from a scene.
pub(crate) fn from_json(root: Node<'_>, folder: &Path) -> Option<Result<Level>> {
    let read = || LevelReader::new().make(Record::Json(root), Files::new(folder, None));
    (root.get("bodies").is_none() && (is_ldtk(root) || is_tiled(root))).then(|| guarded(read))
}

fn is_ldtk(root: Node<'_>) -> bool {
    ["jsonVersion", "__header__", "layerInstances"].iter().any(|key| root.get(key).is_some())
}

/// Tile sets and templates count, so that they are refused as what they are.
fn is_tiled(root: Node<'_>) -> bool {
    let kind = root.get("type").and_then(Node::as_text);
    root.get("tilewidth").is_some() || matches!(kind, Some("map" | "tileset" | "template"))
}

/// Keeps the level's scene from being saved over any file that `read` opens.
fn guarded(read: impl FnOnce() -> Result<Level>) -> Result<Level> {
    let (level, inputs) = Inputs::of(read);
    level.map(|level| Level { scene: level.scene.guarding(inputs), ..level })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
