//! Tells demos, scenes, levels, models and sprites apart, and opens them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use carom_scene::{Level, Model, Scene, VoxelModel};
use carom_sprite::Sheet;

use crate::error::{Error, Result};
use crate::show::{About, Show};
use crate::{Demo, d2, d3};

const LEVELS: &[&str] = &["tmx", "tmj", "ldtk", "ldtkl"];
const MODELS: &[&str] = &["obj", "stl", "gltf", "glb"];
const SPRITES: &[&str] = &["png", "webp", "gif", "bmp", "tga", "ase", "aseprite", "atlas", "xml"];

enum Contents {
    Scene(Scene),
    Level(Box<Level>),
    Model(Model),
    Voxels(VoxelModel),
    Sprite(Sheet),
}

pub(crate) fn open(source: &Path) -> Result<Box<dyn Show>> {
    if let Some(demo) = Demo::open(source) {
        return Ok(demo?.0);
    }
    let about = About::new(source.file_name().unwrap_or_default().to_string_lossy());
    let show = match read(source)? {
        Contents::Scene(Scene::D2(mut scene)) => {
            scene.center_origin();
            d2::Set::of_scene(*scene).open(about, ())
        }
        Contents::Scene(Scene::D3(mut scene)) => {
            scene.center_origin();
            d3::Set::of_scene(*scene).open(about, ())
        }
        Contents::Level(level) => d2::level::open(*level, about),
        Contents::Model(model) => d3::model::open(&model, about),
        Contents::Voxels(model) => d3::model::open_voxels(&model, about),
        Contents::Sprite(sheet) => d2::sprite::open(&sheet, about),
    };
    show.map_err(|error| Error::in_file(source, error))
}

fn read(file: &Path) -> Result<Contents> {
    let extension = extension(file);
    let level = || Level::open(file).map(|level| Contents::Level(Box::new(level)));
    if LEVELS.contains(&extension.as_str()) || extension == "xml" && mentions(file, "<map") {
        return Ok(level()?);
    }
    if extension == "vox" {
        return Ok(Contents::Voxels(VoxelModel::open(file)?));
    }
    if MODELS.contains(&extension.as_str()) {
        return Ok(Contents::Model(Model::open(file)?));
    }
    if SPRITES.contains(&extension.as_str()) || file.is_dir() {
        return Ok(Contents::Sprite(Sheet::open(file)?));
    }
    // Scenes and atlases are both JSON. A pipe cannot be read twice, so it can only be a scene.
    match Scene::open(file) {
        // A level under another extension has been read as a scene, which leaves out its objects.
        Ok(Scene::D2(scene)) if scene.camera("level").is_some() && file.is_file() => {
            Ok(level().unwrap_or(Contents::Scene(Scene::D2(scene))))
        }
        Ok(scene) => Ok(Contents::Scene(scene)),
        Err(error) if !file.is_file() => Err(error.into()),
        Err(error) => match Sheet::open(file) {
            Ok(sheet) => Ok(Contents::Sprite(sheet)),
            Err(as_atlas) if mentions(file, "\"frames\"") => Err(as_atlas.into()),
            Err(_) => Err(error.into()),
        },
    }
}

/// Whether the start of a file has some text, which tells what it was meant as.
fn mentions(file: &Path, text: &str) -> bool {
    let mut start = Vec::new();
    let read = File::open(file).and_then(|file| file.take(4096).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains(text)
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
