//! Where files come from: the disk, or for a while the game's own store.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

type Fetch = Rc<dyn Fn(&Path) -> Option<Arc<[u8]>>>;

thread_local! {
    /// `None` outside [`with_files`].
    static STORE: RefCell<Option<Fetch>> = const { RefCell::new(None) };
}

/// Runs `job` with `fetch` in place of the disk, as for an archive or a browser. Whatever this
/// crate opens on this thread meanwhile, and every file which that names, is asked of `fetch`. It
/// may be asked for one file several times, and for names that a file might have.
///
/// ```
/// use carom_scene::{Scene, with_files};
///
/// let scene = r#"{"bodies": [
///     {"kind": "static", "shape": {"type": "mesh", "file": "floor.obj"}, "position": [0, 0, 0]}
/// ]}"#;
/// let fetch = |path: &std::path::Path| match path.to_str()? {
///     "cave/scene.json" => Some(scene.as_bytes().into()),
///     "cave/floor.obj" => Some("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3".as_bytes().into()),
///     _ => None,
/// };
/// assert!(matches!(with_files(fetch, || Scene::open("cave/scene.json")), Ok(Scene::D3(_))));
/// assert!(with_files(fetch, || Scene::open("Cargo.toml")).is_err_and(|error| {
///     error.to_string() == "Cargo.toml: cannot be read: it is not among the files that were given"
/// }));
/// ```
pub fn with_files<T>(
    fetch: impl Fn(&Path) -> Option<Arc<[u8]>> + 'static,
    job: impl FnOnce() -> T,
) -> T {
    struct Outer(Option<Fetch>);
    impl Drop for Outer {
        fn drop(&mut self) {
            STORE.set(self.0.take());
        }
    }
    let _outer = Outer(STORE.replace(Some(Rc::new(fetch))));
    job()
}

/// What stands in for the disk, if anything does.
pub(crate) fn store() -> Option<Fetch> {
    STORE.with_borrow(Clone::clone)
}

pub(crate) fn exists(path: &Path) -> bool {
    store().map_or_else(|| path.exists(), |fetch| fetch(path).is_some())
}

pub(crate) fn is_file(path: &Path) -> bool {
    store().map_or_else(|| path.is_file(), |fetch| fetch(path).is_some())
}

/// One name for a file that exists, however it was reached.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    match store() {
        Some(fetch) => fetch(path).map(|_| path.to_owned()).ok_or_else(not_given),
        None => path.canonicalize(),
    }
}

/// The bytes of a file, which may hold at most `limit`.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let Some(fetch) = store() else { return carom_text::read_file(path, limit) };
    match fetch(path).ok_or_else(not_given)? {
        bytes if bytes.len() <= limit => Ok(bytes.to_vec()),
        _ => Err(io::Error::other(format!("it is longer than the limit of {} MiB", limit >> 20))),
    }
}

fn not_given() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "it is not among the files that were given")
}
