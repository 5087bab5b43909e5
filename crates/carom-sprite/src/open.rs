//! Colliders from a file that holds either them or their art.

use std::path::Path;

use crate::colliders::Colliders;
use crate::error::Result;
use crate::limits::{self, COLLIDER_BYTES};
#[cfg(feature = "images")]
use crate::{colliders::is_collider_file, read::Reader, sheet::Sheet, trace::Tracer};

impl Colliders {
    /// Reads a collider file, or else traces a file or a folder of art with the defaults. Only the
    /// latter needs the `images` feature.
    pub fn open_or_trace(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        #[cfg(feature = "images")]
        if !limits::read_file(path, COLLIDER_BYTES).is_ok_and(|bytes| is_collider_file(&bytes)) {
            return Tracer::new().trace(&Sheet::open(path)?);
        }
        Self::open(path)
    }

    /// As [`open_or_trace`](Self::open_or_trace) for one file, but `fetch` gives the bytes of each
    /// file that there is.
    pub fn open_or_trace_with(
        path: impl AsRef<Path>,
        fetch: impl Fn(&Path) -> Option<Vec<u8>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let bytes = limits::fetch_file(&fetch, path, COLLIDER_BYTES);
        #[cfg(feature = "images")]
        if !bytes.as_deref().is_ok_and(is_collider_file) {
            return Tracer::new().trace(&Reader::new().open_with(path, fetch)?);
        }
        Self::from_json(&carom_text::decode(bytes?)).map_err(|error| error.in_file(path))
    }
}
