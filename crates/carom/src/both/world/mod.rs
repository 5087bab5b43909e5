//! The front door: making a world, editing it, stepping it and asking it questions.

mod body_mut;
mod body_ref;
mod builder;
mod calls;
mod characters;
mod colliders;
mod contacts;
mod digest;
mod edit;
mod explosion;
mod fields;
mod filter;
mod forces;
mod goals;
mod ground;
mod joint_ref;
mod joints;
mod loads;
mod origin;
mod queries;
mod recording;
mod replay;
mod settings;
mod snapshot;
mod steering;
mod stepping;
mod store;
mod sweeps;
mod trace;

#[cfg(test)]
use super::testing;
use super::{
    angles, body, broad_phase, character, dim, field, joint, math, narrow_phase, query, shape,
    shapes, state, step,
};

pub use body_mut::BodyMut;
pub use body_ref::{BodyRef, ColliderRef};
pub use builder::WorldBuilder;
pub(crate) use calls::Call;
pub use characters::Slid;
pub use contacts::BodyContact;
pub use explosion::Explosion;
pub use filter::Filter;
pub use joint_ref::{JointRef, JointSettings};
pub use joints::JointMut;
pub use queries::{Found, Touching};
pub use replay::Replay;
pub use settings::{BodySettings, CharacterSettings, ColliderSettings, WorldSettings};
pub use snapshot::Mismatch;
pub use store::World;
pub use trace::Trace;

#[cfg(test)]
mod tests;
