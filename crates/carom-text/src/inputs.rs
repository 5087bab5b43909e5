//! The files that a job has read, so that it writes over none of them, and can tell when they change.
//!
//! They are noted where they are opened. So a format that names other files, however deep, needs no
//! list of its own that could fall behind.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use same_file::Handle;

/// The time and the length of a file, if it is there.
type Stamp = Option<(Option<SystemTime>, u64)>;

thread_local! {
    /// `None` outside [`Inputs::of`].
    static NOTED: RefCell<Option<Inputs>> = const { RefCell::new(None) };
}

/// The files that a job has read or looked for, each as it first found it.
#[derive(Default)]
pub struct Inputs(BTreeMap<PathBuf, Stamp>);

impl Inputs {
    /// Runs `job`, and gathers the files that it reads on this thread.
    pub fn of<T>(job: impl FnOnce() -> T) -> (T, Self) {
        let outer = NOTED.replace(Some(Self::default()));
        let outcome = job();
        let inputs = NOTED.replace(outer).unwrap_or_default();
        inputs.0.iter().for_each(|(file, &stamp)| Self::enter(file, || stamp));
        (outcome, inputs)
    }

    /// Counts a file among those of the job that is running, if there is one.
    pub fn note(file: &Path) {
        Self::enter(file, || stamp(file));
    }

    /// Whether any has been written, removed or created since.
    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(file, old)| stamp(file) != *old)
    }

    /// Refuses an `output` that is one of them, by any path or link.
    pub fn protect(&self, output: &Path) -> Result<()> {
        // To open a pipe would wait for its other end.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(old) = identity(output) else { return Ok(()) };
        let Some(input) = self.0.keys().find(|input| identity(input).as_ref() == Some(&old)) else {
            return Ok(());
        };
        let alias = if input == output { String::new() } else { format!(" ({})", input.display()) };
        Err(Error::other(format!("is an input{alias}; choose another name")))
    }

    fn enter(file: &Path, stamp: impl FnOnce() -> Stamp) {
        NOTED.with_borrow_mut(|noted| {
            if let Some(Self(files)) = noted {
                files.entry(file.to_owned()).or_insert_with(stamp);
            }
        });
    }
}

fn stamp(file: &Path) -> Stamp {
    let about = file.metadata().ok()?;
    Some((about.modified().ok(), about.len()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_that_was_read_is_protected_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let [art, twin, link, new] = ["art", "twin", "link", "new"].map(|n| folder.path().join(n));
        [&art, &twin].into_iter().try_for_each(|file| fs::write(file, "same")).unwrap();
        fs::hard_link(&art, &link).unwrap();
        let (_, inputs) = Inputs::of(|| Inputs::of(|| crate::read_file(&art, 9).unwrap()));
        let is_refused = |file: PathBuf| inputs.protect(&file).is_err();
        assert_eq!([art, link, twin, new].map(is_refused), [true, true, false, false]);
    }
}
