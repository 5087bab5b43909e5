//! Writes a scene as the file that reads back as it.

mod body;
mod joint;
mod shape;

use std::path::Path;

use carom::BodyId;
use foldhash::HashMap;

use super::dim::engine::{BodyRef, JointRef};
use super::dim::{self, DIM};
use super::scene::Scene;
use super::{camera, format, joint_keys, shape_types, shapes};
use crate::error::Result;
use crate::json::{self, Document, Strict};
use crate::keys::{Later, List};
use crate::meshes::Meshes;
use crate::text;
use crate::version::VERSION;
use shape::Library;

/// Each setting, shape, body, joint and camera has a line of its own.
const LEVELS: usize = 2;

impl Scene {
    /// The scene as a file's text: the world as it is now, with its names and its cameras.
    ///
    /// The text stands alone, with its meshes written out. It leaves out what a world remembers
    /// between steps: its time, its contacts and who sleeps. To go on bit for bit, take a
    /// [snapshot](Self::to_snapshot).
    ///
    /// # Errors
    /// If the text would not read back, because the world is beyond the limits of a scene file.
    pub fn to_json(&self) -> Result<String> {
        self.text_for(None)
    }

    /// Writes [its text](Self::to_json) to a file, which is replaced whole or not at all. A shape
    /// that came from a model or a sprite file names that file again, relative to `path`.
    ///
    /// ```no_run
    /// # let world = carom::d2::World::new();
    /// carom_scene::d2::Scene::new(world.clone()).save("bug.json")?;
    /// # Ok::<(), carom_scene::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::to_json`], or if the file cannot be written, or shapes were read from it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let json = self.text_for(path.parent()).map_err(|error| error.in_file(path))?;
        self.write(path, json.as_bytes())
    }

    /// The text of a file in `folder`. With no folder, it names no other file.
    fn text_for(&self, folder: Option<&Path>) -> Result<String> {
        let text = json::to_text(&self.describe(folder)?, LEVELS)?;
        let loaded = Self::reload(&text, folder.unwrap_or(Path::new("")));
        loaded.map_err(|error| error.at("cannot be saved, as it would not load again"))?;
        Ok(text)
    }

    fn reload(text: &str, folder: &Path) -> Result<Self> {
        let text = text::decode(text.into())?;
        let text = Strict::new(&text);
        let document = Document::parse(&text, None);
        Self::read(document.root()?, &mut Meshes::new(folder), document.bytes())
    }

    fn describe(&self, folder: Option<&Path>) -> Result<format::Scene> {
        let mut bodies: Vec<_> = self.world.bodies().collect();
        bodies.sort_by_cached_key(|body| body.settings().serial);
        let ids = bodies.iter().map(BodyRef::id);
        let names = self.names.for_saving(ids, |id| self.world.body(id).is_some());
        let (joints, mut shapes) =
            (self.describe_joints(&names), Library::new(&self.sources, folder));
        let mut actions = self.script.remaining(&self.world);
        let bodies = bodies.iter().map(|&body| {
            let steering = format::Action::steering(&body.settings());
            let own: Vec<_> = steering
                .into_iter()
                .chain(actions.remove(&body.id()).unwrap_or_default())
                .collect();
            let actions = (!own.is_empty()).then_some(List(own));
            Ok(format::Body { actions, ..body::describe(body, &names, &mut shapes)? })
        });
        let bodies = bodies.collect::<Result<Vec<_>>>()?;
        let cameras: Vec<_> =
            self.cameras.iter().map(|(name, it)| camera::describe(name, it)).collect();
        let mut scene = format::Scene {
            version: Some(VERSION),
            dimensions: Some(DIM as u32),
            shapes: Some(shapes.entries).filter(|all| !all.is_empty()).map(Later),
            bodies: (!bodies.is_empty()).then_some(Later(List(bodies))),
            joints: (!joints.is_empty()).then_some(Later(List(joints))),
            cameras: (!cameras.is_empty()).then_some(Later(List(cameras))),
            ..Default::default()
        };
        scene.record_settings(&self.world, &self.world.settings());
        Ok(scene)
    }

    fn describe_joints(&self, bodies: &HashMap<BodyId, String>) -> Vec<format::Joint> {
        // Those of the scene keep its order, whatever slots they have come to.
        let named = self.joint_names.iter().filter_map(|(_, id)| self.world.joint(id));
        let unnamed = self.world.joints().filter(|it| self.joint_name(it.id()).is_none());
        let joints: Vec<_> = named.chain(unnamed).collect();
        let ids = joints.iter().map(JointRef::id);
        let names = self.joint_names.for_saving(ids, |id| self.world.joint(id).is_some());
        let mut actions = self.joint_script.remaining(&self.world);
        let described = joints.into_iter().map(|own| format::Joint {
            actions: actions.remove(&own.id()).map(List),
            ..joint::describe(own, bodies, &names)
        });
        described.collect()
    }
}
