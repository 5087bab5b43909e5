//! carom builds and drives each rig in a small world of its own, which is never stepped. Its bodies
//! and joints are copied from there into components, so a rig has no state that they do not show.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use carom::{BodyId, JointId};

use super::components::*;
use super::dim::{self, Vector};
use super::engine::{self, Pose};
use super::state::{Physics, lower_pose};
use super::{Collider, DofAxis, Faults, JointKind};
use crate::{Error, Result};

/// A wheel of a [`Vehicle`] or a bone of a [`Ragdoll`], by its place
/// in their list. It is a child of their entity, with a `Name`, a body, and the joint that holds it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct RigPart(pub usize);

pub(super) struct Part {
    pub(super) name: String,
    pub(super) body: Option<BodyId>,
    pub(super) joint: Option<JointId>,
}

/// Where a rig is to be built.
pub(super) struct Site<'a> {
    pub(super) pose: Pose,
    /// The same on all axes, but for its sign.
    pub(super) scale: Vector,
    /// The body on the rig's own entity.
    pub(super) body: Option<engine::BodyRef<'a>>,
}

pub(super) struct Rig<D: Design> {
    pub(super) handle: D::Handle,
    pub(super) parts: Vec<Part>,
}

/// A component that describes a rig.
pub(super) trait Design: Component + Clone + PartialEq {
    const NAME: &'static str;
    type Handle: Send + Sync;
    type Input: Component;

    /// `None` while it has to wait.
    fn build(&self, site: &Site<'_>, world: &mut engine::World) -> Result<Option<Rig<Self>>>;

    fn drive(
        rig: &Rig<Self>,
        input: &Self::Input,
        body: Option<engine::BodyRef<'_>>,
        world: &mut engine::World,
    ) -> Result<()>;

    /// Whether its joints follow its motion too, and not only its input.
    fn is_restless(_rig: &Rig<Self>) -> bool {
        false
    }
}

#[derive(Component)]
pub(super) struct Workshop<D: Design> {
    design: D,
    /// With the entity of each part. A design that was refused has none.
    built: Option<(engine::World, Rig<D>, Vec<Entity>)>,
    /// Whether its parts were switched off with it.
    is_off: bool,
}

type Parts<'w, 's> = Query<'w, 's, (Entity, &'static RigPart)>;

pub(super) fn assemble<D: Design>(
    designs: Query<(Entity, Ref<D>, &D::Input, Option<&Workshop<D>>, Option<&Children>)>,
    (parts, layers): (Parts, Query<&CollisionLayers>),
    (physics, mut faults): (Res<Physics>, ResMut<Faults>),
    mut commands: Commands,
) {
    for (root, design, input, old, children) in &designs {
        let is_built = old.is_some_and(|old| !design.is_changed() || old.design == *design);
        if is_built || !physics.links.nodes.contains_key(&root) {
            continue;
        }
        let is_off = old.is_some_and(|old| old.is_off);
        let old: Vec<_> = parts.iter_many(children.into_iter().flatten()).collect();
        let outcome = site(&physics, root).and_then(|site| {
            let mut world = engine::World::builder()
                .gravity(physics.world.gravity())
                .units_per_meter(physics.world.units_per_meter())
                .build()?;
            let Some(rig) = design.build(&site, &mut world)? else { return Ok(None) };
            faults.check(root, D::NAME, D::drive(&rig, input, site.body, &mut world));
            let entities = reuse(&old, rig.parts.len(), &mut commands);
            let copier = Copier { site, world: &world, rig: &rig, root, entities: &entities };
            for (index, &entity) in entities.iter().enumerate() {
                let is_new = old.iter().all(|own| own.0 != entity);
                copier.copy(index, is_new, layers.get(root).ok(), commands.entity(entity))?;
            }
            Ok(Some((world, rig, entities)))
        });
        let built = match outcome {
            Ok(None) => continue,
            Ok(built) => built,
            Err(error) => faults.check(root, D::NAME, Err(error)),
        };
        commands.entity(root).insert(Workshop { design: D::clone(&design), built, is_off });
    }
}

fn site(physics: &Physics, root: Entity) -> Result<Site<'_>> {
    let frame = physics.links.frame(Some(root), false);
    let scale = dim::lower(frame.scale);
    if !frame.is_invertible() || scale.abs().max_element() > 1.001 * scale.abs().min_element() {
        return Err(Error::new(format_args!("it needs an even scale, but has {scale}")));
    }
    let body = physics.links.body_on(root).and_then(|link| physics.world.body(link.id));
    Ok(Site { pose: lower_pose(frame.to_world(Default::default())), scale, body })
}

/// An entity for each part. Those that are there already keep what the game has put on them.
fn reuse(old: &[(Entity, &RigPart)], count: usize, commands: &mut Commands) -> Vec<Entity> {
    old.iter().filter(|own| own.1.0 >= count).for_each(|own| commands.entity(own.0).despawn());
    let find = |index| old.iter().find(|own| own.1.0 == index).map(|own| own.0);
    (0..count).map(|index| find(index).unwrap_or_else(|| commands.spawn_empty().id())).collect()
}

struct Copier<'a, D: Design> {
    site: Site<'a>,
    world: &'a engine::World,
    rig: &'a Rig<D>,
    root: Entity,
    entities: &'a [Entity],
}

