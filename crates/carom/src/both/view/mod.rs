//! A world as it is seen: culling, picking, debug lines and heat maps. Nothing here changes it.

mod culling;
mod drawing;
mod drawn;
mod heat;
mod joints;
mod picking;

use super::{angles, body, camera, dim, index, joint, math, query, shape, sight, world};

pub use drawing::{Drawing, Line, Mark};
pub use heat::{HeatCell, HeatMap};
pub use picking::{Pick, Picked};
