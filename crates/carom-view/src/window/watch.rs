//! Opens a source on another thread, and again whenever its file changes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::SystemTime;

use crate::error::{Error, Result};
use crate::show::Show;
use crate::source;

pub(super) struct Watch {
    source: PathBuf,
    /// The time and the length of the file that was read last.
    stamp: Option<(SystemTime, u64)>,
    loading: Option<Receiver<Result<Box<dyn Show>>>>,
}

impl Watch {
    pub fn new(source: PathBuf) -> Self {
        let mut watch = Self { source, stamp: None, loading: None };
        watch.reload();
        watch
    }

    pub fn source(&self) -> &Path {
        &self.source
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn reload(&mut self) {
        let ((sender, receiver), source) = (mpsc::channel(), self.source.clone());
        (self.stamp, self.loading) = (stamp(&source), Some(receiver));
        // Nobody listens if another source has been chosen meanwhile.
        std::thread::spawn(move || sender.send(source::open(&source)).ok());
    }

    /// The show or its error, once for each time that it is opened.
    pub fn poll(&mut self) -> Option<Result<Box<dyn Show>>> {
        if !self.is_loading() && stamp(&self.source) != self.stamp {
            self.reload();
        }
        let loaded = match self.loading.as_ref()?.try_recv() {
            Ok(loaded) => loaded,
            Err(TryRecvError::Empty) => return None,
            Err(_) => Err(Error::in_file(&self.source, "could not be opened")),
        };
        self.loading = None;
        Some(loaded)
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let about = file.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}
