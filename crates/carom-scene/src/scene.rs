//! A scene of either dimension, from a file or built in.

use std::path::Path;

use carom::Snapshot;

use crate::dimensions::Dimensions;
use crate::error::{Error, Result, unknown};
use crate::hits::Hits;
use crate::json::{Document, Node, Strict};
use crate::meshes::Meshes;
use crate::simulation::Simulation;
use crate::version::check_version;
use crate::{d2, d3, level, text};

/// What stands before the name of a built-in scene.
const DEMO_PREFIX: &str = "demo:";

type Demo = fn() -> carom::Result<Scene>;

const DEMOS: [(&str, Demo); 1] = [("bullets", || Ok(Scene::D3(Box::new(d3::bullets()?))))];

/// A world with named bodies.
pub enum Scene {
    /// A scene in the plane.
    D2(Box<d2::Scene>),
    /// A scene in space.
    D3(Box<d3::Scene>),
}

impl Scene {
    /// Reads a scene file, a snapshot, a replay or a [level](crate::Level), or makes the built-in
    /// scene that `demo:NAME` stands for.
    ///
    /// # Errors
    /// If the file, or a model that it names, cannot be read or breaks the format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let scene = match path.to_str().and_then(|path| path.strip_prefix(DEMO_PREFIX)) {
            Some(name) => Self::demo(name),
            None => text::read_file(path).and_then(|bytes| Self::read(bytes, Meshes::beside(path))),
        };
        scene.map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a scene file, whose model files are relative to `folder`.
    ///
    /// # Errors
    /// As for [`Scene::open`].
    pub fn parse(contents: impl Into<Vec<u8>>, folder: impl AsRef<Path>) -> Result<Self> {
        Self::read(contents.into(), Meshes::new(folder.as_ref()))
    }

    /// Writes the scene to a file, as [`d2::Scene::save`] and [`d3::Scene::save`] do.
    ///
    /// # Errors
    /// If the file cannot be written, or the world is beyond the limits of a scene file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        match self {
            Self::D2(scene) => scene.save(path),
            Self::D3(scene) => scene.save(path),
        }
    }

    /// The scene, to be run without regard to its dimension.
    pub fn simulation(&mut self) -> &mut (dyn Simulation + Send) {
        match self {
            Self::D2(scene) => &mut **scene,
            Self::D3(scene) => &mut **scene,
        }
    }

    /// The bodies under a pixel of the window, with `slack` pixels to spare, as seen by the named
    /// camera, or else by the one that is on top there.
    ///
    /// # Errors
    /// If there is no such camera, or a number is out of range.
    pub fn pick(&self, camera: Option<&str>, pixel: [f32; 2], slack: f32) -> Result<Hits<'_>> {
        match self {
            Self::D2(scene) => scene.pick(camera, pixel, slack),
            Self::D3(scene) => scene.pick(camera, pixel, slack),
        }
    }

    /// Where its world first differs from that of a scene which should be the same, in words.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        match (self, other) {
            (Self::D2(own), Self::D2(other)) => own.mismatch(other),
            (Self::D3(own), Self::D3(other)) => own.mismatch(other),
            _ => Some("one world is 2D and the other 3D".to_owned()),
        }
    }

    fn demo(name: &str) -> Result<Self> {
        match DEMOS.iter().find(|(known, _)| *known == name) {
            Some((_, make)) => make().map_err(Error::new),
            None => Err(Error::new(unknown("demo", name, DEMOS.iter().map(|(known, _)| *known)))),
        }
    }

    fn read(bytes: Vec<u8>, mut meshes: Meshes) -> Result<Self> {
        if Snapshot::is_meant(&bytes) {
            let snapshot = Snapshot::parse(&bytes).map_err(Error::new)?;
            return Ok(match snapshot.dimensions() {
                2 => Self::D2(Box::new(d2::Scene::of_snapshot(&bytes, snapshot)?)),
                _ => Self::D3(Box::new(d3::Scene::of_snapshot(&bytes, snapshot)?)),
            });
        }
        let text = text::decode(bytes)?;
        let of_level = |level: level::Level| Self::D2(Box::new(level.scene));
        if level::is_xml(&text) {
            return level::from_xml(&text, meshes.folder()).map(of_level);
        }
        let text = Strict::new(&text);
        if text.is_blank() {
            return Err(Error::new("is empty; a scene is a JSON object"));
        }
        let document = Document::parse(&text, None);
        let (root, bytes) = (document.root()?, document.bytes());
        if let Some(level) = level::from_json(root, meshes.folder()) {
            return level.map(of_level);
        }
        // A newer file may have any keys, so its version is the first thing to check.
        root.get("version").map_or(Ok(()), check_version)?;
        Ok(match dimensions(root)? {
            Dimensions::Two => Self::D2(Box::new(d2::Scene::read(root, &mut meshes, bytes)?)),
            Dimensions::Three => Self::D3(Box::new(d3::Scene::read(root, &mut meshes, bytes)?)),
        })
    }
}

fn dimensions(root: Node<'_>) -> Result<Dimensions> {
    if let Some(stated) = root.get("dimensions") {
        return Dimensions::stated(stated);
    }
    let first_position = |list| root.get(list)?.items().ok()?.next()?.get("position");
    let position = || ["bodies", "cameras"].into_iter().find_map(first_position);
    Dimensions::of_vector(root.get("gravity").or_else(position))
}
