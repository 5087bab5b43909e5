//! A world as it is seen: culling, picking, debug lines and heat maps. Nothing here changes it.

mod culling;
mod drawing;
mod drawn;
mod heat;
mod picking;

use super::{body, camera, dim, index, math, query, shape, sight, world};

pub use drawing::{Drawing, Line, Mark};
pub use heat::{HeatCell, HeatMap};
pub use picking::{Pick, Picked};
