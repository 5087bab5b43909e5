//! What the readers refuse, so that no file can exhaust the memory or the stack.

/// Bytes in a scene file, a model file or one line of a query file.
pub(crate) const BYTES: usize = 256 << 20;
/// Keys and values in a scene or a query. Each takes 24 bytes while it is read.
pub(crate) const VALUES: usize = 32_000_000;
/// Lists and objects inside one another. A compound takes three levels.
pub(crate) const DEPTH: usize = 64;
/// Bodies in a scene.
pub(crate) const BODIES: usize = 1_000_000;
/// Cameras in a scene.
pub(crate) const CAMERAS: usize = 1_000;
/// Triangles in a model.
pub(crate) const TRIANGLES: usize = 5_000_000;
/// Corners of one face of a model. Ear clipping is quadratic at worst.
pub(crate) const FACE_CORNERS: usize = 10_000;
