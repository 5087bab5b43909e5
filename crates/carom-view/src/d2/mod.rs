//! Shows in 2D.

mod bodies;
mod dim;
mod rig;

pub(crate) mod crowds;
pub(crate) mod heatmap;
pub(crate) mod level;
pub(crate) mod platformer;
pub(crate) mod scooter;
pub(crate) mod sprite;

#[allow(dead_code, reason = "only the 3D demos draw trails and sparks")]
#[path = "../both/canvas.rs"]
mod canvas;
#[path = "../both/controls.rs"]
mod controls;
#[path = "../both/game.rs"]
mod game;
#[path = "../both/hand.rs"]
mod hand;
#[path = "../both/heat.rs"]
mod heat;
#[path = "../both/inspect.rs"]
mod inspect;
#[path = "../both/moment.rs"]
mod moment;
#[path = "../both/player.rs"]
mod player;
#[path = "../both/set.rs"]
mod set;
#[path = "../both/tether.rs"]
mod tether;
#[path = "../both/timeline.rs"]
mod timeline;

pub(crate) use set::Set;
