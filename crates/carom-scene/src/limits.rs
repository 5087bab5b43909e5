//! What the readers refuse, so that no file can exhaust the memory or the stack.

/// Bytes in a scene file, a model file or one line of a query file.
pub(crate) const BYTES: usize = 256 << 20;
/// Keys and values in a scene or a query. Each takes 24 bytes while it is read.
pub(crate) const VALUES: usize = 24_000_000;
/// Lists and objects inside one another. A compound takes three levels.
pub(crate) const DEPTH: usize = 64;
/// Bodies in a scene, and colliders too.
pub(crate) const BODIES: usize = 500_000;
/// Colliders of one body.
pub(crate) const COLLIDERS_ON_A_BODY: usize = 10_000;
/// Actions of one body.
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
