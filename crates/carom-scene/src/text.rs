//! Files and their text, within this crate's limit.

use std::io::Write;
use std::path::Path;

use carom_text::Draft;
pub(crate) use carom_text::Lines;

use crate::error::{Error, Result};
use crate::{disk, limits};

/// The bytes of a file of bounded size.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    disk::read(path, limits::BYTES).map_err(Error::unreadable)
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    carom_text::decode_within(bytes, limits::BYTES).map_err(Error::unreadable)
}

/// Writes beside the file and then renames, so that a failure leaves the old one as it was.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = |mut draft: Draft| draft.write_all(bytes).and_then(|()| draft.publish());
    let replaced = Draft::new(path).and_then(replace);
    replaced.map_err(|error| Error::new(format_args!("cannot be written: {error}")))
}
