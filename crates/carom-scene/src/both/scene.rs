//! A world with named bodies, and how a file describes one.

use carom::BodyId;

use super::body;
use super::dim::Vector;
use super::dim::engine::{Aabb, World};
use super::shape::Shapes;
use crate::error::{Result, quoted, unknown};
use crate::json::{Fields, Node};
use crate::limits;
use crate::meshes::Meshes;
use crate::names::Names;

const KEYS: &[&str] =
    &["version", "dimensions", "gravity", "units_per_meter", "timestep", "sleep", "bodies"];

/// A world with named bodies.
pub struct Scene {
    /// The world, ready to step or to query. Bodies that are added to it later have no name.
    pub world: World,
    pub(super) names: Names,
    /// The walls that no body should get past.
    pub(super) cage: Option<Aabb>,
}

impl Scene {
    /// The body of this name.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.names.find(name)
    }

    /// The name of a body.
    pub fn name(&self, id: BodyId) -> Option<&str> {
        self.names.of(id)
    }

    pub(crate) fn read<'a>(root: Node<'a>, meshes: &'a mut Meshes) -> Result<Self> {
        let keys = Fields::new(root, &[KEYS])?;
        let mut scene = Self { world: empty_world(keys)?, names: Names::default(), cage: None };
        if let Some(bodies) = keys.get("bodies") {
            scene.add_bodies(bodies, &mut Shapes::new(meshes))?;
            scene.ignore_pairs(bodies)?;
        }
        Ok(scene)
    }

    fn add_bodies<'a>(&mut self, list: Node<'a>, shapes: &mut Shapes<'a>) -> Result<()> {
        if list.items()?.count() > limits::BODIES {
            return Err(list.expected(format_args!("a list of at most {}", limits::BODIES)));
        }
        for (index, node) in list.items()?.enumerate() {
            let keys = body::keys(node)?;
            let name = keys.optional("name")?.map_or_else(|| index.to_string(), str::to_owned);
            if let Some(twin) = self.find(&name) {
                let twin = self.names.iter().take_while(|&(_, id)| id != twin).count();
                let cause = format!("the name {} is taken by bodies[{twin}]", quoted(&name));
                return Err(keys.get("name").unwrap_or(node).error(cause));
            }
            self.names.insert(&name, body::add(keys, shapes, &mut self.world)?);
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

fn empty_world(keys: Fields<'_>) -> Result<World> {
    let world = World::builder();
    let world = keys.apply("gravity", world, |world, gravity: Vector| world.gravity(gravity))?;
    let world =
        keys.apply("units_per_meter", world, |world, units| world.units_per_meter(units))?;
    let world = keys.apply("timestep", world, |world, seconds| world.timestep(seconds))?;
    keys.check(keys.apply("sleep", world, |world, allowed| world.sleep(allowed))?.build())
}
