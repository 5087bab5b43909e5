//! The 2D camera and its rigs. Nothing here knows a world.

#[path = "../../both/camera/common.rs"]
mod common;
mod follow;
#[path = "../../both/camera/parts.rs"]
mod parts;
#[path = "../../both/camera/shake.rs"]
mod shake;
#[path = "../../both/camera/smoothing.rs"]
mod smoothing;
mod snapping;
#[path = "../../both/camera/transition.rs"]
mod transition;
mod turn;
mod view;

use super::{dim, index, math};

pub use follow::Follow;
pub use shake::Shake;
pub use snapping::Snapped;
pub use transition::Transition;
pub use view::Camera;
