//! What a game puts on its entities: plain data, which the plugin reads.

mod body;
mod character;
mod drive;
mod joint;
mod ragdoll;
mod shape;
mod surface;
mod vehicle;

use super::{Collider, DofAxis, JointKind, dim, engine};

pub(super) use body::Loading;
pub use body::{
    CenterOfMass, Damping, GravityScale, IgnoreCollisions, LockedAxes, Mass, NoInterpolation,
    PhysicsDisabled, RigidBody, Velocity,
};
pub use character::{Character, Footing, Touch};
pub use drive::{Dof, Motor, Spring};
pub use joint::Joint;
pub use ragdoll::{Bone, Ragdoll, RagdollPose, Skeleton, Socket};
pub use shape::SharedShape;
pub(super) use shape::{colliders_from, engine_pose};
pub use surface::{CollisionLayers, Combine, Density, OneWay, PhysicsMaterial, Sensor};
pub use vehicle::{Controls, Vehicle, Wheel};
