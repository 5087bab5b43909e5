//! Files and their text, within this crate's limit.

use std::path::Path;

pub(crate) use carom_text::{Lines, decode};

use crate::error::{Error, Result};
use crate::limits;

/// The bytes of a file of bounded size.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    carom_text::read_file(path, limits::BYTES).map_err(Error::unreadable)
}
