//! Tells demos, scenes, models and sprites apart, and opens them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use carom_scene::{Model, Scene};
use carom_sprite::Sheet;

use crate::error::{Error, Result};
use crate::show::{About, Show};
use crate::{Demo, d2, d3};

const MODELS: &[&str] = &["obj", "stl", "gltf", "glb"];
const SPRITES: &[&str] = &["png", "webp", "gif", "bmp", "tga", "ase", "aseprite", "atlas", "xml"];

enum Contents {
    Scene(Scene),
    Model(Model),
    Sprite(Sheet),
}

pub(crate) fn open(source: &Path) -> Result<Box<dyn Show>> {
    if let Some(demo) = Demo::open(source) {
        return Ok(demo?.0);
    }
    let about = About::new(source.file_name().unwrap_or_default().to_string_lossy());
    let show = match read(source)? {
        Contents::Scene(Scene::D2(scene)) => d2::Set::of_scene(*scene).open(about, ()),
        Contents::Scene(Scene::D3(scene)) => d3::Set::of_scene(*scene).open(about, ()),
        Contents::Model(model) => d3::model::open(&model, about),
        Contents::Sprite(sheet) => d2::sprite::open(&sheet, about),
    };
    show.map_err(|error| Error::in_file(source, error))
}

fn read(file: &Path) -> Result<Contents> {
    let extension = extension(file);
    if MODELS.contains(&extension.as_str()) {
        return Ok(Contents::Model(Model::open(file)?));
    }
    if SPRITES.contains(&extension.as_str()) || file.is_dir() {
        return Ok(Contents::Sprite(Sheet::open(file)?));
    }
    // Scenes and atlases are both JSON. A pipe cannot be read twice, so it can only be a scene.
    match Scene::open(file) {
        Ok(scene) => Ok(Contents::Scene(scene)),
        Err(error) if !file.is_file() => Err(error.into()),
        Err(error) => match Sheet::open(file) {
            Ok(sheet) => Ok(Contents::Sprite(sheet)),
            Err(as_atlas) if mentions_frames(file) => Err(as_atlas.into()),
            Err(_) => Err(error.into()),
        },
    }
}

/// Whether a file that is bad as a scene and as an atlas was likelier meant as an atlas.
fn mentions_frames(file: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(file).and_then(|file| file.take(4096).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains("\"frames\"")
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
