//! Shows in 3D.

mod bodies;
mod cannon;
mod dim;
mod rig;

pub(crate) mod bounce;
pub(crate) mod bullets;
pub(crate) mod cameras;
pub(crate) mod car;
pub(crate) mod dig;
pub(crate) mod linear;
pub(crate) mod model;
pub(crate) mod picking;
pub(crate) mod planet;
pub(crate) mod pong;
mod props;
pub(crate) mod pyramid;
pub(crate) mod ragdolls;
pub(crate) mod tabletop;
pub(crate) mod terrain;
pub(crate) mod wrecking_ball;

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

pub(crate) use set::{Set, is_bounded};
