//! Opens a source on another thread, and again whenever its file, or one that it names, changes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use carom_text::Inputs;

use crate::error::{Error, Result};
use crate::show::Show;
use crate::source;

/// A level may name thousands of files, which is too many to look at in every frame.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

type Loaded = Result<Box<dyn Show>>;

pub(super) struct Watch {
    source: PathBuf,
    /// The files that it was last opened from.
    inputs: Inputs,
    checked: Option<Instant>,
    loading: Option<Receiver<(Loaded, Inputs)>>,
}

impl Watch {
    pub fn new(source: PathBuf) -> Self {
        let mut watch = Self { source, inputs: Inputs::default(), checked: None, loading: None };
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
        // These stand if the thread dies.
        self.inputs = Inputs::of(|| Inputs::note(&source)).1;
        self.loading = Some(receiver);
        let open = move || {
            Inputs::note(&source);
            source::open(&source)
        };
        // Nobody listens if another source has been chosen meanwhile.
        std::thread::spawn(move || sender.send(Inputs::of(open)).ok());
    }

    /// The show or its error, once for each time that it is opened.
    pub fn poll(&mut self) -> Option<Loaded> {
        if !self.is_loading() && self.checked.is_none_or(|last| last.elapsed() > CHECK_INTERVAL) {
            self.checked = Some(Instant::now());
            if self.inputs.have_changed() {
                self.reload();
            }
        }
        let loaded = match self.loading.as_ref()?.try_recv() {
            Ok((loaded, inputs)) => {
                self.inputs = inputs;
                loaded
            }
            Err(TryRecvError::Empty) => return None,
            Err(_) => Err(Error::in_file(&self.source, "could not be opened")),
        };
        self.loading = None;
        Some(loaded)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Whether the next opening succeeds.
    fn settle(watch: &mut Watch) -> bool {
        watch.checked = None;
        loop {
            match watch.poll() {
                Some(loaded) => return loaded.is_ok(),
                None => assert!(watch.is_loading(), "the change was not seen"),
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_level_is_opened_again_when_any_file_that_it_names_appears_changes_or_goes() {
        let folder = tempfile::tempdir().unwrap();
        let [map, set, template] = ["a.tmx", "b.tsx", "c.tx"].map(|name| folder.path().join(name));
        let tileset = r#"<tileset firstgid="1" source="b.tsx"/>"#;
        fs::write(&map, format!(r#"<map tilewidth="8" tileheight="8">{tileset}</map>"#)).unwrap();
        let mut watch = Watch::new(map);
        assert!(!settle(&mut watch));
        let tile = r#"<tile id="0"><objectgroup><object template="c.tx"/></objectgroup></tile>"#;
        fs::write(set, format!(r#"<tileset tilewidth="8" tileheight="8">{tile}</tileset>"#))
            .unwrap();
        assert!(!settle(&mut watch));
        for text in ["<template><object/></template>", "<template><object  /></template>"] {
            fs::write(&template, text).unwrap();
            assert!(settle(&mut watch));
        }
        watch.checked = None;
        assert!(watch.poll().is_none() && !watch.is_loading());
        fs::remove_file(template).unwrap();
        assert!(!settle(&mut watch));
    }
}
