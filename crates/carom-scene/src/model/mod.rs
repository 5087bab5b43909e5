//! Model files, read into welded triangles.

mod assembly;
mod face;
mod gltf;
mod obj;
mod stl;
mod survey;
#[cfg(test)]
mod tests;

use std::path::Path;

use carom::d3::Shape;

use crate::error::{Error, Result, quoted};
use crate::text;
use assembly::Assembly;
pub use assembly::ModelNode;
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

/// The surface of a glTF, OBJ or STL file.
///
/// ```
/// use carom::d3::{Limits, Ray};
/// use carom_scene::Model;
///
/// let text = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4";
/// let square = Model::parse(text.into(), "obj")?.shape()?.scaled([3.0, 3.0, 1.0])?;
/// let ray = Ray::new([2.0, 2.0, 5.0], [0.0, 0.0, -1.0]);
/// let hit = square.at([0.0; 3]).cast_ray(ray, Limits::default())?;
/// assert_eq!(hit.map(|hit| hit.distance), Some(5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// Each position that a triangle uses, once.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, counter-clockwise from the front. Triangles of no area are kept.
    pub triangles: Vec<[u32; 3]>,
}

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

/// Reads three coordinates from the words of a text format.
fn position<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<[f32; 3]> {
    let mut coordinate = || {
        let word = words.next().ok_or_else(|| Error::new("a vertex needs three coordinates"))?;
        // Exporters that follow the user's locale write a decimal comma.
        let value = word.parse::<f32>().or_else(|_| word.replacen(',', ".", 1).parse());
        let value = value.ok().filter(|value| value.is_finite());
        value.ok_or_else(|| Error::new(format_args!("{} is not a finite f32", quoted(word))))
    };
    Ok([coordinate()?, coordinate()?, coordinate()?])
}
