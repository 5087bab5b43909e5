//! A world with named bodies, and how a file describes one.

use carom::BodyId;
use foldhash::HashMap;

use super::budget::{COLLIDER, IGNORED_PAIR};
use super::dim::Vector;
use super::dim::engine::{Aabb, Body, Camera, World};
use super::shape::Shapes;
use super::{body, camera};
use crate::error::{Error, Result, quoted, unknown};
use crate::json::{Fields, Node};
use crate::limits;
use crate::meshes::Meshes;
use crate::names::Names;

pub(super) const KEYS: &[&str] = &[
    "$schema",
    "version",
    "dimensions",
    "gravity",
    "units_per_meter",
    "timestep",
    "substeps",
    "sleep",
    "max_steps_per_frame",
    "shapes",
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

    pub(crate) fn read<'a>(root: Node<'a>, meshes: &'a mut Meshes, bytes: usize) -> Result<Self> {
        let keys = Fields::new(root, &[KEYS])?;
        let mut scene = Self::new(empty_world(keys)?);
        let shapes = &mut Shapes::new(meshes, bytes);
        keys.get("shapes").map_or(Ok(()), |named| shapes.define(named))?;
        keys.get("bodies").map_or(Ok(()), |bodies| scene.add_bodies(bodies, shapes))?;
        keys.get("cameras").map_or(Ok(()), |cameras| scene.add_cameras(cameras))?;
        Ok(scene)
    }

    fn add_bodies<'a>(&mut self, list: Node<'a>, shapes: &mut Shapes<'a>) -> Result<()> {
        let (mut bodies, mut colliders) = (Vec::new(), 0);
        for (index, node) in list.at_most(limits::BODIES)?.enumerate() {
            let keys = Fields::new(node, body::BODY)?;
            let count = |key, otherwise| {
                keys.get(key).map_or(Ok(otherwise), |list| list.items().map(Iterator::count))
            };
            let (own, ignored) = (count("colliders", 1)?.max(1), count("ignore", 0)?);
            colliders += own;
            shapes.budget.spend(COLLIDER * own as u64 + IGNORED_PAIR * ignored as u64, keys)?;
            bodies.push((keys, name_of(keys, index)?));
        }
        if colliders > limits::BODIES {
            return Err(list.error(format_args!("more than {} colliders", limits::BODIES)));
        }
        let mut ids = Vec::with_capacity(bodies.len());
        for ((keys, name), earlier) in bodies.iter().zip(ignored_earlier(&bodies)?) {
            let ignored = earlier.into_iter().map(|index| ids[index]);
            let id = body::add(*keys, ignored, shapes, &mut self.world)?;
            self.names.insert(name, id);
            ids.push(id);
        }
        Ok(())
    }

    fn add_cameras(&mut self, list: Node<'_>) -> Result<()> {
        for (index, node) in list.at_most(limits::CAMERAS)?.enumerate() {
            let keys = camera::keys(node)?;
            let name = name_of(keys, index)?;
            if let Some(twin) = self.cameras().position(|(known, _)| known == name) {
                return Err(taken(keys, &name, "cameras", twin));
            }
            self.cameras.push((name, camera::read(keys)?));
        }
        Ok(())
    }
}

/// For each body, the earlier ones that it names or that name it. It checks that names are unique.
fn ignored_earlier(bodies: &[(Fields<'_>, String)]) -> Result<Vec<Vec<usize>>> {
    let mut indices = HashMap::default();
    for (index, (keys, name)) in bodies.iter().enumerate() {
        if let Some(twin) = indices.insert(&**name, index) {
            return Err(taken(*keys, name, "bodies", twin));
        }
    }
    let mut earlier = vec![Vec::new(); bodies.len()];
    for (index, (keys, _)) in bodies.iter().enumerate() {
        let Some(others) = keys.get("ignore") else { continue };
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

fn name_of(keys: Fields<'_>, index: usize) -> Result<String> {
    Ok(keys.optional("name")?.map_or_else(|| index.to_string(), str::to_owned))
}

fn taken(object: Fields<'_>, name: &str, list: &str, twin: usize) -> Error {
    let cause = format!("the name {} is taken by {list}[{twin}]", quoted(name));
    object.get("name").map_or_else(|| object.error(&cause), |name| name.error(&cause))
}

fn empty_world(keys: Fields<'_>) -> Result<World> {
    let world = World::builder();
    let world = keys.apply("gravity", world, |world, gravity: Vector| world.gravity(gravity))?;
    let world =
        keys.apply("units_per_meter", world, |world, units| world.units_per_meter(units))?;
    let world = keys.apply("timestep", world, |world, seconds| world.timestep(seconds))?;
    let world = keys.apply("substeps", world, |world, count| world.substeps(count))?;
    let world =
        keys.apply("max_steps_per_frame", world, |world, most| world.max_steps_per_frame(most))?;
    keys.check(keys.apply("sleep", world, |world, allowed| world.sleep(allowed))?.build())
}
