//! The WebAssembly module that reads scenes, levels, models and sprites.
//!
//! It has a memory of its own, so whatever it reads goes back as a world's snapshot, and some JSON
//! that names bodies by their index. A lone shape travels as a static body.

mod files;
mod scenes;
mod shapes;
mod sprites;

use carom_tape::{Arguments, Refusal, Reply, Result, unknown};
use serde_json::Value;

carom_tape::exports!(crate::answer);

/// A snapshot, and what is to be told of it.
type Read = (Vec<u8>, Value);

fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "file" => files::add(&a.take::<String>(), a.blob()),
        "missing" => reply.list(files::take_missing().iter().map(String::as_str)),
        "spriteImages" => sprites::images(&a.take::<String>(), a, reply)?,
        kind => {
            let path: String = a.take();
            let (snapshot, told) = carom_scene::with_files(files::fetch, || read(kind, &path, a))?;
            reply.blob(snapshot);
            reply.give(&*told.to_string());
        }
    }
    Ok(())
}

fn read(kind: &str, path: &str, a: &Arguments) -> Result<Read> {
    match kind {
        "scene" => scenes::scene(path),
        "level" => scenes::level(path, a),
        "model" => shapes::model(path),
        "modelNodes" => shapes::model_nodes(path),
        "voxels" => shapes::voxels(path, a),
        "heightMap" => shapes::height_map(path, a),
        "sprites" => sprites::read(path, a),
        _ => unknown(kind),
    }
}

/// For the errors of readers, which already name the file and the place.
fn refused(error: impl ToString) -> Refusal {
    Refusal::file(error)
}
