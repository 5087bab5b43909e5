//! carom's physics, picking and cameras for Bevy. Nothing tunnels, and there is no flag to set.
//!
//! [`d2`] and [`d3`] hold the same types under the same names. Import all of one, and add its
//! [`CaromPlugin`](d3::CaromPlugin). `docs/bevy.md` is the manual.
//!
//! | To | Start at |
//! |---|---|
//! | Make something solid, or let it move | [`Collider`](d3::Collider), [`RigidBody`](d3::RigidBody) |
//! | Walk a hero | [`Character`](d3::Character) |
//! | Join bodies | [`Joint`](d3::Joint), [`Vehicle`](d3::Vehicle), [`Ragdoll`](d3::Ragdoll) |
//! | Hear what they hit | [`CollisionStart`](d3::CollisionStart) |
//! | Cast a ray, push a body, or roll back | [`SpatialQuery`](d3::SpatialQuery), [`Physics`](d3::Physics) |
//!
//! # Features
//!
//! | Feature | What it adds |
//! |---|---|
//! | `threads` (default) | Steps on the current rayon pool |
//! | `mesh` | Colliders from meshes and loaded scenes, and meshes from colliders |
//! | `sprite` | Colliders from a sprite's frame |
//! | `picking` | A back end for Bevy's picking |
//! | `camera` | Camera rigs |
//! | `gizmos` | Debug drawing |

pub mod d2;
pub mod d3;
mod error;
mod sets;

pub use carom;
pub use error::{Error, Result};
pub use sets::PhysicsSystems;
