//! The files that a job has read, so that it writes over none of them.
//!
//! They are noted where they are opened. So a format that names other files, however deep, needs no
//! list of its own that could fall behind.

use std::cell::RefCell;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};

use same_file::Handle;

thread_local! {
    /// `None` outside [`Inputs::of`].
    static NOTED: RefCell<Option<Vec<PathBuf>>> = const { RefCell::new(None) };
}

/// The files that a job has read.
pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    /// Runs `job`, and gathers the files that it reads on this thread.
    pub fn of<T>(job: impl FnOnce() -> T) -> (T, Self) {
        let outer = NOTED.replace(Some(Vec::new()));
        let outcome = job();
        let files = NOTED.replace(outer).unwrap_or_default();
        files.iter().for_each(|file| note(file));
        (outcome, Self(files))
    }

    /// Refuses an `output` that is one of them, by any path or link.
    pub fn protect(&self, output: &Path) -> Result<()> {
        // To open a pipe would wait for its other end.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(old) = identity(output) else { return Ok(()) };
        let Some(input) = self.0.iter().find(|input| identity(input).as_ref() == Some(&old)) else {
            return Ok(());
        };
        let alias = if input == output { String::new() } else { format!(" ({})", input.display()) };
        Err(Error::other(format!("is an input{alias}; choose another name")))
    }
}

/// Counts a file among the [`Inputs`] of the job that is running, if there is one.
pub(crate) fn note(file: &Path) {
    NOTED.with_borrow_mut(|noted| noted.iter_mut().for_each(|files| files.push(file.to_owned())));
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
