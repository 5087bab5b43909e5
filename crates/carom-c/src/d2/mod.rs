//! The library in 2D.

macro_rules! prefix {
    () => {
        "carom2_"
    };
}

macro_rules! type_prefix {
    () => {
        "Carom2"
    };
}

mod dim;
#[path = "../both/math.rs"]
mod math;

mod own_shapes;
#[path = "../both/shapes.rs"]
mod shapes;
mod sprites;
#[path = "../both/terrain.rs"]
mod terrain;
mod tiles;

#[path = "../both/materials.rs"]
mod materials;

#[path = "../both/world.rs"]
mod world;

#[path = "../both/bodies.rs"]
mod bodies;
#[path = "../both/characters.rs"]
mod characters;
#[path = "../both/colliders.rs"]
mod colliders;
#[path = "../both/events.rs"]
mod events;
#[path = "../both/fields.rs"]
mod fields;
#[path = "../both/joints.rs"]
mod joints;

#[path = "../both/pairs.rs"]
mod pairs;
#[path = "../both/queries.rs"]
mod queries;

#[path = "../both/cameras.rs"]
mod cameras;
mod own_cameras;
#[path = "../both/picking.rs"]
mod picking;

#[path = "../both/scenes.rs"]
mod scenes;
#[path = "../both/snapshots.rs"]
mod snapshots;

use carom::d2 as engine;
use carom_scene::Scene::D2 as OwnScene;
use carom_scene::d2::Scene;

use self::dim::*;
use self::math::*;
use self::shapes::Shape;
use self::world::World;
use crate::common::*;
use crate::pointers::*;
use crate::status::*;
