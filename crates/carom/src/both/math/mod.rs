//! Poses, boxes, rays, frames and motions. Nothing here knows a shape.

mod aabb;
mod absolute;
mod frame;
mod motion;
mod pose;
mod ray;
mod stored;

use super::dim;

pub use aabb::Aabb;
pub(crate) use absolute::{DPose, checked_position, is_in_range};
pub(crate) use frame::Frame;
pub(crate) use motion::{Motion, steady_turn};
pub(crate) use pose::unit;
pub use pose::{IntoPose, Pose};
pub(crate) use ray::BoxCast;
pub use ray::Ray;
