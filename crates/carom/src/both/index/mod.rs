//! Poses, boxes and rays, and the structures that find boxes quickly. Nothing here knows a shape.

mod aabb;
#[cfg(test)]
mod brute;
mod bvh;
mod frustum;
mod grid;
mod hash;
mod node;
mod packed;
mod pose;
mod probe;
mod queries;
mod ray;
mod tree;

use super::dim;
#[cfg(test)]
use super::testing;

pub use aabb::Aabb;
pub use bvh::Bvh;
pub(crate) use bvh::Mapping;
pub use frustum::Frustum;
pub(crate) use frustum::Plane;
pub use grid::{Cell, Grid};
pub use hash::SpatialHash;
pub(crate) use packed::{pack, unpack};
pub use pose::{IntoPose, Pose};
pub use queries::ItemHit;
pub(crate) use ray::BoxCast;
pub use ray::Ray;
pub(crate) use tree::Tree;
