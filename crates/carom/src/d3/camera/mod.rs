//! The 3D camera and its rigs. Nothing here knows a world.

mod angles;
#[path = "../../both/camera/common.rs"]
mod common;
mod first_person;
mod optics;
mod orbit;
#[path = "../../both/camera/parts.rs"]
mod parts;
#[path = "../../both/camera/shake.rs"]
mod shake;
#[path = "../../both/camera/smoothing.rs"]
mod smoothing;
mod spaces;
#[path = "../../both/camera/transition.rs"]
mod transition;
mod turn;
mod view;

use super::{dim, index, math};

pub use first_person::FirstPerson;
pub use orbit::Orbit;
pub(super) use parts::around;
pub use shake::Shake;
pub(super) use smoothing::Smoothing;
pub use transition::Transition;
pub use view::{Camera, Lens};
