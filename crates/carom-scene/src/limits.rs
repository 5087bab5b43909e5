//! What the readers refuse, so that no file can exhaust the memory or the stack.

use crate::error::{Error, Result};

/// Bytes in a scene file, a model file or one line of a query file.
pub(crate) const BYTES: usize = 256 << 20;
/// Keys and values in a scene or a query. Each takes 24 bytes while it is read.
pub(crate) const VALUES: usize = 24_000_000;
/// Lists and objects inside one another. A compound takes three levels.
pub(crate) const DEPTH: usize = 64;
/// Bodies in a scene, and colliders too.
pub(crate) const BODIES: usize = 500_000;
/// Joints in a scene.
pub(crate) const JOINTS: usize = 500_000;
/// Colliders of one body.
pub(crate) const COLLIDERS_ON_A_BODY: usize = 10_000;
/// Actions of one body or one joint.
pub(crate) const ACTIONS: usize = 100_000;
/// Shapes and names inside one another: room for the 32 shapes that the library allows, each named.
pub(crate) const SHAPE_DEPTH: usize = 72;
/// Points of one convex shape.
pub(crate) const HULL_POINTS: usize = 100_000;
/// The bytes that a scene or a query is reckoned to take, with its text. It leaves as much again
/// for the building of one shape.
pub(crate) const MEMORY: u64 = 1 << 30;
/// The reckoned bytes beyond which no model file is opened. The largest takes 1,310 MiB to read.
pub(crate) const MEMORY_BEFORE_A_MODEL: u64 = 700 << 20;
/// Pieces that are read to bound and to weigh shapes. This limits time, not memory.
pub(crate) const VISITED_PIECES: u64 = 200_000_000;
/// Cameras in a scene.
pub(crate) const CAMERAS: usize = 1_000;
/// Triangles in a mesh or points in a polyline, and triangles in all the models of a file.
pub(crate) const TRIANGLES: usize = 5_000_000;
/// Vertices in all the sprite files of a scene or a query file.
pub(crate) const SPRITE_VERTICES: usize = 1_000_000;
/// Corners of one face of a model. Ear clipping is quadratic at worst.
pub(crate) const FACE_CORNERS: usize = 10_000;
/// Placed meshes in a model, instances included.
pub(crate) const NODES: usize = 1_000_000;
/// The size of a coordinate in a model: the most that a shape accepts.
pub(crate) const COORDINATE: f32 = 1e9;
/// Objects in the JSON of a glTF file. Each takes up to a kilobyte.
pub(crate) const GLTF_OBJECTS: usize = 1_000_000;
/// Values in the JSON of a glTF file.
pub(crate) const GLTF_VALUES: usize = 8_000_000;
/// Numbers that are decoded from a glTF file's accessors, or combined to pose its vertices.
pub(crate) const GLTF_NUMBERS: usize = 100_000_000;
/// Elements and attributes in an XML file. Each takes about a hundred bytes.
pub(crate) const XML_PARTS: usize = 8_000_000;
/// Cells in all the layers of a level, empty ones included. So many fit in `MEMORY` as tile maps.
pub(crate) const LEVEL_CELLS: usize = 25_000_000;
/// Files that a level names.
pub(crate) const LEVEL_FILES: usize = 100_000;
/// Files of a level that name one another. A template, its tile set and that one's template are three.
pub(crate) const LEVEL_FILE_DEPTH: usize = 8;
/// Tile sets of one map.
pub(crate) const TILESETS: usize = 4096;
/// Samples of a height map: 4097 by 4097.
pub(crate) const HEIGHTS: usize = 4097 * 4097;
/// Voxels in a MagicaVoxel file, instances included: one model of the largest size, filled.
pub(crate) const VOXELS: usize = 1 << 24;
/// Cubes of 8 by 8 by 8 cells that they lie in. A shape takes memory for each.
pub(crate) const VOXEL_CUBES: usize = 1 << 18;
/// Nodes of its scene graph inside one another. A group takes two.
pub(crate) const VOXEL_NODE_DEPTH: usize = 128;
/// How far its models may lie from the origin, in cells.
pub(crate) const VOXEL_COORDINATE: f64 = 1e6;

/// Refuses a `count` of `things` that is over `most`.
pub(crate) fn check(count: usize, most: usize, things: &str) -> Result<()> {
    match count <= most {
        true => Ok(()),
        false => Err(Error::new(format_args!("there are more than {most} {things}"))),
    }
}
