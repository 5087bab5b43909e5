//! A figure of jointed bones.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::Design;
use super::dim::{self, Rotation, Vector};
use super::engine::{self, RagdollBuilder};
use super::workshop::{Part, Rig, Site};
use crate::{Error, Result};

/// Gives an entity a [child](super::RigPart) for each bone, where its `Transform` then is. That stays
/// behind as they fall, and editing it moves them all. A figure is not mirrored.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform, RagdollPose)]
pub struct Ragdoll {
    /// Its bones at rest.
    pub skeleton: Skeleton,
    /// Its whole mass, in place of what a density of 1 gives.
    pub mass: Option<f32>,
    /// The friction in each joint, as a share of the torque that holds its limb out level. The
    /// default is 0.03.
    pub joint_friction: Option<f32>,
    /// The velocity that every bone starts with.
    pub velocity: Vector,
}

impl Ragdoll {
    /// With these bones, and every default.
    pub fn new(skeleton: Skeleton) -> Self {
        Self { skeleton, mass: None, joint_friction: None, velocity: Vector::ZERO }
    }

    /// A [human figure](Skeleton::Humanoid) of this height and mass.
    pub fn humanoid(height: f32, mass: f32) -> Self {
        Self { mass: Some(mass), ..Self::new(Skeleton::Humanoid(height)) }
    }
}

/// The bones of a [`Ragdoll`].
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Skeleton {
    /// A figure of this height that stands on its origin and faces +x. It has `hips`, `chest`,
    /// `head`, and `left_` and then `right_` `upper_arm`, `lower_arm`, `upper_leg` and `lower_leg`.
    Humanoid(f32),
    /// Any bones, each after its parent.
    Bones(Vec<Bone>),
}

/// A capsule from its joint to its tip. Its entity is at that joint, and has the ragdoll's axes.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub struct Bone {
    /// The `Name` of its entity.
    pub name: String,
    /// The name of the bone that it hangs on. Only the first has none.
    pub parent: Option<String>,
    /// Its joint and its tip, in the ragdoll's axes.
    pub ends: [Vector; 2],
    /// Its radius.
    pub radius: f32,
    /// How it turns.
    pub socket: Socket,
    /// In 3D, what a hinge bends about. The default is +z.
    pub axis: Option<Vector>,
}

/// How a [`Bone`] turns on its parent.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Socket {
    /// Between two angles, like a knee.
    Hinge([f32; 2]),
    /// Like a shoulder.
    Ball {
        /// The half angle of its cone.
        swing: f32,
        /// The most that it turns about its length, either way.
        twist: f32,
    },
}

impl Bone {
    fn describe(&self, size: f32) -> engine::Bone {
        let [joint, tip] = self.ends.map(|end| end * size);
        let mut own = engine::Bone::new(&self.name, joint, tip, self.radius * size);
        own = self.parent.iter().fold(own, |own, parent| own.parent(parent));
        own = self.axis.into_iter().fold(own, engine::Bone::axis);
        match self.socket {
            Socket::Hinge([low, high]) => own.hinge(low, high),
            Socket::Ball { swing, twist } => own.ball(swing, twist),
        }
    }
}

/// The pose that a [`Ragdoll`]'s muscles hold. By default it is limp.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct RagdollPose {
    /// Bones by name, each with its rotation in its parent's axes. The others are as at rest.
    pub rotations: Vec<(String, Rotation)>,
    /// At 1 it can hold its limbs out and bear its weight, and at 0 it is limp.
    pub strength: f32,
}

impl Design for Ragdoll {
    const NAME: &'static str = "Ragdoll";
    type Handle = engine::Ragdoll;
    type Input = RagdollPose;

    fn build(&self, site: &Site<'_>, world: &mut engine::World) -> Result<Option<Rig<Self>>> {
        let size = site.scale.x.abs();
        let mut own = match &self.skeleton {
            Skeleton::Humanoid(height) => engine::Ragdoll::humanoid(height * size),
            Skeleton::Bones(bones) => {
                engine::Ragdoll::builder(bones.iter().map(|own| own.describe(size)))
            }
        };
        own = self.mass.into_iter().fold(own, RagdollBuilder::mass);
        own = self.joint_friction.into_iter().fold(own, RagdollBuilder::joint_friction);
        let handle = own
            .at(site.pose.position)
            .rotation(site.pose.rotation)
            .velocity(self.velocity)
            .add(world)?;
        let part = |name: &str| Part {
            name: name.into(),
            body: handle.body(name),
            joint: handle.joint(name),
        };
        Ok(Some(Rig { parts: handle.names().map(part).collect(), handle }))
    }

    fn drive(
        rig: &Rig<Self>,
        input: &RagdollPose,
        _: Option<engine::BodyRef<'_>>,
        world: &mut engine::World,
    ) -> Result<()> {
        let mut pose = vec![engine::Rotation::IDENTITY; rig.parts.len()];
        for (name, rotation) in &input.rotations {
            let unknown = || Error::new(format_args!("its pose names {name:?}, which is no bone"));
            pose[rig.handle.index(name).ok_or_else(unknown)?] = dim::engine_rotation(*rotation);
        }
        Ok(rig.handle.drive(world, &pose, input.strength)?)
    }
}
