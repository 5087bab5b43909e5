//! Collision detection in 3D.

mod dim;

#[path = "../both/index/mod.rs"]
mod index;

#[cfg(test)]
#[path = "../both/testing.rs"]
mod testing;

pub use dim::{Inertia, IntoRotation, IntoSpin, Rotation, Spin, Vector};
pub use index::*;
