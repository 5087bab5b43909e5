//! Tells demos, scenes, models and sprites apart, and opens them.

use std::path::Path;

use carom_scene::{Model, Scene};

use crate::error::{Error, Result};
use crate::show::{About, Show};
use crate::{Demo, d2, d3};

const MODELS: &[&str] = &["obj", "stl", "gltf", "glb"];

pub(crate) fn open(source: &Path) -> Result<Box<dyn Show>> {
    if let Some(demo) = Demo::open(source) {
        return Ok(demo?.0);
    }
    let about = About::new(source.file_name().unwrap_or_default().to_string_lossy());
    let in_source = |error| Error::in_file(source, error);
    if MODELS.contains(&extension(source).as_str()) {
        return d3::model::open(&Model::open(source)?, about).map_err(in_source);
    }
    match Scene::open(source)? {
        Scene::D2(scene) => d2::Set::of_scene(*scene).open(about, ()),
        Scene::D3(scene) => d3::Set::of_scene(*scene).open(about, ()),
    }
    .map_err(in_source)
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
