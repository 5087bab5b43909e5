//! What ties entities to carom's bodies, colliders and joints.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_math::{Isometry3d, Quat, Vec3};
use bevy_transform::components::Transform;
use carom::{BodyId, ColliderId, JointId};
use serde::{Deserialize, Serialize};

use super::components::Velocity;
use super::engine::{BodyKind, BodyRef, Pose, Shape};
use super::{Frame, Placement, Spec, dim};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Transform")]
struct TransformFields {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

/// An entity that has a physics component, or is above one that has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Node {
    pub(crate) parent: Option<Entity>,
    /// As last read. A body's is in its link.
    #[serde(with = "TransformFields")]
    pub(crate) transform: Transform,
    #[serde(skip)]
    pub(crate) spec: Arc<Spec>,
    /// By the plugin's marker, or by Bevy's.
    pub(crate) is_disabled: bool,
    pub(crate) body: Option<BodyId>,
    pub(crate) collider: Option<ColliderLink>,
    /// It stays when the joint has gone with one of its bodies.
    pub(crate) joint: Option<JointId>,
    /// The bodies that it has told its own to ignore.
    pub(crate) ignored: Vec<BodyId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ColliderLink {
    pub(crate) id: ColliderId,
    pub(crate) placement: Placement,
    /// False if the last change was refused.
    pub(crate) is_current: bool,
    /// Its shape before any stretch, which can be made again.
    #[serde(skip)]
    pub(crate) shape: Option<Shape>,
}

/// What a step and a frame need of a body. Poses are in the world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BodyLink {
    pub(crate) previous: Isometry3d,
    pub(crate) current: Isometry3d,
    /// Its `Transform`, as last written or read. What differs from this is an edit.
    #[serde(with = "TransformFields")]
    pub(crate) shown: Transform,
    /// The same for its `Velocity`.
    pub(crate) velocity: Velocity,
    pub(crate) entity: Entity,
    pub(crate) id: BodyId,
    /// Its parent's, with every body at its true pose, unless that is the world's.
    pub(crate) frame: Option<Box<Frame>>,
    pub(crate) goal: Option<Box<Goal>>,
    pub(crate) scale: Vec3,
    pub(crate) kind: BodyKind,
    pub(crate) is_interpolated: bool,
    /// Whether a body that can move is above it.
    pub(crate) rides: bool,
    /// Whether a body has been beneath it.
    pub(crate) carries: bool,
    /// Whether the game has given it a velocity other than zero.
    pub(crate) is_driven: bool,
    /// Whether the game has switched it off.
    pub(crate) is_off: bool,
    /// The world's time when it was made, or last switched on.
    pub(crate) birth: f64,
    pub(crate) last_edit: Edit,
}

impl BodyLink {
    /// Whether physics moves it, so that it does not go along with a body above it.
    pub(crate) fn is_pushed(&self) -> bool {
        matches!(self.kind, BodyKind::Dynamic | BodyKind::Character)
    }

    pub(crate) fn is_carried(&self) -> bool {
        self.rides && (self.is_off || !self.is_pushed())
    }

    pub(crate) fn frame(&self) -> Frame {
        self.frame.as_deref().copied().unwrap_or(Frame::WORLD)
    }

    /// A pose in the world, in its parent's axes.
    #[inline(always)]
    pub(crate) fn to_local(&self, pose: Isometry3d) -> Isometry3d {
        match &self.frame {
            Some(frame) => frame.to_local(pose),
            None => pose,
        }
    }

    pub(crate) fn set_frame(&mut self, frame: Frame) {
        match &mut self.frame {
            Some(own) if frame != Frame::WORLD => **own = frame,
            own => *own = (frame != Frame::WORLD).then(|| Box::new(frame)),
        }
    }

    /// Its pose at `blend` of the way through the last step, or else its true one.
    #[inline(always)]
    pub(crate) fn pose_at(&self, blend: Option<f32>) -> Isometry3d {
        /// The cosine of half a turn under which a straight blend is within 10⁻⁴ radians of the arc.
        const SLIGHT: f32 = 0.99;
        let (Some(blend), from, to) = (blend, self.previous, self.current) else {
            return self.current;
        };
        let dot = from.rotation.dot(to.rotation);
        let rotation = if dot.abs() > SLIGHT {
            // The blend's squared length is 1 - e, and 1 / √(1 - e) = 1 + e/2 + 3e²/8 within 4·10⁻⁸.
            let e = 2.0 * blend * (1.0 - blend) * (1.0 - dot.abs());
            let straight = from.rotation * (1.0 - blend) + to.rotation * blend.copysign(dot);
            straight * (1.0 + e * (0.5 + 0.375 * e))
        } else {
            slerp(from.rotation, to.rotation, blend)
        };
        let translation = from.translation + (to.translation - from.translation) * blend;
        Isometry3d { translation, rotation }
    }
}

#[cold]
fn slerp(from: Quat, to: Quat, blend: f32) -> Quat {
    from.slerp(to, blend)
}

/// An edit of a `Transform`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Edit {
    /// Whether it changed x, y, z and the rotation.
    pub(crate) parts: [bool; 4],
    /// By the count in [`Links::frames`].
    pub(crate) frame: u32,
}

