//! Ready-made assemblies of bodies and joints. They use only the world's public calls.

mod humanoid;
mod ragdoll;
mod skeleton;
mod stored;
mod vehicle;
mod wheels;

use super::{angles, body, dim, joint, math, query, rigging, shape, world};
use crate::base::error::Result;
use crate::base::id::BodyId;

pub use ragdoll::Ragdoll;
pub use skeleton::{Bone, RagdollBuilder};
pub use vehicle::{Controls, Vehicle};
pub use wheels::{VehicleBuilder, Wheel};

/// Runs `build`, and removes the bodies that it has listed if it fails.
fn all_or_none<T>(
    world: &mut world::World,
    build: impl FnOnce(&mut world::World, &mut Vec<BodyId>) -> Result<T>,
) -> Result<T> {
    let mut added = Vec::new();
    build(world, &mut added)
        .inspect_err(|_| added.into_iter().for_each(|body| _ = world.remove(body)))
}
