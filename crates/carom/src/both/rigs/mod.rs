//! Ready-made assemblies of bodies and joints. They use only the world's public calls.

mod humanoid;
mod ragdoll;
mod skeleton;
mod stored;
mod vehicle;
mod wheels;

use super::dim::{NO_SPIN, Vector, compose, narrow, rotate, widen};
use super::{angles, body, dim, joint, math, query, rigging, shape, world};
use crate::base::error::{Error, Result};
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

/// Puts the `root` at a pose and the `others` where they lie against it, all at rest.
fn respawn(
    world: &mut world::World,
    (argument, root): (&'static str, BodyId),
    others: &[BodyId],
    pose: math::Pose,
) -> Result<()> {
    let lie = |world: &world::World, body| {
        world.body(body).map(|own| (own.absolute_position(), own.pose().rotation))
    };
    let from = lie(world, root).ok_or(Error::Stale { argument })?;
    world.body_mut(root)?.set_pose(pose)?;
    let to = lie(world, root).unwrap_or(from);
    let turn = compose(to.1, from.1.inverse());
    for &body in others.iter().chain([&root]) {
        let Some((position, rotation)) = lie(world, body) else { continue };
        let mut own = world.body_mut(body)?;
        if body != root {
            let position = to.0 + widen(rotate(turn, narrow(position - from.0)));
            own.set_absolute_pose(position, compose(turn, rotation))?;
        }
        own.set_velocity(Vector::ZERO)?;
        own.set_angular_velocity(NO_SPIN)?;
    }
    Ok(())
}
