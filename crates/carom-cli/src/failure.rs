//! How a command ends when it cannot finish.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use carom_text::Printable;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) enum Failure {
    /// Bad input, or anything else with a message of its own.
    Message(String),
    /// Options that are each well formed, but cannot be used.
    WrongCall(String),
    /// Standard output could not be written.
    Output(io::Error),
    /// Two worlds differ, and the output has said how.
    Mismatch,
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        // The reader has all that it wanted, as `head` does.
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        if matches!(self, Self::Mismatch) {
            return ExitCode::from(3);
        }
        // With standard error closed too, the status is all that can be said.
        let _ = writeln!(io::stderr(), "error: {}", Printable(&self));
        ExitCode::from(if matches!(self, Self::WrongCall(_)) { 2 } else { 1 })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(message) | Self::WrongCall(message) => f.write_str(message),
            Self::Mismatch => f.write_str("the two differ"),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

impl From<carom_scene::Error> for Failure {
    fn from(error: carom_scene::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<carom_view::Error> for Failure {
    fn from(error: carom_view::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
