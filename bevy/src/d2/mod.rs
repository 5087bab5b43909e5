//! Physics in 2D. Import all of it: no name here is in Bevy's prelude.

mod axis;
#[cfg(feature = "camera")]
mod camera_rigs;
mod collider;
mod dim;
mod joint_kind;
mod primitives;
#[cfg(feature = "picking")]
mod sight;
#[cfg(feature = "sprite")]
mod sprite;
#[cfg(feature = "mesh")]
mod triangles;

#[cfg(feature = "camera")]
#[path = "../both/camera.rs"]
mod camera;
#[path = "../both/components/mod.rs"]
mod components;
#[path = "../both/events.rs"]
mod events;
#[cfg(feature = "gizmos")]
#[path = "../both/gizmos.rs"]
mod gizmos;
#[cfg(feature = "mesh")]
#[path = "../both/mesh.rs"]
mod mesh;
#[cfg(feature = "picking")]
#[path = "../both/picking.rs"]
mod picking;
#[path = "../both/plugin.rs"]
mod plugin;
#[path = "../both/rigs/mod.rs"]
mod rigs;
#[path = "../both/state/mod.rs"]
mod state;
#[path = "../both/sync/mod.rs"]
mod sync;

use carom::d2 as engine;

pub use crate::PhysicsSystems;
pub use axis::DofAxis;
#[cfg(feature = "camera")]
pub use camera::{CameraShake, CameraTransition};
#[cfg(feature = "camera")]
pub use camera_rigs::FollowCamera;
pub use collider::Collider;
pub use components::*;
pub use events::{CollisionEnd, CollisionStart, JointBroken, SensorEnter, SensorExit};
#[cfg(feature = "gizmos")]
pub use gizmos::{CaromDebugPlugin, PhysicsGizmos};
pub use joint_kind::JointKind;
#[cfg(feature = "mesh")]
pub use mesh::ColliderFromMesh;
pub use plugin::CaromPlugin;
pub use rigs::RigPart;
#[cfg(feature = "sprite")]
pub use sprite::ColliderFromSprite;
pub use state::{Contact, Physics, QueryHit, SpatialFilter, SpatialQuery};
pub use sync::sync_physics;
