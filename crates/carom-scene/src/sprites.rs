//! The sprite files that a scene or a query file names, each loaded once.

use std::path::{Path, PathBuf};

use carom::d2::Shape;
use carom_sprite::{Colliders, Frame};
use foldhash::HashMap;

use crate::error::{Error, Result, unknown};
use crate::json::Node;
use crate::keys::TextOr;
use crate::{disk, limits};

#[derive(Default)]
pub(crate) struct Sprites {
    /// By canonical path. A failure is kept too, since the queries after it go on.
    loaded: HashMap<PathBuf, Result<Frames>>,
    vertices: usize,
}

struct Frames {
    /// Each with its shape, once that has been asked for.
    all: Vec<(Frame, Option<Shape>)>,
    by_name: HashMap<String, usize>,
}

impl Sprites {
    /// The shape of a frame of the file at `path`, which the object `at` names.
    pub(crate) fn shape(
        &mut self,
        path: &Path,
        choice: Option<&TextOr<u32>>,
        at: Node<'_>,
    ) -> Result<Shape> {
        let file = at.at("file");
        let frames = self.frames(path).map_err(|error| file.error(error))?;
        let (place, count) = (at.get("frame").unwrap_or(file), frames.all.len());
        let index = match choice {
            None => 0,
            Some(TextOr::Other(index)) => *index as usize,
            Some(TextOr::Text(name)) => frames.index(name, place)?,
        };
        let Some((frame, made)) = frames.all.get_mut(index) else {
            return Err(place.error(format_args!("there is no frame {index} among {count}")));
        };
        if made.is_none() {
            *made = frame.shape().map_err(|error| place.error(error))?;
        }
        made.clone().ok_or_else(|| place.error(format_args!("frame {:?} is empty", frame.name)))
    }

    fn frames(&mut self, path: &Path) -> Result<&mut Frames> {
        let key = disk::canonical(path).map_err(|error| Error::unreadable(error).in_file(path))?;
        let frames = self.loaded.entry(key).or_insert_with(|| {
            let frames = open(path)?.frames;
            let vertices = self.vertices + frames.iter().map(weight).sum::<usize>();
            if vertices > limits::SPRITE_VERTICES {
                let most = limits::SPRITE_VERTICES;
                return Err(Error::new(format_args!("the sprites come to over {most} vertices")));
            }
            self.vertices = vertices;
            let by_name = frames.iter().map(|frame| frame.name.clone()).zip(0..).collect();
            Ok(Frames { all: frames.into_iter().map(|frame| (frame, None)).collect(), by_name })
        });
        frames.as_mut().map_err(|error| error.clone())
    }
}

impl Frames {
    fn index(&self, name: &str, place: Node<'_>) -> Result<usize> {
        let names = self.all.iter().map(|(frame, _)| frame.name.as_str());
        self.by_name.get(name).copied().ok_or_else(|| place.error(unknown("frame", name, names)))
    }
}

/// Its vertices. The frame itself and each of its boxes count as a box's four.
fn weight(frame: &Frame) -> usize {
    let vertices: usize = frame.polygons.iter().chain(&frame.holes).map(Vec::len).sum();
    vertices + 4 * (1 + frame.boxes.len())
}

fn open(path: &Path) -> Result<Colliders> {
    if let Some(fetch) = disk::store() {
        let fetch = |path: &Path| fetch(path).map(|bytes| bytes.to_vec());
        return Colliders::open_or_trace_with(path, fetch).map_err(Error::new);
    }
    // A pipe or a terminal would wait for ever.
    if !path.is_file() && !path.is_dir() {
        return Err(Error::new("is not a file").in_file(path));
    }
    Colliders::open_or_trace(path).map_err(Error::new)
}
