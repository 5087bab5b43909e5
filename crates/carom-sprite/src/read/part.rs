//! What one file gives to a sheet.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::decode;
use crate::colliders::Animation;
use crate::error::{Error, Result};
use crate::limits;
use crate::sheet::{Page, Region};

/// What one file holds. Pages and frames are counted from its own first.
#[derive(Default)]
pub(super) struct Part {
    pub(super) pages: Vec<Page>,
    pub(super) regions: Vec<Region>,
    pub(super) animations: Vec<Animation>,
    /// Animations that list frames by name, which may be in another file of a multipack.
    pub(super) by_name: Vec<(String, Vec<String>)>,
    pub(super) naming: Naming,
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Naming {
    /// Names such as `run_0` and `run_1` make an animation.
    #[default]
    Numbered,
    /// The file states its animations.
    Stated,
    /// As `Stated`, and its frames have bare numbers for names, as those of other such files do.
    Bare,
}

impl Part {
    /// A page and a frame for each.
    pub(super) fn of_stills(stills: Vec<decode::Still>) -> Self {
        let mut part = Self { naming: Naming::Bare, ..Self::default() };
        for (index, decode::Still { image, duration_ms }) in stills.into_iter().enumerate() {
            let whole = Region::untrimmed(index.to_string(), index, [0, 0], image.size());
            part.regions.push(Region { duration_ms, ..whole });
            part.pages.push(Page::new(PathBuf::new(), image));
        }
        part
    }

    pub(super) fn resolve_names(&mut self) {
        let named = self.regions.iter().enumerate().rev();
        let indices: FxHashMap<_, _> = named.map(|(index, region)| (&region.name, index)).collect();
        for (name, frames) in &self.by_name {
            match frames.iter().map(|frame| indices.get(frame).copied().ok_or(frame)).collect() {
                Ok(frames) => self.animations.push(Animation::new(name, frames)),
                Err(absent) => self.warnings.push(format!(
                    "animation {name:?} is left out, as there is no frame {absent:?}; \
                     give every page of a multipack"
                )),
            }
        }
        self.animations.retain(|animation| !animation.frames.is_empty());
    }
}

/// Refuses a name that is too long to repeat on every frame.
pub(super) fn checked_name(name: &str) -> Result<&str> {
    if name.len() <= limits::NAME_BYTES {
        return Ok(name);
    }
    let start: String = name.chars().take(20).collect();
    let limit = limits::NAME_BYTES;
    Err(Error::new(format_args!("the name {start:?}... is longer than the limit of {limit} bytes")))
}
