//! A ragdoll in a world.

use super::dim::{Rotation, Spin, checked_rotation, compose, spin_dot, turn_between};
use super::joint::{JointKind, Motor};
use super::math::Pose;
use super::world::World;
use super::{respawn, rigging};
use crate::base::error::{Error, Result, non_negative};
use crate::base::id::{BodyId, JointId};
use crate::base::tuning::MUSCLE_RESPONSE;

#[derive(Clone, Debug)]
pub(super) struct Limb {
    pub(super) name: String,
    pub(super) body: BodyId,
    pub(super) parent: Option<usize>,
    pub(super) joint: Option<JointId>,
    /// Of its hinge, in its parent's axes.
    pub(super) axis: Spin,
    /// The most that it is driven with at a strength of 1.
    pub(super) torque: f32,
}

/// The bodies and joints of a figure. It holds only their ids, so it serves a clone of its world too.
///
/// ```
/// use carom::d3::{Body, Ragdoll, Shape, World};
///
/// let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
/// world.add(Body::fixed(Shape::half_space([0.0, 1.0, 0.0])?))?;
/// let figure = Ragdoll::humanoid(1.8).mass(75.0).velocity([2.0, 0.0, 0.0]).add(&mut world)?;
///
/// (0..300).for_each(|_| _ = world.step());
/// let head = figure.body("head").and_then(|head| world.body(head)).unwrap();
/// assert!(head.is_asleep() && head.position().y < 0.5);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ragdoll {
    pub(super) limbs: Vec<Limb>,
}

impl Ragdoll {
    /// The place of a bone among its [`bodies`](Self::bodies), and in a [`pose`](Self::pose).
    pub fn index(&self, name: &str) -> Option<usize> {
        self.limbs.iter().position(|own| own.name == name)
    }

    /// The body of a bone.
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.index(name).map(|own| self.limbs[own].body)
    }

    /// The joint between a bone and its parent.
    pub fn joint(&self, name: &str) -> Option<JointId> {
        self.limbs[self.index(name)?].joint
    }

    /// The body of each bone, in order.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.limbs.iter().map(|own| own.body)
    }

    /// The name of each bone, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.limbs.iter().map(|own| &*own.name)
    }

    /// The rotation of each bone in its parent's axes, which is none at rest. The first is in the
    /// world's. A bone that has been removed counts as not turned.
    pub fn pose(&self, world: &World) -> Vec<Rotation> {
        let rotation = |bone: usize| {
            world.body(self.limbs[bone].body).map_or(Rotation::IDENTITY, |own| own.pose().rotation)
        };
        let parent = |own: &Limb| own.parent.map_or(Rotation::IDENTITY, rotation);
        self.limbs
            .iter()
            .enumerate()
            .map(|(bone, own)| compose(parent(own).inverse(), rotation(bone)))
            .collect()
    }

    /// Drives every joint toward a [`pose`](Self::pose), until the next call. At a `strength` of 1
    /// it can hold its limbs out and bear its weight, and at 0 it goes limp. Nothing holds the first
    /// bone: make that kinematic, or drag it, to keep the figure on its feet.
    pub fn drive(&self, world: &mut World, pose: &[Rotation], strength: f32) -> Result<()> {
        non_negative("strength", strength)?;
        if pose.len() != self.limbs.len() {
            let problem =
                format_args!("needs {} rotations, but has {}", self.limbs.len(), pose.len());
            return Err(Error::invalid("pose", problem));
        }
        let checked = |(bone, &own)| checked_rotation(own).map_err(|error| error.at_index(bone));
        let pose = pose.iter().enumerate().map(checked).collect::<Result<Vec<_>>>()?;
        for (limb, rotation) in self.limbs.iter().zip(pose) {
            // A limb may have been torn off.
            let Some(mut joint) = limb.joint.and_then(|own| world.joint_mut(own).ok()) else {
                continue;
            };
            let motor = |goal| {
                (strength > 0.0).then(|| {
                    Motor::position(goal, strength * limb.torque).response(MUSCLE_RESPONSE)
                })
            };
            match joint.view().kind() {
                JointKind::Hinge => joint.set_motor(motor(spin_dot(
                    turn_between(Rotation::IDENTITY, rotation),
                    limb.axis,
                )))?,
                _ => joint.edit(|own| rigging::aim(own, rotation).motor(motor(0.0)))?,
            }
        }
        Ok(())
    }

    /// Puts its first bone at a pose, with the others as they now lie against it, and at rest. Like
    /// [`set_pose`](super::world::BodyMut::set_pose) it is not swept. A limb that has been torn off
    /// stays where it is.
    pub fn respawn(&self, world: &mut World, pose: impl Into<Pose>) -> Result<()> {
        let root = self.limbs.first().ok_or(Error::Stale { argument: "ragdoll" })?.body;
        let mut bodies = vec![root];
        // A parent comes before its children.
        for limb in &self.limbs[1..] {
            let is_attached = limb.parent.is_some_and(|own| {
                bodies.contains(&self.limbs[own].body)
                    && limb.joint.is_some_and(|joint| world.joint(joint).is_some())
            });
            bodies.extend(is_attached.then_some(limb.body));
        }
        respawn(world, ("ragdoll", root), &bodies[1..], pose.into())
    }

    /// Removes what is left of it from the world.
    pub fn remove(self, world: &mut World) {
        self.bodies().for_each(|body| _ = world.remove(body));
    }
}
