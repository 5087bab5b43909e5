//! Collision detection for 2D and 3D games, where nothing tunnels.
//!
//! [`d2`] and [`d3`] hold the same types under the same names.

mod base;
pub mod d2;
pub mod d3;

pub use base::error::{Error, Result};
pub use base::id::{BodyId, ColliderId};
pub use base::screen::{Clip, Panel, Target, Under, Viewport};
pub use base::stage::Stage;
pub use glam;
