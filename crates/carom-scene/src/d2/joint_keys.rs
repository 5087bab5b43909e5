//! The keys of a joint in the plane.

use super::dim::engine::{self, Axis, JointRef};

super::format::joints! {
    axes { x: X, y: Y, about_z: AboutZ, }
}

/// The plane has no keys of its own.
pub(super) fn apply(_: &Edit, joint: engine::Joint) -> engine::Joint {
    joint
}

pub(super) fn record(_: &mut Edit, _: JointRef<'_>) {}
