//! A world with named bodies, and how a file describes one.

use std::sync::Arc;

use carom::{BodyId, JointId};
use carom_text::Inputs;
use foldhash::HashMap;

use super::budget::{COLLIDER, IGNORED_PAIR};
use super::dim::engine::{Aabb, Body, Camera, Joint, World};
use super::mounted::Mounted;
use super::script::{self, Playback, Script};
use super::shapes::{Shapes, Sources};
use super::{body, format};
use crate::error::{Error, Result, quoted, unknown};
use crate::json::Node;
use crate::limits;
use crate::meshes::Meshes;
use crate::names::Names;

/// A world with named bodies, joints and cameras.
#[derive(Clone)]
pub struct Scene {
    /// The world, ready to step or to query. Bodies that are added to it later have no name.
    pub world: World,
    pub(super) names: Names,
    pub(super) joint_names: Names<JointId>,
    pub(super) cameras: Vec<(String, Mounted)>,
    pub(super) script: Script<BodyId, format::Action>,
    pub(super) joint_script: Script<JointId, format::JointAction>,
    pub(super) sources: Arc<Sources>,
    /// Every file that its shapes were read from.
    pub(super) inputs: Option<Arc<Inputs>>,
    /// The walls that no body should get past.
    pub(super) cage: Option<Aabb>,
    pub(super) playback: Option<Playback>,
    /// False if it comes from a snapshot whose caches were dropped.
    pub(super) is_exact: bool,
}

impl Scene {
    /// A scene of a world whose bodies have no names yet.
    pub fn new(world: World) -> Self {
        let (names, joint_names, cameras, script, joint_script, sources) = Default::default();
        let (inputs, cage, playback, is_exact) = (None, None, None, true);
        Self {
            world,
            names,
            joint_names,
            cameras,
            script,
            joint_script,
            sources,
            inputs,
            cage,
            playback,
            is_exact,
        }
    }

    /// Adds a body under a name, which [`find`](Self::find) then gives for it alone.
    ///
    /// # Errors
    /// If the world refuses the body.
    pub fn add(&mut self, name: &str, body: Body) -> carom::Result<BodyId> {
        self.world.add(body).inspect(|&id| self.names.insert(name, id))
    }

    /// Names a body that was added to the world itself, such as a ragdoll's bone, or renames one.
    pub fn set_name(&mut self, id: BodyId, name: &str) {
        self.names.insert(name, id);
    }

