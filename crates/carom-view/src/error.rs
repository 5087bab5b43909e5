//! The one error type.

use std::fmt::{self, Display};
use std::path::Path;

/// The result of opening, drawing or saving.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why something could not be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn in_file(file: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", file.display()))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        Self::new(error)
    }
}

impl From<carom_sprite::Error> for Error {
    fn from(error: carom_sprite::Error) -> Self {
        Self::new(error)
    }
}

impl From<carom_scene::Error> for Error {
    fn from(error: carom_scene::Error) -> Self {
        Self::new(error)
    }
}

/// Says that a name is not one of those known, and which was likely meant.
pub(crate) fn unknown<'a>(noun: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    match known.iter().find(|known| strsim::osa_distance(name, known) <= 1) {
        Some(near) => format!("unknown {noun} {name:?}; did you mean {near:?}?"),
        None => format!("unknown {noun} {name:?}; the choices are {}", known.join(", ")),
    }
}
