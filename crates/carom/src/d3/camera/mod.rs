//! The 3D camera and its rigs. Nothing here knows a world.

#[path = "../../both/camera/common.rs"]
mod common;
mod spaces;
mod view;

use super::{dim, index};

pub use view::{Camera, Lens};
