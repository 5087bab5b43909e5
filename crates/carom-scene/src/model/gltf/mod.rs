//! glTF 2.0, as JSON or in its binary container: the triangles of the default scene, at rest.
//!
//! The schema is `gltf-json`'s. The bytes are read here, so that every offset and count is checked,
//! and so that only the buffers that hold triangles are opened.

mod accessor;
mod buffer;
mod compressed;
mod document;
mod primitive;
mod scene;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::assembly::Assembly;
use crate::error::Result;

pub(super) fn read(bytes: Vec<u8>, folder: Option<&Path>) -> Result<Assembly> {
    let (document, binary) = document::read(bytes)?;
    let buffers = buffer::Buffers::new(&document, binary, folder);
    scene::assemble(&document, &mut accessor::Accessors::new(&document, buffers))
}
