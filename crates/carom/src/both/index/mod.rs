//! Poses, boxes and rays, and the structures that find boxes quickly. Nothing here knows a shape.

mod aabb;
#[cfg(test)]
mod brute;
mod bvh;
mod node;
mod pose;
mod probe;
mod ray;

use super::dim;
#[cfg(test)]
use super::testing;

pub use aabb::Aabb;
pub use bvh::Bvh;
pub use pose::Pose;
pub(crate) use ray::BoxCast;
pub use ray::Ray;
