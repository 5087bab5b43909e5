//! A hash of the world, for peers to compare.

use super::body::{Collider, Stride};
use super::dim::{inertia_to_array, spin_to_array};
use super::{BodyRef, World};
use crate::base::digest::{mix, mix_numbers};
use crate::base::each::Each;

impl World {
    /// A digest of the time, the settings, and every body's pose, velocity, sleep, settings and
    /// colliders, down to each tile, and every joint. Peers in a lockstep game can compare it to see that they agree.
    ///
    /// It leaves out what only the game uses (`user_data`, `z_order`), and what follows the local
    /// frame rate until a step has used it (forces, goals and the smooth poses).
    pub fn state_hash(&self) -> u64 {
        let settings = self.settings();
        let words = [self.time().to_bits(), settings.substeps.into(), settings.sleep.into()];
        let hash = mix_numbers(words.into_iter().fold(0, mix), self.gravity().to_array());
        let hash = mix_numbers(hash, [self.timestep(), self.units_per_meter()]);
        let (hash, joints) = (self.bodies().fold(hash, mix_body), &self.state.joints.slots);
        joints.indices().fold(hash, |hash, joint| joints[joint].digest(mix(hash, joint.into())))
    }
}

fn mix_body(hash: u64, body: BodyRef<'_>) -> u64 {
    let (state, own) = (body.state(), body.settings());
    let path = body.world.state.bodies.path(body.index);
    let flags = [state.is_awake(), !state.is_present(), own.lock_rotation, own.unstoppable];
    let flags = flags.into_iter().fold(state.kind as u64, |all, flag| all << 1 | u64::from(flag));
    let mut hash = mix(hash, u64::from(body.index) << 32 | flags);
    // Adding zero makes the two zeros one.
    hash = (path.center + 0.0).to_array().each(f64::to_bits).into_iter().fold(hash, mix);
    hash = mix_numbers(hash, path.rotation.to_array());
    hash =
        mix_numbers(hash, state.velocity.to_array().into_iter().chain(spin_to_array(state.spin)));
    hash = mix_numbers(hash, [own.gravity_scale, own.damping, own.angular_damping]);
    if let Some((gravity, origin)) = body.world.state.bodies.fields.own_gravity.get(&body.index) {
        hash = origin.to_array().each(f64::to_bits).into_iter().fold(gravity.digest(hash), mix);
    }
    if state.kind.is_pushed() {
        hash = mix_optional(hash, own.mass.map(|mass| [mass]));
        hash = mix_optional(hash, own.center_of_mass.map(|center| center.to_array()));
        hash = mix_optional(hash, own.inertia.map(inertia_to_array));
    }
    if let Some(own) = own.character {
        let Stride { pace, carry, jumping, climb, .. } = own.stride;
        let motion = [own.walk, own.drift, pace, carry].each(|part| part.to_array());
        hash = mix_numbers(mix(hash, jumping.into()), motion.into_iter().flatten());
        hash = own.gait.digest(mix_optional(hash, climb.map(|velocity| velocity.to_array())));
    }
    // A sum, since the order in which pairs were ignored means nothing.
    let ignored = state.ignored.iter().map(|&other| mix(0, other.into()));
    body.colliders().fold(mix(hash, ignored.fold(0, u64::wrapping_add)), |hash, collider| {
        mix(mix_settings(hash, &collider.state().given), collider.shape().digest())
    })
}

/// Adds all of a collider but its shape.
pub(super) fn mix_settings(hash: u64, collider: &Collider) -> u64 {
    let Collider {
        shape: _,
        pose,
        density,
        material,
        ref piece_materials,
        layers,
        mask,
        sensor,
        detail,
        one_way,
        ref field,
        user_data: _,
    } = *collider;
    let hash = field.as_ref().map_or(hash, |field| field.digest(hash));
    let hash = [layers, mask, (detail as u64) << 1 | u64::from(sensor)].into_iter().fold(hash, mix);
    let pose = pose.position.to_array().into_iter().chain(pose.rotation.to_array());
    let hash = mix_numbers(hash, pose.chain([density]));
    let hash = material.mixed_into(mix_optional(hash, one_way.map(|outward| outward.to_array())));
    let pieces = piece_materials.iter().flat_map(|own| own.iter());
    pieces.fold(hash, |hash, (&piece, &own)| own.mixed_into(mix(hash, piece.into())))
}

fn mix_optional<const N: usize>(hash: u64, numbers: Option<[f32; N]>) -> u64 {
    numbers.map_or(mix(hash, u64::MAX), |numbers| mix_numbers(hash, numbers))
}
