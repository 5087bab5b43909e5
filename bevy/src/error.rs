//! The one error type.

use std::fmt;

/// The result of a call that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a value was refused, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(problem: impl fmt::Display) -> Self {
        Self(problem.to_string())
    }
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
