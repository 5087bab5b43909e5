//! The degrees of freedom of a body in the plane.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// A way to move: along an axis, or about one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum DofAxis {
    /// Along x.
    X,
    /// Along y.
    Y,
    /// About z.
    AboutZ,
}

impl DofAxis {
    /// Every one, in the order of carom's own.
    pub(super) const ALL: &[Self] = &[Self::X, Self::Y, Self::AboutZ];
}
