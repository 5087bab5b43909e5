//! Vehicles and ragdolls, which become child entities with plain bodies and joints.

mod ragdoll;
mod vehicle;
mod workshop;

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::sync::{Faults, Prepare, PrepareSystems};
use super::{Collider, DofAxis, JointKind, components, dim, engine, state};

use components::{Ragdoll, Vehicle};
pub use workshop::RigPart;
use workshop::{assemble, dismantle, drive, switch};

pub(super) fn build(app: &mut App) {
    let vehicles = (assemble::<Vehicle>, drive::<Vehicle>).chain_ignore_deferred();
    let ragdolls = (assemble::<Ragdoll>, drive::<Ragdoll>).chain_ignore_deferred();
    let rigs = (vehicles, ragdolls).chain_ignore_deferred();
    let switches = (switch::<Vehicle>, switch::<Ragdoll>).chain_ignore_deferred();
    app.register_type::<RigPart>()
        .add_observer(dismantle::<Vehicle>)
        .add_observer(dismantle::<Ragdoll>)
        .add_systems(Prepare, (rigs, switches).chain().in_set(PrepareSystems::Rigs));
}
