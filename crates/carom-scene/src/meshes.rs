//! The model files that a scene or a query file names, each loaded once.

use std::path::{Path, PathBuf};

use carom::d3::Shape;
use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::model::Model;

pub(crate) struct Meshes {
    folder: PathBuf,
    /// By canonical path. Failures are kept too, since the queries after one go on.
    loaded: HashMap<PathBuf, Result<Shape>>,
}

impl Meshes {
    /// For names that are relative to `folder`.
    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), loaded: HashMap::default() }
    }

    /// For the names inside `file`.
    pub(crate) fn beside(file: &Path) -> Self {
        Self::new(file.parent().unwrap_or(file))
    }

    pub(crate) fn load(&mut self, name: &str) -> Result<Shape> {
        let mut path = self.folder.join(name);
        if !path.exists() {
            // The name may have been written on Windows.
            path = self.folder.join(name.replace('\\', "/"));
        }
        let key = path.canonicalize().map_err(|error| Error::unreadable(error).in_file(&path))?;
        let load = || Model::open(&path)?.shape().map_err(|error| error.in_file(&path));
        self.loaded.entry(key).or_insert_with(load).clone()
    }
}
