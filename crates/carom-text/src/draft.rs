//! A file that is written beside its place, and takes that place only when it is whole.

use std::fs::{self, File};
use std::io::{BufWriter, Error, Result, Write};
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

/// A new version of a file. If it is dropped, the old one stays as it was.
pub struct Draft {
    out: BufWriter<File>,
    /// Its own name, and the place that it is for. A pipe or a device is written directly.
    renaming: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Starts to write the file `name`, which need not exist. It keeps the old one's permissions.
    pub fn new(name: &Path) -> Result<Self> {
        let (old, place) = (fs::metadata(name).ok(), place_of(name));
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let out = BufWriter::new(File::options().write(true).open(name)?);
            return Ok(Self { out, renaming: None });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(Error::other("it is read-only"));
        }
        // Unlike the crate's own way to make a file, this one leaves it readable by others.
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().make_in(place.with_file_name(""), create)?;
        let (file, own_name) = draft.into_parts();
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(Self { out: BufWriter::new(file), renaming: Some((own_name, place)) })
    }

    /// Puts it in its place.
    pub fn publish(mut self) -> Result<()> {
        self.flush()?;
        let Some((own_name, place)) = self.renaming else { return Ok(()) };
        self.out.get_ref().sync_all()?;
        drop(self.out);
        Ok(own_name.persist(place)?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }
}

/// Where a name leads. A link stays a link, and the file behind it is replaced.
pub fn place_of(name: &Path) -> PathBuf {
    name.canonicalize().or_else(|_| path::absolute(name)).unwrap_or_else(|_| name.to_owned())
}
