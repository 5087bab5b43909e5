//! A file that has no name while it is written, and takes its place only when it is whole.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Error, Result, Seek, Write};
use std::path::{self, Path, PathBuf};

/// The most links that a name is followed through, as on Linux.
const MOST_LINKS: usize = 40;

/// A new version of a file. If it is dropped, or the program is killed, the old one stays as it was
/// and nothing is left beside it.
pub struct Draft {
    out: BufWriter<File>,
    /// `None` for a pipe or a device, which is written directly.
    place: Option<PathBuf>,
    permissions: Option<Permissions>,
}

impl Draft {
    /// Starts to write the file `name`, which need not exist. It keeps the old one's permissions.
    pub fn new(name: &Path) -> Result<Self> {
        let old = fs::metadata(name).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let out = BufWriter::new(File::options().write(true).open(name)?);
            return Ok(Self { out, place: None, permissions: None });
        }
        let (place, permissions) = (place_of(name), old.map(|old| old.permissions()));
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(Error::other("it is read-only"));
        }
        let out = BufWriter::new(tempfile::tempfile_in(place.with_file_name(""))?);
        Ok(Self { out, place: Some(place), permissions })
    }

    /// Puts it in its place.
    pub fn publish(mut self) -> Result<()> {
        self.flush()?;
        let Some(place) = self.place else { return Ok(()) };
        let finish = |file: &File| {
            self.permissions.clone().map_or(Ok(()), |old| file.set_permissions(old))?;
            file.sync_all()
        };
        let (mut draft, folder) = (self.out.get_ref(), place.with_file_name(""));
        // Only a rename replaces a file at one stroke, so the draft needs a name for an instant.
        let names = tempfile::Builder::new();
        let named = match finish(draft).and_then(|()| names.make_in(&folder, |to| link(draft, to)))
        {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                // Unlike the crate's own way to make a file, this one leaves it readable by others.
                let mut copy = names.make_in(&folder, |path| File::create_new(path))?;
                draft.rewind()?;
                io::copy(&mut draft, copy.as_file_mut())?;
                finish(copy.as_file())?;
                copy.into_temp_path()
            }
        };
        Ok(named.persist(place)?)
    }
}

/// Gives a name to a file that has none, where the system can.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }
}

/// Where a name leads, whether or not a file is there yet. A link stays a link, and the file behind
/// it is replaced.
pub fn place_of(name: &Path) -> PathBuf {
    let start = path::absolute(name).unwrap_or_else(|_| name.to_owned());
    let behind = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let last = std::iter::successors(Some(start), behind).take(MOST_LINKS).last();
    let last = last.unwrap_or_default();
    let in_true_folder = || Some(last.parent()?.canonicalize().ok()?.join(last.file_name()?));
    last.canonicalize().ok().or_else(in_true_folder).unwrap_or(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folder_shows_nothing_of_a_draft_until_it_is_published() {
        let folder = tempfile::tempdir().unwrap();
        let (file, count) = (folder.path().join("a"), || folder.path().read_dir().unwrap().count());
        fs::write(&file, "old").unwrap();
        let mut draft = Draft::new(&file).unwrap();
        draft.write_all(b"new").and_then(|()| draft.flush()).unwrap();
        // Windows lists a file that it will delete on closing.
        assert_eq!(count(), 1 + usize::from(cfg!(windows)));
        assert_eq!(fs::read(&file).unwrap(), b"old");
        draft.publish().unwrap();
        assert_eq!((count(), fs::read(&file).unwrap()), (1, b"new".into()));
    }

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let (file, unlinked) = (folder.path().join("a"), tempfile::NamedTempFile::new().unwrap());
        let out = BufWriter::new(unlinked.into_file());
        let mut draft = Draft { out, place: Some(file.clone()), permissions: None };
        draft.write_all(b"new").unwrap();
        draft.publish().unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_a_new_file_has_the_usual_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, usual] = ["link", "file", "usual"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        Draft::new(&link).unwrap().publish().unwrap();
        fs::write(&usual, "").unwrap();
        assert!(link.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions(), usual.metadata().unwrap().permissions());
    }
}
