//! The model, terrain and sprite files that a scene or a query file names, each loaded once.

use std::path::{Path, PathBuf};

use carom::d3::Shape;
use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::json::Node;
use crate::keys::TextOr;
use crate::model::Model;
use crate::sources::locate;
use crate::sprites::Sprites;
use crate::{disk, limits};

pub(crate) struct Meshes {
    folder: PathBuf,
    /// By canonical path.
    loaded: HashMap<(PathBuf, Reading), Loaded>,
    triangles: usize,
    /// The number of the scene or the query that is being read.
    document: u64,
    sprites: Sprites,
}

/// What a file is read as, with the bits of the sizes that go into its shape.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    Mesh,
    Heights([u32; 3]),
    Voxels([u32; 3]),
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
        let open = |path: &Path| Model::open(path).map(|model| (model.triangles.len(), model));
        self.load_with(name, Reading::Mesh, open, |model| model.shape()).map(|(shape, _)| shape)
    }

    /// `open` gives a file's contents, and the number of triangles that take as much memory as its
    /// shape will. That number comes back with the shape.
    pub(crate) fn load_with<T>(
        &mut self,
        name: &str,
        reading: Reading,
        open: impl FnOnce(&Path) -> Result<(usize, T)>,
        make: impl FnOnce(T) -> Result<Shape>,
    ) -> Result<(Shape, usize)> {
        let path = locate(&self.folder, name);
        let key =
            disk::canonical(&path).map_err(|error| Error::unreadable(error).in_file(&path))?;
        let key = (key, reading);
        if let Some(loaded) = self.loaded.get_mut(&key) {
            loaded.last_document = self.document;
            return loaded.shape.clone().map(|shape| (shape, loaded.triangles));
        }
        // A pipe or a terminal would wait for ever.
        let model = match disk::is_file(&key.0) {
            true => open(&path),
            false => Err(Error::new("is not a file")),
        };
        let triangles = model.as_ref().map_or(0, |&(triangles, _)| triangles);
        self.make_room(triangles)?;
        let shape = model.and_then(|(_, model)| make(model)).map_err(|error| error.in_file(&path));
        let last_document = self.document;
        self.loaded.insert(key, Loaded { shape: shape.clone(), triangles, last_document });
        shape.map(|shape| (shape, triangles))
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
