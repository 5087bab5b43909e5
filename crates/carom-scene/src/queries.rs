//! A query file: one query a line.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::value::to_raw_value;

use crate::dimensions::Dimensions;
use crate::error::{Error, Result};
use crate::json::{Document, Node, Strict};
use crate::limits;
use crate::meshes::Meshes;
use crate::reply::{Answer, Reply};
use crate::text::Lines;
use crate::{d2, d3};

/// Reads queries and answers them, one line at a time.
///
/// A bad line gives [`Answer::Refused`] and the rest go on. An `Err` means that the file itself
/// cannot be read, and is the last item.
pub struct Queries<'a> {
    file: PathBuf,
    lines: Option<Lines<'a>>,
    line: usize,
    meshes: Meshes,
}

impl<'a> Queries<'a> {
    /// Opens a query file.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::new(File::open(path).map_err(|error| Error::unreadable(error).in_file(path))?, path)
    }

    /// Reads from `source`. Errors call it `path`, and model files are found beside that.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn new(source: impl Read + 'a, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let lines = Lines::new(source, limits::BYTES).map_err(Error::unreadable);
        let lines = Some(lines.map_err(|error| error.in_file(path))?);
        Ok(Self { file: path.to_owned(), lines, line: 0, meshes: Meshes::beside(path) })
    }

    fn reply(&mut self, text: &Strict<'_>) -> Reply {
        let document = Document::parse(text, Some(self.line));
        let answer = document.root().and_then(|query| {
            answer(query, &mut self.meshes, document.bytes())
                .map_err(|error| error.on_line(self.line))
        });
        Reply {
            id: document.salvage().get("id").and_then(|id| to_raw_value(&id).ok()),
            line: self.line,
            answer: answer
                .unwrap_or_else(|error| Answer::Refused { error: error.in_file(&self.file) }),
        }
    }
}

impl Iterator for Queries<'_> {
    type Item = Result<Reply>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.line += 1;
            let line = match self.lines.as_mut()?.read().map_err(Error::unreadable).transpose()? {
                Ok(line) => line,
                Err(error) => {
                    self.lines = None;
                    return Some(Err(error.on_line(self.line).in_file(&self.file)));
                }
            };
            let text = Strict::new(&line);
            if !text.is_blank() {
                return Some(Ok(self.reply(&text)));
            }
        }
    }
}

fn answer(query: Node<'_>, meshes: &mut Meshes, bytes: usize) -> Result<Answer> {
    let position = |key| query.get(key)?.get("position");
    let vector =
        query.get("origin").or_else(|| ["a", "b", "target"].into_iter().find_map(position));
    match Dimensions::of_vector(vector)? {
        Dimensions::Two => d2::answer(query, meshes, bytes),
        Dimensions::Three => d3::answer(query, meshes, bytes),
    }
}
