//! The files of one level, and what reading them may cost.

use std::io;
use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::Properties;
use super::record::{self, Record};
use crate::error::{Error, Result};
use crate::{limits, sources, text};

/// Gives the bytes of a file, in place of the disk.
pub(super) type Fetch<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(super) struct Files<'a> {
    fetch: Option<Fetch<'a>>,
    /// That of the level's own file.
    folder: PathBuf,
    /// The other files that are being read, each named by the one before.
    open: Vec<PathBuf>,
    count: usize,
    bytes: usize,
}

impl<'a> Files<'a> {
    pub fn new(folder: &Path, fetch: Option<Fetch<'a>>) -> Self {
        Self { fetch, folder: folder.to_owned(), open: Vec::new(), count: 0, bytes: 0 }
    }

    /// The file that `name` stands for in the one being read. As in the editors, `..` goes by
    /// name and not through links.
    pub fn locate(&self, name: &str) -> PathBuf {
        let folder = self.open.last().and_then(|file| file.parent()).unwrap_or(&self.folder);
        let mut path = PathBuf::new();
        for part in folder.join(name.replace('\\', "/")).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
                _ => path.push(part),
            }
        }
        path
    }

    /// Parses a file that the level names. Until `read` returns, names are relative to that file.
    pub fn read<R: AsMut<Self>, T>(
        reader: &mut R,
        path: &Path,
        read: impl FnOnce(&mut R, Record<'_>) -> Result<T>,
    ) -> Result<T> {
        let text = reader.as_mut().text(path).map_err(|error| error.in_file(path))?;
        reader.as_mut().open.push(path.to_owned());
        let outcome = record::parse(&text, |root| read(reader, root));
        reader.as_mut().open.pop();
        outcome.map_err(|error| error.in_file(path))
    }

    fn text(&mut self, path: &Path) -> Result<String> {
        if self.open.iter().any(|open| open == path) {
            return Err(Error::new("names itself, directly or through other files"));
        }
        self.count += 1;
        limits::check(self.count, limits::LEVEL_FILES, "files")?;
        limits::check(
            self.open.len() + 1,
            limits::LEVEL_FILE_DEPTH,
            "files that name one another",
        )?;
        let bytes = match &mut self.fetch {
            Some(fetch) => fetch(path).map_err(Error::unreadable)?,
            None => sources::read(path)?,
        };
        self.bytes += bytes.len();
        limits::check(self.bytes, limits::BYTES, "bytes in the files that the level names")?;
        text::decode(bytes)
    }
}

/// Counts before things are made, since a template or a tile may be used any number of times.
#[derive(Default)]
pub(super) struct Budget {
    bytes: usize,
    cells: usize,
}

impl Budget {
    // The bytes that things take, rounded up.
    pub const RECORD: usize = 600;
    pub const PIECE: usize = 1000;
    pub const CORNER: usize = 130;
    pub const TILE: usize = 27;

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes as u64 > limits::MEMORY {
            let most = limits::MEMORY >> 20;
            return Err(Error::new(format_args!("the level would take over {most} MiB of memory")));
        }
        Ok(())
    }

    /// Counts a grid, and gives the number of its cells.
    pub fn grid(&mut self, [columns, rows]: [u32; 2]) -> Result<usize> {
        let cells = (columns as usize).saturating_mul(rows as usize);
        self.cells = self.cells.saturating_add(cells);
        limits::check(self.cells, limits::LEVEL_CELLS, "cells in all the layers")?;
        // Each has an id, and later a place in the list of its kind.
        self.spend(size_of::<[u32; 3]>() * cells).map(|()| cells)
    }

    /// Counts a copy of some properties.
    pub fn properties(&mut self, properties: &Properties) -> Result<()> {
        self.spend(weight_of(properties))
    }
}

fn weight_of(properties: &Properties) -> usize {
    let entries: usize = properties.iter().map(|(name, value)| name.len() + weight(value)).sum();
    entries + if properties.is_empty() { 0 } else { Budget::RECORD }
}

fn weight(value: &Value) -> usize {
    let held = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(members) => weight_of(members),
        _ => 0,
    };
    held + 4 * size_of::<Value>()
}
