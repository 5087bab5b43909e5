//! A file that is written beside its place, and takes that place only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

pub(super) struct Draft<'a> {
    name: &'a Path,
    /// `None` for a pipe or a device, which has been written directly.
    file: Option<NamedTempFile>,
}

impl<'a> Draft<'a> {
    pub(super) fn write(
        name: &'a Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        let write = || {
            let old = fs::metadata(name).ok();
            let fill = |file: &File| {
                let mut out = BufWriter::new(file);
                content(&mut out).and_then(|()| out.flush())
            };
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return fill(&File::options().write(true).open(name)?).map(|()| None);
            }
            if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
                return Err(io::Error::other("it is read-only"));
            }
            let folder = place_of(name).with_file_name("");
            let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
            fill(file.as_file())?;
            file.as_file().sync_all()?;
            Ok(Some(file))
        };
        Ok(Self { name, file: write().map_err(|error| unwritten(name, &error))? })
    }

    pub(super) fn publish(self) -> Result {
        let Some(file) = self.file else { return Ok(()) };
        let outcome = file.persist(place_of(self.name));
        outcome.map(drop).map_err(|failure| unwritten(self.name, &failure.error))
    }
}

/// Where a name leads. A link stays a link, and the file behind it is replaced.
pub(super) fn place_of(name: &Path) -> PathBuf {
    name.canonicalize().or_else(|_| path::absolute(name)).unwrap_or_else(|_| name.to_owned())
}

fn unwritten(name: &Path, error: &io::Error) -> Failure {
    Failure::Message(format!("{}: cannot be written: {error}", name.display()))
}
