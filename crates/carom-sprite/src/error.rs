//! The one error type.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// The result of a call that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file or an option was refused. Its text says what is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { file: None, cause: cause.to_string() }
    }

    /// Names the file, unless one that it refers to has been named already.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn in_frame(self, name: &str) -> Self {
        Self { cause: format!("frame {name:?}: {}", self.cause), ..self }
    }

    #[cfg(feature = "images")]
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { cause: format!("line {line}: {}", self.cause), ..self }
    }

    /// The file that is at fault, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}: {}", file.display(), self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        Self::new(error)
    }
}

/// Returns an [`Error`] with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::new(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;
