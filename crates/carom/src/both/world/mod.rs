//! The front door: making a world, editing it, stepping it and asking it questions.

mod body_mut;
mod body_ref;
mod builder;
mod edit;
mod filter;
mod local_edit;
mod queries;
mod stepping;

#[cfg(test)]
use super::testing;
use super::{body, dim, index, query, shape, step};

pub use body_mut::BodyMut;
pub use body_ref::{BodyContact, BodyRef, ColliderRef};
pub use builder::WorldBuilder;
pub use filter::Filter;
pub use queries::{Found, Touching};
pub use stepping::World;

#[cfg(test)]
mod tests;
