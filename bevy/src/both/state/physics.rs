//! The resource, and what can be read from it.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_ecs::world::WorldId;

use super::dim::{self, Isometry, Vector};
use super::{Links, engine};
use crate::Error;

/// The whole simulation: carom's world, and its ties to entities.
///
/// To roll back, keep a clone or [a snapshot](Self::to_bytes), and put it back. It then steps to the
/// same bits, and the physics components of its entities follow at the next sync.
///
/// A call that is refused logs an error that names the entity, and changes nothing.
#[derive(Resource, Clone, Debug)]
pub struct Physics {
    pub(crate) world: engine::World,
    pub(crate) links: Links,
    /// Names the sync that it last took part in. Any but the latest tells of a rollback.
    pub(crate) stamp: Option<(WorldId, u64)>,
    pub(crate) clock: Clock,
    /// Calls that were refused, which the next sync logs with the entity's name.
    pub(crate) refusals: Vec<(Entity, &'static str, Error)>,
    /// Whether the game may have changed any body directly.
    pub(crate) is_all_touched: bool,
}

/// How long what the game does now is meant to last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clock {
    Step,
    /// A frame of this many steps.
    Frame(f32),
}

impl Clock {
    /// While the game or its physics is paused.
    pub(crate) const STOPPED: Self = Self::Frame(0.0);
}

/// A point at which a body was pressed or struck in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The entity of its own collider.
    pub collider: Entity,
    /// The entity of the other collider.
    pub other_collider: Entity,
    /// The entity of that one's body.
    pub other_body: Entity,
    /// Where they touch.
    pub point: Vector,
    /// The unit direction toward the other.
    pub normal: Vector,
    /// The impulse on the body, friction included.
    pub impulse: Vector,
}

impl Physics {
    pub(crate) fn new(world: engine::World) -> Self {
        let (links, refusals) = Default::default();
        Self { world, links, stamp: None, clock: Clock::Step, refusals, is_all_touched: false }
    }

    /// carom's own world, for all that has no method here.
    pub fn world(&self) -> &engine::World {
        &self.world
    }

    /// The same, to change. Components follow at the next sync, which then looks at every body. What
    /// is added here has no entity, and is reported as `Entity::PLACEHOLDER`.
    pub fn world_mut(&mut self) -> &mut engine::World {
        self.is_all_touched = true;
        &mut self.world
    }

    /// A number that two runs share only while they are in the same state.
    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    /// In world units a second squared.
    pub fn gravity(&self) -> Vector {
        dim::vector(self.world.gravity())
    }

    /// The body that an entity is, or is part of, to read its mass, its sleep and the rest.
    pub fn body(&self, entity: Entity) -> Option<engine::BodyRef<'_>> {
        self.world.body(self.links.body_of(entity)?)
    }

    /// The collider on an entity.
    pub fn collider(&self, entity: Entity) -> Option<engine::ColliderRef<'_>> {
        self.world.collider(self.links.nodes.get(&entity)?.collider.as_ref()?.id)
    }

    /// The joint on an entity, to read its coordinate, its speed and its load.
    pub fn joint(&self, entity: Entity) -> Option<engine::JointRef<'_>> {
        self.world.joint(self.links.nodes.get(&entity)?.joint?)
    }

    /// The true pose of an entity's body in the world, which is not interpolated.
    pub fn pose(&self, entity: Entity) -> Option<Isometry> {
        let pose = self.body(entity)?.pose();
        Some(Isometry::new(dim::vector(pose.position), dim::rotation(pose.rotation)))
    }

    /// Where an entity's body rests on or presses others, asleep or awake.
    pub fn contacts(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        self.body(entity).into_iter().flat_map(|body| body.contacts()).map(|contact| {
            let [collider, _] = self.links.entities(contact.own.collider);
            let [other_collider, other_body] = self.links.entities(contact.other.collider);
            let [point, normal, impulse] =
                [contact.point, contact.normal, contact.impulse].map(dim::vector);
            Contact { collider, other_collider, other_body, point, normal, impulse }
        })
    }
}

/// For a rollback that has spawned entities anew, or a snapshot from another run.
impl MapEntities for Physics {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.links.map_entities(mapper);
        self.stamp = None;
    }
}
