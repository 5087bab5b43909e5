//! A level as a game sees it.

use carom::BodyId;
use serde::Serialize;
use serde_json::Value;

use crate::d2;

/// Tiled's custom properties, or LDtk's fields.
pub type Properties = serde_json::Map<String, Value>;

/// A Tiled map or an LDtk project, in the editor's pixels, with y down.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The world, with a named body for each layer and each object that collides, and a camera
    /// called `level` that sees them all.
    #[serde(skip)]
    pub scene: d2::Scene,
    /// The cells that are not empty, over all the layers.
    pub tiles: u64,
    /// Those of a Tiled map.
    pub properties: Properties,
    /// The levels of an LDtk project.
    pub rooms: Vec<Room>,
    /// The layers of tiles, IntGrid values, objects and entities, from the lowest.
    pub layers: Vec<Layer>,
    /// Every object or entity, layer by layer.
    pub objects: Vec<LevelObject>,
    /// What may not be as its author meant.
    pub warnings: Vec<String>,
}

impl Level {
    /// The first object of this name.
    pub fn object(&self, name: &str) -> Option<&LevelObject> {
        self.objects.iter().find(|object| object.name == name)
    }
}

/// One level of an LDtk project.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Room {
    /// Its iid.
    pub id: String,
    /// Its identifier.
    pub name: String,
    /// The identifier of its world, in a project that has several.
    pub world: String,
    /// Its depth in that world.
    pub depth: i32,
    /// Its top left corner.
    pub min: [f32; 2],
    /// Its bottom right corner.
    pub max: [f32; 2],
    /// Its fields.
    pub properties: Properties,
}

/// A layer, and what became of its cells or its objects.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Layer {
    /// After those of its groups or of its LDtk level, with `/` between them.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Its cells that are not empty.
    pub tiles: u64,
    /// How many objects it has.
    pub objects: u64,
    /// How many of either are solid.
    pub solid: u64,
    /// How many are one-way.
    pub one_way: u64,
    /// How many are sensors.
    pub sensors: u64,
    /// Its own properties.
    pub properties: Properties,
    /// The body of its solid and one-way cells. Its first collider is a tile map, whose kinds have
    /// the tile's id or the IntGrid value as their `user_data`.
    #[serde(skip)]
    pub body: Option<BodyId>,
}

/// An object of Tiled or an entity of LDtk, with its offsets and its template applied.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelObject {
    /// Tiled's number or LDtk's iid, as the properties that refer to it have it.
    pub id: Value,
    /// An entity's is its field `name`, or else its class.
    pub name: String,
    /// A tile object with none has its tile's. An entity's is its identifier.
    pub class: String,
    /// The [name](Layer::name) of its layer.
    pub layer: String,
    /// How it is drawn.
    pub outline: Outline,
    /// The point that it turns about, which is an entity's pivot.
    pub position: [f32; 2],
    /// In radians from +x to +y, which is clockwise on the screen.
    pub rotation: f32,
    /// Its width and height in the editor.
    pub size: [f32; 2],
    /// The top left corner of the box around its outline.
    pub min: [f32; 2],
    /// The bottom right corner of that box.
    pub max: [f32; 2],
    /// The corners of its outline, in the world. A round one has none.
    pub points: Vec<[f32; 2]>,
    /// A tile object's id in the map, with no flips.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<u32>,
    /// What a text object says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Whether it and its layer are shown. Hidden things collide all the same.
    pub visible: bool,
    /// An entity's tags.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Its own, over those of its template, over those of its tile.
    pub properties: Properties,
    /// How it collides.
    pub role: Role,
    /// Its body, whose `user_data` is its index among the objects.
    #[serde(skip)]
    pub body: Option<BodyId>,
}

/// How an object is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outline {
    /// On an isometric map it lies along the grid.
    #[default]
    Rectangle,
    /// An ellipse or a circle.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A position alone.
    Point,
    /// A closed outline, which may be concave.
    Polygon,
    /// An open one.
    Polyline,
    /// The image of a tile.
    Tile,
    /// A box of text.
    Text,
}

/// How a part of a level collides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It is not in the world.
    #[default]
    Empty,
    /// It reports what enters it, and stops nothing.
    Sensor,
    /// It stops only what comes from the top of the screen.
    OneWay,
    /// It stops everything.
    Solid,
}
