//! Writes a scene as the file that reads back as it.

mod body;
mod shape;

use std::path::Path;

use carom::{BodyId, Target};
use foldhash::HashMap;

use super::dim::engine::{BodyRef, Camera, World};
use super::dim::{self, DIM};
use super::scene::Scene;
use super::{body as body_keys, optics, shape_types};
use crate::error::Result;
use crate::json::{Object, to_json};
use crate::scene::VERSION;
use crate::text;
use shape::Library;

impl Scene {
    /// The scene as a file's text: the world as it is now, with its names and its cameras.
    ///
    /// The file stands alone, with its meshes written out. It leaves out what a world remembers
    /// between steps: its time, its contacts and who sleeps. To go on bit for bit, clone the world.
    ///
    /// # Errors
    /// If the text would not read back, because the world is beyond the limits of a scene file.
    pub fn to_json(&self) -> Result<String> {
        let mut bodies: Vec<_> = self.world.bodies().collect();
        bodies.sort_by_cached_key(|body| body.settings().serial);
        let (names, mut shapes) = (self.names_for(&bodies), Library::default());
        let bodies = bodies.iter().map(|&body| body::write(body, &names, &mut shapes));
        let bodies = bodies.collect::<Result<Vec<_>>>()?;
        let cameras: Vec<_> = self.cameras().map(|(name, it)| camera(name, &it)).collect();

        let mut text = format!("{{\n  {}", settings(&self.world).entries());
        for (key, [open, close], lines) in [
            ("shapes", ['{', '}'], shapes.into_entries()),
            ("bodies", ['[', ']'], bodies),
            ("cameras", ['[', ']'], cameras),
        ] {
            if !lines.is_empty() {
                text +=
                    &format!(",\n  \"{key}\": {open}\n    {}\n  {close}", lines.join(",\n    "));
            }
        }
        text += "\n}\n";
        let loaded = crate::Scene::parse(&*text, "");
        loaded.map_err(|error| error.at("cannot be saved, as it would not load again"))?;
        Ok(text)
    }

    /// Writes [its text](Self::to_json) to a file, which is replaced whole or not at all.
    ///
    /// ```no_run
    /// # let world = carom::d2::World::new();
    /// carom_scene::d2::Scene::new(world.clone()).save("bug.json")?;
    /// # Ok::<(), carom_scene::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::to_json`], or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let saved = self.to_json().and_then(|json| text::replace_file(path, &json));
        saved.map_err(|error| error.in_file(path))
    }

    /// A body with no name gets its index. So does one whose name has passed to a later body, after
    /// that name. Either is made longer while another body has it.
    fn names_for(&self, bodies: &[BodyRef<'_>]) -> HashMap<BodyId, String> {
        let named = |(index, id): (usize, BodyId)| {
            let mut name = match self.name(id) {
                Some(name) if self.find(name) == Some(id) => return (id, name.to_owned()),
                Some(name) => format!("{name}_{index}"),
                None => index.to_string(),
            };
            while self.find(&name).is_some_and(|other| self.world.body(other).is_some()) {
                name.push('_');
            }
            (id, name)
        };
        bodies.iter().map(BodyRef::id).enumerate().map(named).collect()
    }
}

fn settings(world: &World) -> Object {
    let (own, usual) = (world.settings(), World::new().settings());
    Object::default()
        .with("version", VERSION)
        .with("dimensions", DIM)
        .with("gravity", world.gravity().to_array())
        .with("timestep", world.timestep())
        .unless("units_per_meter", world.units_per_meter(), 1.0)
        .unless("substeps", own.substeps, usual.substeps)
        .unless("sleep", own.sleep, usual.sleep)
        .unless("max_steps_per_frame", own.max_steps_per_frame, usual.max_steps_per_frame)
}

fn camera(name: &str, camera: &Camera) -> String {
    let viewport = camera.viewport();
    let texture = if let Target::Texture(number) = viewport.target() { Some(number) } else { None };
    let object = Object::default()
        .with("name", name)
        .with("viewport", [viewport.origin().to_array(), viewport.size().to_array()].concat())
        .unless("dpi_scale", viewport.dpi_scale(), 1.0)
        .unless("order", viewport.order(), 0)
        .maybe("texture", texture)
        .unless("mask", camera.mask(), u64::MAX)
        .with("position", camera.position().to_array())
        .with("rotation", dim::written_rotation(camera.rotation()));
    optics::write(camera, object).end()
}
