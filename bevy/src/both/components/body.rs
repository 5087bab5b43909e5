//! A body, and its options.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::dim::{self, DIM, Spin, Vector};
use super::{DofAxis, engine};

/// Makes an entity a body, with the colliders on it and beneath it.
///
/// Editing its `Transform` moves it. Only what was edited is taken, so turning a body does not
/// disturb its fall.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize,
)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Velocity)]
pub enum RigidBody {
    /// Gravity, forces and contacts move it.
    #[default]
    Dynamic,
    /// Its [`Velocity`] moves it. If it was given none, it is swept to wherever its `Transform` is
    /// put. Either way it pushes and carries others.
    Kinematic,
    /// It stays where it is put.
    Static,
}

/// How a body moves, in world axes. It is written after every step, and may be edited.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Velocity {
    /// Of its centre of mass, in units a second.
    pub linear: Vector,
    /// In radians a second.
    pub angular: Spin,
}

impl Velocity {
    /// With no spin.
    pub fn linear(linear: Vector) -> Self {
        Self { linear, ..Self::default() }
    }

    /// Only a spin.
    pub fn angular(angular: Spin) -> Self {
        Self { angular, ..Self::default() }
    }

    #[inline]
    pub(crate) fn of(body: engine::BodyRef<'_>) -> Self {
        Self { linear: dim::vector(body.velocity()), angular: dim::spin(body.angular_velocity()) }
    }
}

/// A body's whole mass, in place of what its colliders' densities give.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Mass(pub f32);

/// A body's centre of mass, in its entity's axes, in place of its colliders'.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CenterOfMass(pub Vector);

/// Drag: in `t` seconds a velocity falls to `exp(-rate * t)` of itself.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Damping {
    /// The rate for its travel.
    pub linear: f32,
    /// The rate for its spin.
    pub angular: f32,
}

/// The share of gravity that a body feels.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct GravityScale(pub f32);

/// The world axes that a dynamic body may not move along or about.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LockedAxes(pub Vec<DofAxis>);

impl LockedAxes {
    /// It does not turn at all.
    pub fn rotation() -> Self {
        Self(DofAxis::ALL[DIM..].to_vec())
    }
}

/// The bodies that this one passes through, with no events.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct IgnoreCollisions(#[entities] pub Vec<Entity>);

/// Keeps a body's `Transform` at the pose of the last step.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct NoInterpolation;

/// Switches off its entity's body, or else its collider or its joint. So does Bevy's `Disabled`.
///
/// A body that is off goes along with its parent. Wheels and bones are off while their rig is.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct PhysicsDisabled;

/// Its collider waits for an asset. A body that has no other does not fall meanwhile.
#[derive(Component, Default)]
pub(crate) struct Loading;

#[cfg(any(feature = "mesh", feature = "sprite"))]
#[allow(dead_code, reason = "space has no sprites")]
impl Loading {
    /// An observer, for when the component that asked for the asset is removed.
    pub(crate) fn end<C: Component>(removal: On<Remove, C>, mut commands: Commands) {
        commands.entity(removal.entity).try_remove::<Self>();
    }
}
