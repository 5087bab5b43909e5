//! Finds the image that an atlas names.

use std::path::{Path, PathBuf};

use super::decode::{self, Allowance};
use crate::error::{Error, Result};
use crate::limits::{self, Fetch, IMAGE_BYTES};
use crate::sheet::{Image, Page};

/// Gives the image that an atlas names.
pub(super) type FindPage<'a> = dyn FnMut(&Wanted<'_>, &mut Allowance) -> Result<Page> + 'a;

/// A page of an atlas.
pub(super) struct Wanted<'a> {
    /// As the atlas gives it. Empty if it gives none.
    pub(super) name: &'a str,
    /// Whether an image named as the atlas is may stand in. Among several pages it would be the
    /// wrong one.
    pub(super) is_only: bool,
}

impl Wanted<'_> {
    pub(super) fn base_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// The name may be a path on the artist's own machine, or be out of date.
    pub(super) fn beside(&self, atlas: &Path, allowance: &mut Allowance) -> Result<Page> {
        let path = self.locate(atlas, Path::is_file)?;
        Ok(Page::new(path.clone(), open(&path, allowance)?))
    }

    /// The same, among the files that `fetch` gives.
    pub(super) fn fetched(
        &self,
        atlas: &Path,
        fetch: Fetch<'_>,
        allowance: &mut Allowance,
    ) -> Result<Page> {
        let path = self.locate(atlas, |path| fetch(path).is_some())?;
        let image = decode::still(&limits::fetch_file(fetch, &path, IMAGE_BYTES)?, allowance);
        Ok(Page::new(path.clone(), image.map_err(|error| error.in_file(&path))?))
    }

    fn locate(&self, atlas: &Path, is_file: impl Fn(&Path) -> bool) -> Result<PathBuf> {
        let folder = atlas.parent().unwrap_or(atlas);
        let names = [self.name, &self.name.replace('\\', "/"), self.base_name()];
        let extensions = [Path::new(self.base_name()).extension(), Some("png".as_ref())];
        let stand_ins = extensions.into_iter().flatten().filter(|_| self.is_only);
        let mut candidates = (names.map(|name| folder.join(name)).into_iter())
            .chain(stand_ins.map(|extension| atlas.with_extension(extension)));
        match candidates.find(|path| is_file(path) && path != atlas) {
            Some(path) => Ok(path),
            None if self.name.is_empty() => Err(Error::new(format_args!(
                "it names no image, and there is no {}",
                atlas.with_extension("png").display()
            ))),
            None => Err(Error::new(format_args!("its image {:?} is missing", self.name))),
        }
    }
}

pub(super) fn open(path: &Path, allowance: &mut Allowance) -> Result<Image> {
    let bytes = limits::read_file(path, IMAGE_BYTES)?;
    decode::still(&bytes, allowance).map_err(|error| error.in_file(path))
}
