//! Model files, read into welded triangles.

mod face;
mod obj;
mod stl;
#[cfg(test)]
mod tests;

use std::path::Path;

use foldhash::HashMap;

use crate::error::{Error, Result, quoted};
use crate::{limits, text};

/// Adds the triangles of a file's contents.
type Format = fn(Vec<u8>, &mut Welder) -> Result<()>;

/// Each format, by its extension.
const FORMATS: [(&str, Format); 2] = [("obj", obj::read), ("stl", stl::read)];

/// The surface of a model file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// Each position that a triangle uses, once.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, wound as in the file. Triangles of no area are kept.
    pub triangles: Vec<[u32; 3]>,
}

impl Model {
    /// Reads an OBJ or STL file, chosen by its extension in any case.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed, is too large or has no triangles.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let model = text::read_file(path).and_then(|bytes| Self::parse(bytes, &extension));
        model.map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a file that has this `extension`, such as `"obj"`.
    ///
    /// # Errors
    /// As for [`Model::open`].
    pub fn parse(bytes: Vec<u8>, extension: &str) -> Result<Self> {
        let Some((_, read)) = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(extension))
        else {
            let known = FORMATS.map(|(name, _)| name).join(" or ");
            let found = quoted(extension);
            return Err(Error::new(format_args!("the extension must be {known}, but is {found}")));
        };
        let mut welder = Welder::default();
        read(bytes, &mut welder)?;
        if welder.model.triangles.is_empty() {
            return Err(Error::new("has no triangles"));
        }
        Ok(welder.model)
    }
}

/// Gathers triangles, and gives corners at the same position the same index.
#[derive(Default)]
struct Welder {
    model: Model,
    indices: HashMap<[u32; 3], u32>,
}

impl Welder {
    fn add(&mut self, corners: [[f32; 3]; 3]) -> Result<()> {
        check_triangle_count(self.model.triangles.len() + 1)?;
        let triangle = corners.map(|corner| {
            // Adding zero turns -0 into 0, which has other bits.
            let corner = corner.map(|coordinate| coordinate + 0.0);
            *self.indices.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                self.model.vertices.push(corner);
                self.model.vertices.len() as u32 - 1
            })
        });
        self.model.triangles.push(triangle);
        Ok(())
    }
}

fn check_triangle_count(count: usize) -> Result<()> {
    if count > limits::TRIANGLES {
        return Err(Error::new(format_args!("more than {} triangles", limits::TRIANGLES)));
    }
    Ok(())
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
