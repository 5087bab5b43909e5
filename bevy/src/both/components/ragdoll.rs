//! A figure of jointed bones.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::dim::{Rotation, Vector};

/// Gives an entity a [child](super::super::RigPart) for each bone, where its `Transform` then is. That stays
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

/// The pose that a [`Ragdoll`]'s muscles hold. By default it is limp.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct RagdollPose {
    /// Bones by name, each with its rotation in its parent's axes. The others are as at rest.
    pub rotations: Vec<(String, Rotation)>,
    /// At 1 it can hold its limbs out and bear its weight, and at 0 it is limp.
    pub strength: f32,
}
