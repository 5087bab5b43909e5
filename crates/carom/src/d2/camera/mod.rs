//! The 2D camera and its rigs. Nothing here knows a world.

#[path = "../../both/camera/common.rs"]
mod common;
mod view;

use super::{dim, index};

pub use view::Camera;
