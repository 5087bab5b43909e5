//! A scene as a snapshot of its world, with its names, cameras and actions attached as JSON.

use std::path::Path;

use carom::{BodyId, JointId, Snapshot};
use serde::{Deserialize, Serialize};

use super::dim::Vector;
use super::dim::engine::{Aabb, Replay, ShapeLibrary, World};
use super::scene::Scene;
use super::script::{Playback, Script};
use super::{camera, format};
use crate::error::{Error, Result, quoted};
use crate::json::{Document, Strict, to_text};
use crate::{limits, text};

/// Tells a scene's attachment from a game's own.
const MARK: &str = "carom-scene\n";

/// Ids are their bits.
#[derive(Deserialize, Serialize)]
struct Attachment {
    bodies: Vec<(String, u64)>,
    joints: Vec<(String, u64)>,
    cameras: Vec<format::Camera>,
    actions: Vec<(u64, format::Action)>,
    joint_actions: Vec<(u64, format::JointAction)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cage: Option<[Vector; 2]>,
}

impl Scene {
    /// A [snapshot](World::to_bytes) of its world, with its names, its cameras and the actions that
    /// are to come. It stands alone, can stand wherever a scene file can, and goes on bit for bit.
    pub fn to_snapshot(&self) -> Vec<u8> {
        self.attached_to(self.world.to_bytes(), true)
    }

    /// Its world's [recording](World::recording), if it has one, with its names and its cameras.
    pub fn to_replay(&self) -> Option<Vec<u8>> {
        self.world.recording().map(|bytes| self.attached_to(bytes, false))
    }

    /// Writes such bytes to a file, which is replaced whole or not at all.
    pub(super) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let protected = self.inputs.iter().try_for_each(|inputs| inputs.protect(path));
        let written = protected.map_err(Error::new).and_then(|()| text::replace_file(path, bytes));
        written.map_err(|error| error.in_file(path))
    }

    /// A replay has the calls of its actions already.
    fn attached_to(&self, bytes: Vec<u8>, has_actions: bool) -> Vec<u8> {
        let attachment = Attachment {
            bodies: self.names.iter().map(|(name, id)| (name.into(), id.to_bits())).collect(),
            joints: self.joint_names.iter().map(|(name, id)| (name.into(), id.to_bits())).collect(),
            cameras: self.cameras.iter().map(|(name, it)| camera::describe(name, it)).collect(),
            actions: self.script.cues(BodyId::to_bits).filter(|_| has_actions).collect(),
            joint_actions: self
                .joint_script
                .cues(JointId::to_bits)
                .filter(|_| has_actions)
                .collect(),
            cage: self.cage.map(|cage| [cage.min.into(), cage.max.into()]),
        };
        let json = to_text(&attachment, 0).expect("its keys are all text");
        let snapshot = Snapshot::parse(&bytes).expect("the world has just written it");
        snapshot.with_attachment([MARK, &json].concat().as_bytes())
    }

    pub(crate) fn of_snapshot(bytes: &[u8], snapshot: Snapshot<'_>) -> Result<Self> {
        let shapes = ShapeLibrary::default().memory_limit(limits::MEMORY);
        let mut scene = if snapshot.is_replay() {
            let (replay, world) = Replay::from_bytes_with(bytes, &shapes).map_err(Error::new)?;
            let playback = Some(Playback { replay, made_before: None, is_true: None });
            Self { playback, ..Self::new(world) }
        } else {
            Self::new(World::from_bytes_with(bytes, &shapes).map_err(Error::new)?)
        };
        scene.is_exact = snapshot.is_exact();
        if let Some(json) = snapshot.attachment().strip_prefix(MARK.as_bytes()) {
            scene.attach(json).map_err(|error| error.at("the scene in this snapshot"))?;
        }
        scene.name_the_rest();
        Ok(scene)
    }

    fn attach(&mut self, json: &[u8]) -> Result<()> {
        let text = text::decode(json.to_vec())?;
        let text = Strict::new(&text);
        let document = Document::parse(&text, None);
        let root = document.root()?;
        let given: Attachment = root.read()?;
        for (name, id) in ids(given.bodies, BodyId::from_bits) {
            self.names.of(id).is_none().then(|| self.names.insert(&name, id));
        }
        for (name, id) in ids(given.joints, JointId::from_bits) {
            self.joint_names.of(id).is_none().then(|| self.joint_names.insert(&name, id));
        }
        self.script = Script::of_cues(given.actions, BodyId::from_bits);
        self.joint_script = Script::of_cues(given.joint_actions, JointId::from_bits);
        self.cage = given.cage.map(|[min, max]| Aabb::new(min, max));
        self.add_cameras(root.at("cameras"))
    }

    /// What the game gave no name is called by its index.
    fn name_the_rest(&mut self) {
        for id in self.world.bodies().map(|own| own.id()) {
            self.names.of(id).is_none().then(|| self.names.insert(&format!("#{}", id.index()), id));
        }
        for id in self.world.joints().map(|own| own.id()) {
            let names = &mut self.joint_names;
            names.of(id).is_none().then(|| names.insert(&format!("#{}", id.index()), id));
        }
    }

    /// Makes the calls of a replay that come before the next step, once.
    pub(super) fn play_back(&mut self) {
        let Some(own) = self.playback.as_mut().filter(|own| own.is_true.is_none()) else { return };
        if own.made_before != Some(self.world.step_count()) {
            if !own.replay.play(&mut self.world) {
                own.is_true = Some(self.world.state_hash() == own.replay.final_hash());
            }
            own.made_before = Some(self.world.step_count());
            self.name_the_rest();
        }
    }

    /// Where its world [first differs](World::mismatch) from another's, in words.
    pub(crate) fn mismatch(&self, other: &Self) -> Option<String> {
        let found = self.world.mismatch(&other.world)?;
        let name = [self, other].into_iter().find_map(|scene| match found.joint {
            Some(joint) => scene.joint_name(joint),
            None => scene.name(found.body?),
        });
        let named = name.filter(|name| !name.starts_with('#')).map(|name| quoted(name) + ": ");
        Some(format!("{}{found}", named.unwrap_or_default()))
    }
}

fn ids<Id>(
    all: Vec<(String, u64)>,
    id: fn(u64) -> Option<Id>,
) -> impl Iterator<Item = (String, Id)> {
    all.into_iter().filter_map(move |(name, bits)| Some((name, id(bits)?)))
}
