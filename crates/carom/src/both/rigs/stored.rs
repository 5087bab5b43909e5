//! Rigs as bytes, to go beside a snapshot of their world.

use super::ragdoll::Limb;
use super::vehicle::Hub;
use super::{Ragdoll, Vehicle};
use crate::base::codec::{Reader, Stored, ensure, record};
use crate::base::error::Result;

record!(Limb { name, body, parent, joint, axis, torque });
record!(Ragdoll { limbs }, |own: &Ragdoll| {
    let mut parents = own.limbs.iter().filter_map(|limb| limb.parent);
    ensure(parents.all(|parent| parent < own.limbs.len()), "a bone's parent is not there")
});
record!(Hub { body, joint, radius, load, place, is_driven, is_steered });
record!(Vehicle { chassis, hubs, balance, forward, forces, top_speed, steering });

macro_rules! rigs {
    ($($rig:ty),*) => {$(
        impl $rig {
            /// Its ids and settings, to send or save beside a
            /// [snapshot](super::world::World::to_bytes) of its world.
            pub fn to_bytes(&self) -> Vec<u8> {
                self.to_vec()
            }

            /// The rig of [such bytes](Self::to_bytes), for a world that is made of that snapshot.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
                let from = &mut Reader::new(bytes, u64::MAX, &());
                from.get().and_then(|own| from.finish().map(|()| own)).map_err(|error| *error)
            }
        }
    )*};
}

rigs!(Ragdoll, Vehicle);
