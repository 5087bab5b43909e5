//! Collision detection for 2D and 3D games, where nothing tunnels.
//!
//! [`d2`] and [`d3`] hold the same types under the same names.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `threads` (default) | Steps on the current rayon pool |
//! | `mint` | Conversions from results to `mint`'s types. Arguments take those without it |
//! | `serde` | Serialising vectors, poses, boxes, rays, ids, events, kinds, details and tiles. The crate `carom-scene` saves a whole world |

mod base;
pub mod d2;
pub mod d3;

pub use base::error::{Error, Result};
pub use base::id::{BodyId, ColliderId};
pub use base::screen::{Clip, Panel, Target, Under, Viewport};
pub use base::stage::Stage;
pub use glam;
