//! The keys that place a shape and set it moving.

use super::dim::engine::Pose;
use super::dim::{NO_ROTATION, Vector};
use crate::error::Result;
use crate::json::Fields;

pub(super) const KEYS: &[&str] = &["shape", "position", "rotation", "scale"];
pub(super) const MOTION_KEYS: &[&str] = &["velocity", "angular_velocity"];

pub(super) fn pose(object: Fields<'_>) -> Result<Pose> {
    let position: Vector = object.required("position")?;
    Ok(Pose::new(position, object.optional("rotation")?.unwrap_or(NO_ROTATION)))
}