/// A kinematic body's way to where its `Transform` was put, which is its link's `current`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Goal {
    /// How far the steps have brought it. Between them it waits at its goal, so queries find it there.
    pub(crate) reached: Pose,
    /// Steps until it is to arrive. `None` is the end of the frame.
    pub(crate) due: Option<f32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Owners {
    id: ColliderId,
    entities: [Entity; 2],
    birth: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Links {
    #[serde(skip)]
    pub(crate) nodes: EntityHashMap<Node>,
    /// By the index of the body's id.
    pub(crate) bodies: Vec<Option<BodyLink>>,
    /// By the index of the collider's id.
    colliders: Vec<Option<Owners>>,
    /// Removed colliders, whose contacts the next step will end.
    pub(crate) departed: BTreeMap<ColliderId, [Entity; 2]>,
    pub(crate) joints: BTreeMap<JointId, Entity>,
    /// The bodies to interpolate.
    pub(crate) moving: Vec<BodyId>,
    /// The bodies that have a goal.
    pub(crate) steered: Vec<BodyId>,
    /// The bodies that were changed directly, and whose components have yet to follow.
    pub(crate) touched: Vec<BodyId>,
    /// The bodies that wait for their first collider to load.
    pub(crate) held: Vec<BodyId>,
    /// The entities that the next full sync has to finish.
    pub(crate) unfinished: Vec<Entity>,
    /// How far through the last step the transforms are, while they are interpolated.
    pub(crate) blend: Option<f32>,
    /// How many frames have been interpolated. It wraps.
    pub(crate) frames: u32,
}

fn set<T>(table: &mut Vec<Option<T>>, index: usize, value: T) {
    if table.len() <= index {
        table.resize_with(index + 1, || None);
    }
    table[index] = Some(value);
}

impl Links {
    pub(crate) fn add_body(&mut self, link: BodyLink) {
        set(&mut self.bodies, link.id.index(), link);
    }

    #[inline]
    pub(crate) fn body(&self, id: BodyId) -> Option<&BodyLink> {
        self.bodies.get(id.index())?.as_ref().filter(|link| link.id == id)
    }

    #[inline]
    pub(crate) fn body_mut(&mut self, id: BodyId) -> Option<&mut BodyLink> {
        self.bodies.get_mut(id.index())?.as_mut().filter(|link| link.id == id)
    }

    /// The body on an entity itself.
    pub(crate) fn body_on(&self, entity: Entity) -> Option<&BodyLink> {
        self.body(self.nodes.get(&entity)?.body?)
    }

    pub(crate) fn add_collider(&mut self, id: ColliderId, entities: [Entity; 2], now: f64) {
        set(&mut self.colliders, id.index(), Owners { id, entities, birth: now });
    }

    pub(crate) fn remove_collider(&mut self, id: ColliderId, now: f64) {
        let owners =
            self.colliders.get_mut(id.index()).and_then(|own| own.take_if(|own| own.id == id));
        self.departed.extend(owners.filter(|own| own.birth < now).map(|own| (id, own.entities)));
    }

    /// The entity of a collider, and that of its body.
    pub(crate) fn entities(&self, id: ColliderId) -> [Entity; 2] {
        match self.colliders.get(id.index()) {
            Some(Some(owners)) if owners.id == id => owners.entities,
            _ => self.departed.get(&id).copied().unwrap_or([Entity::PLACEHOLDER; 2]),
        }
    }

    /// Has the next full sync look at the joints on a body.
    pub(crate) fn revisit_joints(&mut self, body: BodyRef<'_>) {
        self.unfinished.extend(body.joints().filter_map(|joint| self.joints.get(&joint.id())));
    }

    /// An entity and those above it.
    pub(crate) fn lineage(&self, first: Option<Entity>) -> impl Iterator<Item = (Entity, &Node)> {
        let find = |entity: Option<Entity>| Some((entity?, self.nodes.get(&entity?)?));
        std::iter::successors(find(first), move |(_, node)| find(node.parent))
    }

    /// The nearest entity with a `RigidBody` at or above one, or else that one itself.
    pub(crate) fn owner(&self, entity: Entity) -> Entity {
        let mut lineage = self.lineage(Some(entity));
        lineage.find(|(_, node)| node.spec.body.is_some()).map_or(entity, |(owner, _)| owner)
    }

    /// The body that an entity is part of.
    pub(crate) fn body_of(&self, entity: Entity) -> Option<BodyId> {
        self.nodes.get(&self.owner(entity))?.body
    }

    pub(crate) fn shown(&self, node: &Node) -> Transform {
        node.body.and_then(|id| self.body(id)).map_or(node.transform, |link| link.shown)
    }

    /// The frame of an entity: as it is drawn, or with every body at its true pose.
    pub(crate) fn frame(&self, entity: Option<Entity>, as_drawn: bool) -> Frame {
        let mut chain = Vec::new();
        for (_, node) in self.lineage(entity) {
            match node.body.and_then(|id| self.body(id)) {
                Some(link) if !as_drawn && link.kind != BodyKind::Static => {
                    chain.push(Transform::from_isometry(link.current).with_scale(link.scale));
                    break;
                }
                _ => chain.push(dim::simulated(&self.shown(node))),
            }
        }
        chain.iter().rfold(Frame::WORLD, |frame, local| frame.then(local))
    }
}

impl MapEntities for Links {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let nodes = std::mem::take(&mut self.nodes).into_iter().map(|(entity, mut node)| {
            node.parent.map_entities(mapper);
            Arc::make_mut(&mut node.spec).map_entities(mapper);
            (mapper.get_mapped(entity), node)
        });
        self.nodes = nodes.collect();
        let colliders = self.colliders.iter_mut().flatten().map(|own| &mut own.entities);
        let rest = (colliders.chain(self.departed.values_mut()).flatten())
            .chain(self.bodies.iter_mut().flatten().map(|link| &mut link.entity))
            .chain(self.joints.values_mut())
            .chain(&mut self.unfinished);
        rest.for_each(|entity| entity.map_entities(mapper));
    }
}
