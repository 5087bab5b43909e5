//! The tests that are written once for both dimensions.

mod drawing;
mod edits;
mod events;
mod faults;
mod game;
mod hierarchy;
mod joints;
mod motion;
mod pauses;
mod queries;
mod rigs;
mod rollback;

pub use std::time::Duration;

pub use bevy_app::prelude::*;
pub use bevy_ecs::prelude::*;
pub use bevy_math::prelude::*;
pub use bevy_time::prelude::*;
pub use bevy_transform::prelude::*;
pub use game::*;

pub use super::dim::*;
