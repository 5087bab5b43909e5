//! The model and sprite files that a scene or a query file names, each loaded once.

use std::path::{Path, PathBuf};

use carom::d3::Shape;
use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::json::Node;
use crate::keys::TextOr;
use crate::limits;
use crate::model::Model;
use crate::sources::locate;
use crate::sprites::Sprites;

pub(crate) struct Meshes {
    folder: PathBuf,
    /// By canonical path.
    loaded: HashMap<PathBuf, Loaded>,
    triangles: usize,
    /// The number of the scene or the query that is being read.
    document: u64,
    sprites: Sprites,
}

struct Loaded {
    /// A failure is kept too, since the queries after it go on.
    shape: Result<Shape>,
    triangles: usize,
    last_document: u64,
}

impl Meshes {
    /// For names that are relative to `folder`.
    pub(crate) fn new(folder: &Path) -> Self {
        let (loaded, sprites) = Default::default();
        Self { folder: folder.to_owned(), loaded, triangles: 0, document: 0, sprites }
    }

    /// For the names inside `file`.
    pub(crate) fn beside(file: &Path) -> Self {
        Self::new(file.parent().unwrap_or(file))
    }

    /// Lets the meshes of earlier queries go when there is no room for them.
    pub(crate) fn start_document(&mut self) {
        self.document += 1;
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn sprite(
        &mut self,
        name: &str,
        frame: Option<&TextOr<u32>>,
        at: Node<'_>,
    ) -> Result<carom::d2::Shape> {
        self.sprites.shape(&locate(&self.folder, name), frame, at)
    }

    pub(crate) fn load(&mut self, name: &str) -> Result<Shape> {
        let path = locate(&self.folder, name);
        let key = path.canonicalize().map_err(|error| Error::unreadable(error).in_file(&path))?;
        if let Some(loaded) = self.loaded.get_mut(&key) {
            loaded.last_document = self.document;
            return loaded.shape.clone();
        }
        // A pipe or a terminal would wait for ever.
        let model = match key.is_file() {
            true => Model::open(&path),
            false => Err(Error::new("is not a file")),
        };
        let triangles = model.as_ref().map_or(0, |model| model.triangles.len());
        self.make_room(triangles)?;
        let shape = model.and_then(|model| model.shape()).map_err(|error| error.in_file(&path));
        let last_document = self.document;
        self.loaded.insert(key, Loaded { shape: shape.clone(), triangles, last_document });
        shape
    }

    fn make_room(&mut self, triangles: usize) -> Result<()> {
        let most = limits::TRIANGLES;
        if self.triangles + triangles > most {
            self.loaded.retain(|_, loaded| loaded.last_document == self.document);
            self.triangles = self.loaded.values().map(|loaded| loaded.triangles).sum();
        }
        if self.triangles + triangles > most {
            return Err(Error::new(format_args!("the models come to more than {most} triangles")));
        }
        self.triangles += triangles;
        Ok(())
    }
}
