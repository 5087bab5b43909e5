//! Files and their text, within this crate's limit.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

pub(crate) use carom_text::Lines;

use crate::error::{Error, Result};
use crate::limits;

/// The bytes of a file of bounded size.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    carom_text::read_file(path, limits::BYTES).map_err(Error::unreadable)
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    carom_text::decode_within(bytes, limits::BYTES).map_err(Error::unreadable)
}

/// Writes beside the file and then renames, so that a failure leaves the old one as it was.
pub(crate) fn replace_file(path: &Path, text: &str) -> Result<()> {
    let replace = || -> io::Result<()> {
        // A link stays a link, and the file that it leads to is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only, or not a plain file"));
        }
        let folder = path.parent().unwrap_or(&path);
        let mut new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
        new.write_all(text.as_bytes())?;
        new.as_file().sync_all()?;
        Ok(new.persist(&path).map(drop)?)
    };
    replace().map_err(|error| Error::new(format_args!("cannot be written: {error}")))
}
