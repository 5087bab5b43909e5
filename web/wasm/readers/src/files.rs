//! The files that JavaScript has given, and those that were looked for in vain.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

thread_local! {
    static GIVEN: RefCell<Vec<(PathBuf, Arc<[u8]>)>> = const { RefCell::new(Vec::new()) };
    static MISSING: RefCell<BTreeSet<String>> = const { RefCell::new(BTreeSet::new()) };
}

pub fn add(name: &str, bytes: Vec<u8>) {
    GIVEN.with_borrow_mut(|given| given.push((plain(Path::new(name)), bytes.into())));
}

pub fn take_missing() -> BTreeSet<String> {
    MISSING.take()
}

pub fn fetch(path: &Path) -> Option<Arc<[u8]>> {
    let path = plain(path);
    let found = GIVEN.with_borrow(|given| {
        given.iter().find(|(name, _)| *name == path).map(|(_, bytes)| bytes.clone())
    });
    if found.is_none() {
        MISSING.with_borrow_mut(|missing| missing.insert(path.to_string_lossy().into_owned()));
    }
    found
}

/// The path with no `.`, and with `..` only at its start.
fn plain(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            Component::CurDir => {}
            _ => plain.push(part),
        }
        plain
    })
}
