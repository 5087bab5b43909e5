//! A joint's part of the hash of a world.

use super::dim::widen;
use super::{Dof, JointState, Point};
use crate::base::digest::{mix, mix_numbers};

impl JointState {
    /// Adds all that it was told but its `user_data`, and its angles.
    pub(crate) fn digest(&self, hash: u64) -> u64 {
        let given = &self.given;
        let flags =
            (given.kind as u64) << 2 | u64::from(given.collide) << 1 | u64::from(self.is_lock);
        let hash =
            self.bodies.into_iter().chain(self.geared).map(u64::from).fold(mix(hash, flags), mix);
        let points = given.anchors.into_iter().chain(given.grounds).flat_map(|own| match own {
            Point::Absolute(own) => own.to_array(),
            Point::Local(own) | Point::World(own) => widen(own).to_array(),
        });
        let hash = points.chain(given.angles).map(|own| (own + 0.0).to_bits()).fold(hash, mix);
        let rotations =
            given.rotations.into_iter().flatten().chain(given.aim).flat_map(|own| own.to_array());
        given
            .dofs
            .iter()
            .fold(mix_numbers(hash, rotations.chain(given.strengths).chain([given.ratio])), mix_dof)
    }
}

fn mix_dof(hash: u64, Dof(own): &Dof) -> u64 {
    const ABSENT: f32 = f32::INFINITY;
    let motor = own.motor.map_or([ABSENT; 4], |own| {
        [own.0.position.unwrap_or(ABSENT), own.0.speed, own.0.max_force, own.0.response]
    });
    let spring = own.spring.map_or([ABSENT; 4], |own| {
        [
            own.0.is_by_frequency.into(),
            own.0.stiffness,
            own.0.damping,
            own.0.target.unwrap_or(ABSENT),
        ]
    });
    mix_numbers(hash, own.limits.into_iter().chain([own.friction]).chain(motor).chain(spring))
}
