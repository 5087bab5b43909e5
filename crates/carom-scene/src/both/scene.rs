//! A world with named bodies, and how a file describes one.

use carom::BodyId;

use super::dim::Vector;
use super::dim::engine::{Aabb, Body, Camera, World};
use super::shape::Shapes;
use super::{body, camera};
use crate::error::{Error, Result, quoted, unknown};
use crate::json::{Fields, Node};
use crate::limits;
use crate::meshes::Meshes;
use crate::names::Names;

const KEYS: &[&str] = &[
    "version",
    "dimensions",
    "gravity",
    "units_per_meter",
    "timestep",
    "sleep",
    "bodies",
    "cameras",
];

/// A world with named bodies and cameras.
#[derive(Clone)]
pub struct Scene {
    /// The world, ready to step or to query. Bodies that are added to it later have no name.
    pub world: World,
    pub(super) names: Names,
    pub(super) cameras: Vec<(String, Camera)>,
    /// The walls that no body should get past.
    pub(super) cage: Option<Aabb>,
}

impl Scene {
    /// A scene of a world whose bodies have no names yet.
    pub fn new(world: World) -> Self {
        Self { world, names: Names::default(), cameras: Vec::new(), cage: None }
    }

    /// Adds a body under a name, which [`find`](Self::find) then gives for it alone.
    ///
    /// # Errors
    /// If the world refuses the body.
    pub fn add(&mut self, name: &str, body: Body) -> carom::Result<BodyId> {
        self.world.add(body).inspect(|&id| self.names.insert(name, id))
    }

    /// The body of this name.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.names.find(name)
    }

    /// The name of a body.
    pub fn name(&self, id: BodyId) -> Option<&str> {
        self.names.of(id)
    }

    /// The camera of this name.
    pub fn camera(&self, name: &str) -> Option<Camera> {
        self.cameras().find(|&(known, _)| known == name).map(|(_, camera)| camera)
    }

    /// Every camera with its name, in the scene's order.
    pub fn cameras(&self) -> impl Iterator<Item = (&str, Camera)> + Clone {
        self.cameras.iter().map(|(name, camera)| (&**name, *camera))
    }

    /// Adds a camera, or replaces the one of this name.
    pub fn set_camera(&mut self, name: &str, camera: Camera) {
        match self.cameras.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = camera,
            None => self.cameras.push((name.to_owned(), camera)),
        }
    }

    pub(crate) fn read<'a>(root: Node<'a>, meshes: &'a mut Meshes) -> Result<Self> {
        let keys = Fields::new(root, &[KEYS])?;
        let mut scene = Self::new(empty_world(keys)?);
        if let Some(bodies) = keys.get("bodies") {
            scene.add_bodies(bodies, &mut Shapes::new(meshes))?;
            scene.ignore_pairs(bodies)?;
        }
        keys.get("cameras").map_or(Ok(()), |cameras| scene.add_cameras(cameras))?;
        Ok(scene)
    }

    fn add_bodies<'a>(&mut self, list: Node<'a>, shapes: &mut Shapes<'a>) -> Result<()> {
        for (index, node) in list.at_most(limits::BODIES)?.enumerate() {
            let keys = body::keys(node)?;
            let name = name_of(keys, index)?;
            if let Some(twin) = self.find(&name) {
                let twin = self.names.iter().take_while(|&(_, id)| id != twin).count();
                return Err(taken(node, &name, "bodies", twin));
            }
            self.names.insert(&name, body::add(keys, shapes, &mut self.world)?);
        }
        Ok(())
    }

    fn add_cameras(&mut self, list: Node<'_>) -> Result<()> {
        for (index, node) in list.at_most(limits::CAMERAS)?.enumerate() {
            let keys = camera::keys(node)?;
            let name = name_of(keys, index)?;
            if let Some(twin) = self.cameras().position(|(known, _)| known == name) {
                return Err(taken(node, &name, "cameras", twin));
            }
            self.cameras.push((name, camera::read(keys)?));
        }
        Ok(())
    }

    /// Comes after all the bodies, since one may name a later one.
    fn ignore_pairs(&mut self, list: Node<'_>) -> Result<()> {
        for (node, (_, id)) in list.items()?.zip(self.names.iter()) {
            let Some(others) = node.get("ignore") else { continue };
            for other in others.items()? {
                let name = other.read()?;
                let known = self.names.iter().map(|(name, _)| name);
                let found =
                    self.find(name).ok_or_else(|| other.error(unknown("body", name, known)))?;
                if found == id {
                    return Err(other.error("names the body itself"));
                }
                self.world.ignore_pair(id, found, true).map_err(|error| other.error(error))?;
            }
        }
        Ok(())
    }
}

fn name_of(keys: Fields<'_>, index: usize) -> Result<String> {
    Ok(keys.optional("name")?.map_or_else(|| index.to_string(), str::to_owned))
}

fn taken(object: Node<'_>, name: &str, list: &str, twin: usize) -> Error {
    let cause = format!("the name {} is taken by {list}[{twin}]", quoted(name));
    object.get("name").unwrap_or(object).error(cause)
}

fn empty_world(keys: Fields<'_>) -> Result<World> {
    let world = World::builder();
    let world = keys.apply("gravity", world, |world, gravity: Vector| world.gravity(gravity))?;
    let world =
        keys.apply("units_per_meter", world, |world, units| world.units_per_meter(units))?;
    let world = keys.apply("timestep", world, |world, seconds| world.timestep(seconds))?;
    keys.check(keys.apply("sleep", world, |world, allowed| world.sleep(allowed))?.build())
}