    /// The body of this name, unless it has been removed.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.names.find(name).filter(|&id| self.world.body(id).is_some())
    }

    /// The name of a body. A removed one keeps it, since the next step's events can tell of it.
    pub fn name(&self, id: BodyId) -> Option<&str> {
        self.names.of(id)
    }

    /// Adds a joint under a name, which [`find_joint`](Self::find_joint) then gives for it alone.
    ///
    /// # Errors
    /// If the world refuses the joint.
    pub fn add_joint(&mut self, name: &str, joint: Joint) -> carom::Result<JointId> {
        self.world.add_joint(joint).inspect(|&id| self.joint_names.insert(name, id))
    }

    /// Names a joint that was added to the world itself, or renames one.
    pub fn set_joint_name(&mut self, id: JointId, name: &str) {
        self.joint_names.insert(name, id);
    }

    /// The joint of this name, unless it has been removed or has broken.
    pub fn find_joint(&self, name: &str) -> Option<JointId> {
        self.joint_names.find(name).filter(|&id| self.world.joint(id).is_some())
    }

    /// The name of a joint. A broken one keeps it.
    pub fn joint_name(&self, id: JointId) -> Option<&str> {
        self.joint_names.of(id)
    }

    /// The camera of this name.
    pub fn camera(&self, name: &str) -> Option<Camera> {
        self.cameras().find(|&(known, _)| known == name).map(|(_, camera)| camera)
    }

    /// Every camera with its name, in the scene's order. They count from the world's origin.
    pub fn cameras(&self) -> impl Iterator<Item = (&str, Camera)> + Clone {
        self.cameras.iter().map(|(name, camera)| (&**name, camera.seen_in(&self.world)))
    }

    /// Adds a camera, or replaces the one of this name.
    pub fn set_camera(&mut self, name: &str, camera: Camera) {
        let camera = Mounted { camera, base: self.world.origin() };
        match self.cameras.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = camera,
            None => self.cameras.push((name.to_owned(), camera)),
        }
    }

    /// This scene, which may not be saved over any of `inputs`.
    pub(crate) fn guarding(self, inputs: Inputs) -> Self {
        Self { inputs: Some(Arc::new(inputs)), ..self }
    }

    pub(crate) fn read<'a>(root: Node<'a>, meshes: &'a mut Meshes, bytes: usize) -> Result<Self> {
        let given: format::Scene = root.read()?;
        let mut scene = Self::new(root.check(given.apply_settings(World::builder()).build())?);
        let mut shapes = Shapes::new(meshes, bytes);
        let (filled, inputs) = Inputs::of(|| {
            root.get("shapes").map_or(Ok(()), |named| shapes.define(named))?;
            root.get("bodies").map_or(Ok(()), |bodies| scene.add_bodies(bodies, &mut shapes))?;
            root.get("joints")
                .map_or(Ok(()), |joints| scene.add_joints(joints, &mut shapes.budget))?;
            root.get("cameras").map_or(Ok(()), |cameras| scene.add_cameras(cameras))
        });
        filled?;
        Ok(Self { sources: Arc::new(shapes.sources), ..scene }.guarding(inputs))
    }

    /// Each body is read twice, so that all are checked and counted before any is built, and yet
    /// only one is held at a time.
    fn add_bodies<'a>(&mut self, list: Node<'a>, shapes: &mut Shapes<'a>) -> Result<()> {
        let (mut bodies, mut colliders) = (Vec::new(), 0);
        for (index, node) in list.at_most(limits::BODIES)?.enumerate() {
            let count =
                |key| node.get(key).and_then(|list| list.items().ok()).map_or(0, Iterator::count);
            let own = count("colliders").max(1);
            colliders += own;
            shapes
                .budget
                .spend(COLLIDER * own as u64 + IGNORED_PAIR * count("ignore") as u64, node)?;
            let given: format::Body = node.read()?;
            bodies.push((node, given.name.unwrap_or_else(|| index.to_string())));
        }
        if colliders > limits::BODIES {
            return Err(list.error(format_args!("more than {} colliders", limits::BODIES)));
        }
        let (empty, mut ids, mut cues) = (self.world.clone(), Vec::new(), Vec::new());
        for (&(node, ref name), earlier) in bodies.iter().zip(ignored_earlier(&bodies)?) {
            let (given, ignored) = (node.read()?, earlier.into_iter().map(|index| ids[index]));
            let id = body::add(&given, node, ignored, shapes, &mut self.world)?;
            script::rehearse(&given, node, shapes, &empty)?;
            cues.extend(given.actions.into_iter().flat_map(|all| all.0).map(|action| (id, action)));
            self.names.insert(name, id);
            ids.push(id);
        }
        self.script = Script::new(cues);
        Ok(())
    }
}

/// For each body, the earlier ones that it names or that name it. It checks that names are unique.
fn ignored_earlier(bodies: &[(Node<'_>, String)]) -> Result<Vec<Vec<usize>>> {
    let mut indices = HashMap::default();
    for (index, (node, name)) in bodies.iter().enumerate() {
        if let Some(twin) = indices.insert(&**name, index) {
            return Err(taken(*node, name, "bodies", twin));
        }
    }
    let mut earlier = vec![Vec::new(); bodies.len()];
    for (index, (node, _)) in bodies.iter().enumerate() {
        let Some(others) = node.get("ignore") else { continue };
        for other in others.items()? {
            let (name, known) = (other.read()?, bodies.iter().map(|(_, name)| &**name));
            match indices.get(name) {
                None => return Err(other.error(unknown("body", name, known))),
                Some(&found) if found == index => return Err(other.error("names the body itself")),
                Some(&found) => earlier[index.max(found)].push(index.min(found)),
            }
        }
    }
    Ok(earlier)
}

pub(super) fn taken(object: Node<'_>, name: &str, list: &str, twin: usize) -> Error {
    object.at("name").error(format_args!("the name {} is taken by {list}[{twin}]", quoted(name)))
}
