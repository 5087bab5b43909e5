//! Poses, boxes and rays, and the structures that find boxes quickly. Nothing here knows a shape.

mod aabb;
mod pose;
mod ray;

use super::dim;
#[cfg(test)]
use super::testing;

pub use aabb::Aabb;
pub use pose::Pose;
pub(crate) use ray::BoxCast;
pub use ray::Ray;
