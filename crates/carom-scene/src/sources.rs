//! Where the file that a shape came from is, and its name as seen from another folder.

use std::path::{Component, Path, PathBuf};

use carom_text::Inputs;

use crate::error::{Error, Result};
use crate::keys::TextOr;
use crate::{disk, text};

/// The file that `name` stands for in a scene in `folder`.
pub(crate) fn locate(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name);
    // The name may have been written on Windows.
    let path = if disk::exists(&path) { path } else { folder.join(name.replace('\\', "/")) };
    Inputs::note(&path);
    path
}

/// The bytes of a file that another one names.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    // A pipe or a terminal would wait for ever.
    if disk::exists(path) && !disk::is_file(path) {
        return Err(Error::new("is not a file"));
    }
    text::read_file(path)
}

pub(crate) struct Source {
    /// That of the scene, made real at once: the working folder may change before it is saved.
    folder: Option<PathBuf>,
    /// As the scene gave it. Links in it are kept, since they are how its author reaches the file.
    name: String,
    /// Which part of a sprite file it is.
    pub(crate) frame: Option<TextOr<u32>>,
    /// The height of white in a height map.
    pub(crate) height_scale: Option<f32>,
}

impl Source {
    pub(crate) fn new(
        folder: &Path,
        name: &str,
        frame: Option<TextOr<u32>>,
        height_scale: Option<f32>,
    ) -> Self {
        Self { folder: real(folder), name: name.to_owned(), frame, height_scale }
    }

    /// Its name for a scene in `folder`. It has none if it is gone, or if its path is not Unicode.
    pub(crate) fn name_from(&self, folder: &Path) -> Option<String> {
        let (mut to, from) = (self.folder.clone()?, real(folder)?);
        let path = Some(locate(&to, &self.name)).filter(|path| path.exists())?;
        if Path::new(&self.name).has_root() {
            return Some(self.name.clone());
        }
        // Both folders are real, so a `..` from either leads to its parent by name.
        let name = path.strip_prefix(&to).ok()?.components();
        let mut name = name.filter(|&part| part != Component::CurDir).peekable();
        while name.next_if_eq(&Component::ParentDir).is_some() {
            to.pop();
        }
        to.extend(name);
        let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
        if shared == 0 {
            // They are on different drives.
            return to.to_str().map(str::to_owned);
        }
        let up = from.components().skip(shared).map(|_| Some(".."));
        let down = to.components().skip(shared).map(|part| part.as_os_str().to_str());
        let parts: Vec<_> = up.chain(down).collect::<Option<_>>()?;
        Some(if parts.is_empty() { ".".to_owned() } else { parts.join("/") })
    }
}

/// An absolute path with no links in it. The folder of a bare file name is empty.
fn real(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok().filter(|_| disk::store().is_none())
}
