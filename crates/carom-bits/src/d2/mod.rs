//! The scenes in 2D.

mod dim;

#[path = "../both/asking.rs"]
mod asking;
#[path = "../both/bodies.rs"]
mod bodies;
#[path = "../both/jointed.rs"]
mod jointed;
#[path = "../both/play.rs"]
mod play;
#[path = "../both/table.rs"]
mod table;
#[path = "../both/worlds.rs"]
mod worlds;

use carom::d2 as engine;
pub use table::rows;
