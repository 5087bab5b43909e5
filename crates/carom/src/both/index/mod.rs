//! The structures that find boxes quickly. Nothing here knows a shape.

#[cfg(test)]
mod brute;
mod bvh;
mod frustum;
mod grid;
mod hash;
mod node;
mod packed;
mod probe;
mod queries;
mod tree;

#[cfg(test)]
use super::testing;
use super::{dim, math};

pub use bvh::Bvh;
pub(crate) use bvh::Mapping;
pub use frustum::Frustum;
pub(crate) use frustum::Plane;
pub use grid::{Cell, Grid};
pub use hash::SpatialHash;
pub(crate) use packed::{pack, unpack};
pub use queries::ItemHit;
pub(crate) use tree::Tree;