impl<D: Design> Copier<'_, D> {
    fn entity_of(&self, body: BodyId) -> Entity {
        let index = self.rig.parts.iter().position(|part| part.body == Some(body));
        index.map_or(self.root, |index| self.entities[index])
    }

    fn copy(
        &self,
        index: usize,
        is_new: bool,
        layers: Option<&CollisionLayers>,
        mut entity: EntityCommands<'_>,
    ) -> Result<()> {
        let part = &self.rig.parts[index];
        let body = part.body.and_then(|id| self.world.body(id));
        if is_new {
            entity.insert(ChildOf(self.root));
        }
        if let Some((body, collider)) = body.and_then(|body| Some((body, body.collider()?))) {
            if is_new {
                let place = dim::vector(self.site.pose.to_local(body.position())) / self.site.scale;
                entity.insert((Transform::from_translation(dim::lift(place)), Velocity::of(body)));
            }
            entity.insert((
                RigidBody::Dynamic,
                self.shape(collider)?,
                Mass(body.mass()),
                PhysicsMaterial::of(collider.material()),
                layers.copied().unwrap_or_default(),
                IgnoreCollisions(body.ignored().map(|other| self.entity_of(other)).collect()),
            ));
        }
        if let Some(joint) = part.joint.and_then(|id| self.world.joint(id)) {
            entity.insert(self.joint(joint));
        }
        entity.insert((RigPart(index), Name::new(part.name.clone())));
        Ok(())
    }

    /// The rig was built at its scale, which its entities inherit, so that is taken out again.
    fn shape(&self, collider: engine::ColliderRef<'_>) -> Result<Collider> {
        let (mut shape, pose) = (collider.shape().clone(), collider.settings().local_pose);
        if pose != Pose::IDENTITY {
            shape = engine::Shape::compound([(shape, pose)])?;
        }
        if self.site.scale != Vector::ONE {
            shape = shape.scaled(self.site.scale.recip())?;
        }
        Ok(shape.into())
    }

    fn joint(&self, joint: engine::JointRef<'_>) -> Joint {
        let ((a, b), frames) = (joint.bodies(), joint.settings().frames);
        let scales = [a.map_or(Vector::ONE, |_| self.site.scale), self.site.scale];
        let anchors = [0, 1].map(|side| dim::vector(frames[side].position) / scales[side]);
        Joint {
            is_local: true,
            rotations: Some(frames.map(|frame| dim::rotation(frame.rotation))),
            dofs: dofs(joint),
            ..Joint::new(
                JointKind::of(joint),
                a.map(|a| self.entity_of(a)),
                self.entity_of(b),
                anchors,
            )
        }
    }
}

fn dofs(joint: engine::JointRef<'_>) -> Vec<(DofAxis, Dof)> {
    let dofs = engine::Axis::ALL.map(|axis| Dof::of(joint.dof(axis)));
    DofAxis::ALL.iter().copied().zip(dofs).collect()
}

pub(super) fn drive<D: Design>(
    mut rigs: Query<(Entity, &mut Workshop<D>, Ref<D::Input>)>,
    mut joints: Query<&mut Joint>,
    (physics, mut faults): (Res<Physics>, ResMut<Faults>),
) {
    for (root, mut workshop, input) in &mut rigs {
        let Some((world, rig, entities)) = &mut workshop.built else { continue };
        if !input.is_changed() && !D::is_restless(rig) {
            continue;
        }
        faults.check(root, D::NAME, D::drive(rig, &input, physics.body(root), world));
        for (part, &entity) in rig.parts.iter().zip(&*entities) {
            // A part may have been torn off.
            if let (Some(new), Ok(mut own)) =
                (part.joint.and_then(|id| world.joint(id)), joints.get_mut(entity))
            {
                (own.kind, own.dofs) = (JointKind::of(new), dofs(new));
            }
        }
    }
}

/// Switches a rig's parts off and on with its entity, or a car's wheels would leave without it.
pub(super) fn switch<D: Design>(
    mut rigs: Query<(&mut Workshop<D>, &Children, Has<PhysicsDisabled>, Has<Disabled>)>,
    parts: Query<(Entity, Has<PhysicsDisabled>), (With<RigPart>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    for (mut workshop, children, is_marked, is_disabled) in &mut rigs {
        let is_off = is_marked || is_disabled;
        if !std::mem::replace(&mut workshop.is_off, is_off) && !is_off {
            continue;
        }
        for (part, _) in parts.iter_many(children).filter(|own| own.1 != is_off) {
            if is_off {
                commands.entity(part).try_insert(PhysicsDisabled);
            } else {
                commands.entity(part).try_remove::<PhysicsDisabled>();
            }
        }
    }
}

pub(super) fn dismantle<D: Design>(
    removal: On<Remove, D>,
    (children, parts): (Query<&Children>, Parts),
    mut commands: Commands,
) {
    for (part, _) in parts.iter_many(children.get(removal.entity).into_iter().flatten()) {
        commands.entity(part).try_despawn();
    }
    commands.entity(removal.entity).try_remove::<Workshop<D>>();
}
