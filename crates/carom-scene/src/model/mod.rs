//! Model files, read into welded triangles.

mod assembly;
mod face;
mod gltf;
mod obj;
mod stl;
mod survey;
#[cfg(test)]
mod tests;
mod words;

use std::path::Path;

use carom::d3::Shape;

use crate::error::{Error, Result, quoted};
use crate::text;
use assembly::Assembly;
pub use assembly::{Model, ModelNode};
pub use survey::Survey;

/// Reads a file's contents. The files that it names are in the folder, if there is one.
type Format = fn(Vec<u8>, Option<&Path>) -> Result<Assembly>;

/// Each format, by its extension.
const FORMATS: [(&str, Format); 4] = [
    ("glb", gltf::read),
    ("gltf", gltf::read),
    ("obj", |bytes, _| obj::read(bytes)),
    ("stl", |bytes, _| stl::read(bytes)),
];

impl Model {
    /// Reads a whole file as one mesh. Its extension, in any case, gives the format. Of a glTF file
    /// this is the default scene, with skins at rest and default morph weights.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed, is too large or has no triangles.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        open(path.as_ref(), Assembly::into_model)
    }

    /// Reads the contents of a file that has this `extension`, such as `"glb"`. It opens no other
    /// file, so a glTF file must hold its buffers.
    ///
    /// # Errors
    /// As for [`Model::open`].
    pub fn parse(bytes: Vec<u8>, extension: &str) -> Result<Self> {
        read(bytes, extension, None)?.into_model()
    }

    /// Reads a file as its parts: the nodes of a glTF scene that have triangles, the objects and
    /// groups of an OBJ file, or the solids of an STL file.
    ///
    /// # Errors
    /// As for [`Model::open`].
    pub fn open_nodes(path: impl AsRef<Path>) -> Result<Vec<ModelNode>> {
        open(path.as_ref(), Assembly::into_nodes)
    }

    /// As [`Model::open_nodes`], from bytes as for [`Model::parse`].
    ///
    /// # Errors
    /// As for [`Model::open`].
    pub fn parse_nodes(bytes: Vec<u8>, extension: &str) -> Result<Vec<ModelNode>> {
        read(bytes, extension, None)?.into_nodes()
    }

    /// A [mesh](Shape::mesh) of these triangles, in their order.
    ///
    /// # Errors
    /// If the fields were changed to something that a mesh refuses.
    pub fn shape(&self) -> Result<Shape> {
        Shape::mesh(self.vertices.iter().copied(), self.triangles.iter().copied())
            .map_err(Error::new)
    }
}

fn open<T>(path: &Path, finish: fn(Assembly) -> Result<T>) -> Result<T> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let assembly = text::read_file(path).and_then(|bytes| read(bytes, &extension, path.parent()));
    assembly.and_then(finish).map_err(|error| error.in_file(path))
}

fn read(bytes: Vec<u8>, extension: &str, folder: Option<&Path>) -> Result<Assembly> {
    let Some((_, read)) = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(extension))
    else {
        let (known, found) = (FORMATS.map(|(name, _)| name).join(", "), quoted(extension));
        return Err(Error::new(format_args!(
            "the extension must be one of {known}, but is {found}"
        )));
    };
    let assembly = read(bytes, folder)?;
    if assembly.is_empty() { Err(Error::new("has no triangles")) } else { Ok(assembly) }
}
