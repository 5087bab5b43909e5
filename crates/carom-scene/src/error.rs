//! The one error type: a file, a place in it, and a cause.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// The result of reading a file.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file was refused, or could not be written. It prints as `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: Option<PathBuf>,
    /// From the outside in, such as a line and then a key.
    places: Vec<String>,
    cause: String,
}

impl Error {
    #[cold]
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(Box::new(Details { file: None, places: Vec::new(), cause: cause.to_string() }))
    }

    /// Adds a place that encloses those already named.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        let place = place.to_string();
        if !place.is_empty() {
            self.0.places.insert(0, place);
        }
        self
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }

    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.0.file = Some(file.to_owned());
        self
    }

    /// For something that a newer library has, and this crate does not know.
    pub(crate) fn unwritable(value: impl fmt::Debug) -> Self {
        Self::new(format_args!("the scene format has no way to write {value:?}"))
    }

    pub(crate) fn unreadable(error: std::io::Error) -> Self {
        Self::new(format_args!("cannot be read: {error}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.0.file {
            write!(f, "{}: ", file.display())?;
        }
        for place in &self.0.places {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl serde::Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// The user's text in quotes, cut short so that a message stays one readable line.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub(crate) fn missing(key: &str) -> String {
    format!("the key {} is missing", quoted(key))
}

/// Says that `word` is no known `noun`, and offers the nearest of `known`.
pub(crate) fn unknown<'a>(noun: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    unknown_among(noun, word, &known.collect::<Vec<_>>())
}

fn unknown_among(noun: &str, word: &str, known: &[&str]) -> String {
    /// More choices than this are no help in one line.
    const MOST_LISTED: usize = 32;
    /// No key or keyword is longer, and comparing is quadratic.
    const COMPARED_CHARACTERS: usize = 64;
    /// The Jaro-Winkler similarity, from 0 to 1, above which a word is likely a slip or a short form.
    const ALIKE: f64 = 0.75;

    let fold = |text: &str| -> String {
        text.chars().take(COMPARED_CHARACTERS).flat_map(char::to_lowercase).collect()
    };
    let typed = fold(word);
    let scored = known.iter().map(|&name| (strsim::jaro_winkler(&typed, &fold(name)), name));
    let advice = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((ALIKE.., nearest)) => format!("; did you mean {}?", quoted(nearest)),
        Some(_) if known.len() <= MOST_LISTED => format!("; the choices are {}", known.join(", ")),
        _ => String::new(),
    };
    format!("unknown {noun} {}{advice}", quoted(word))
}

/// Explains a shape of the other dimension, which is better than calling it unknown.
pub(crate) fn foreign_shape(name: &str) -> Option<String> {
    let here = match name {
        "cylinder" | "cone" | "mesh" => 2,
        "polyline" | "tiles" | "sprite" => 3,
        _ => return None,
    };
    Some(format!("there is no {} in {here}D, which this is", quoted(name)))
}
