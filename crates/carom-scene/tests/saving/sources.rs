//! A saved scene goes on naming its model and sprite files.

use std::fs;
use std::path::{Path, PathBuf};

use carom_scene::Scene;
use serde_json::{Value, json};
use tempfile::TempDir;

const MODEL: &str = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 1 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";

/// A project with `art/rock é.obj`, and the folders `levels` and `saves/slot`.
fn project() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let root = folder.path().to_owned();
    for name in ["art", "levels", "saves/slot"] {
        fs::create_dir_all(root.join(name)).unwrap();
    }
    fs::write(root.join("art/rock é.obj"), MODEL).unwrap();
    (folder, root)
}

/// Uses the model bare, scaled, on a body that moves, and in a compound.
fn level(file: &str, folder: &Path) -> Scene {
    let rock = json!({"type": "mesh", "file": file});
    let pile = json!({"type": "compound", "parts": [{"shape": rock, "position": [0, 1, 0]}]});
    let bodies = json!([
        {"kind": "static", "shape": rock, "position": [0, 0, 0]},
        {"kind": "static", "shape": rock, "position": [5, 0, 0], "scale": [2, -1, 3]},
        {"shape": rock, "position": [10, 0, 0]},
        {"kind": "static", "shape": pile, "position": [15, 0, 0]},
    ]);
    Scene::parse(json!({"bodies": bodies}).to_string(), folder).unwrap()
}

fn text(scene: &Scene) -> String {
    match scene {
        Scene::D2(scene) => scene.to_json().unwrap(),
        Scene::D3(scene) => scene.to_json().unwrap(),
    }
}

/// Saves, checks that the file opens as the same scene, and returns the files that it names.
#[track_caller]
fn saved(scene: &Scene, path: &Path) -> Vec<String> {
    scene.save(path).unwrap();
    let shapes_of = |text: &str| serde_json::from_str::<Value>(text).unwrap()["shapes"].take();
    assert_eq!(text(&Scene::open(path).unwrap()), text(scene));
    let shapes = shapes_of(&fs::read_to_string(path).unwrap());
    let names = shapes.as_object().unwrap().values().filter_map(|shape| shape["file"].as_str());
    names.map(str::to_owned).collect()
}

#[test]
fn a_model_is_named_once_from_wherever_the_scene_is_saved() {
    let (_folder, root) = project();
    for name in ["../art/rock é.obj", "..\\art\\rock é.obj", "./../../x/../art/rock é.obj"] {
        let from = root.join(if name.contains('x') { "saves/slot" } else { "levels" });
        fs::create_dir_all(root.join("x")).unwrap();
        let (scene, way) = (level(name, &from), if name.contains('x') { "x/../" } else { "" });
        for (place, up) in [("", ""), ("levels", "../"), ("saves/slot", "../../")] {
            let path = root.join(place).join("copy.json");
            assert_eq!(saved(&scene, &path), [format!("{up}{way}art/rock é.obj")]);
            assert!(!fs::read_to_string(path).unwrap().contains("vertices"));
        }
    }
    let scene = level("../art/rock é.obj", &root.join("levels"));
    assert_eq!(saved(&scene, &root.join("art/copy.json")), ["rock é.obj"]);
}

#[test]
fn an_absolute_name_stays_as_it_is() {
    let (_folder, root) = project();
    let name = root.join("art/rock é.obj").to_str().unwrap().to_owned();
    assert_eq!(saved(&level(&name, &root), &root.join("saves/copy.json")), [name]);
}

#[cfg(unix)]
#[test]
fn links_are_kept_on_the_way_to_a_model_and_followed_on_the_way_up() {
    let (_folder, root) = project();
    std::os::unix::fs::symlink(root.join("art"), root.join("levels/assets")).unwrap();
    std::os::unix::fs::symlink(root.join("saves/slot"), root.join("latest")).unwrap();
    let scene = level("assets/rock é.obj", &root.join("levels"));
    assert_eq!(saved(&scene, &root.join("levels/copy.json")), ["assets/rock é.obj"]);
    assert_eq!(saved(&scene, &root.join("latest/copy.json")), ["../../levels/assets/rock é.obj"]);
}

#[test]
fn a_model_that_is_gone_is_written_out_and_one_that_is_there_is_never_written_over() {
    let (_folder, root) = project();
    let (scene, model) = (level("art/rock é.obj", &root), root.join("levels/../art/rock é.obj"));
    assert!(text(&scene).contains("vertices") && !text(&scene).contains("rock"));
    assert!(scene.save(&model).unwrap_err().to_string().contains("is an input"));
    assert_eq!(fs::read_to_string(&model).unwrap(), MODEL);
    fs::remove_file(model).unwrap();
    assert!(saved(&scene, &root.join("copy.json")).is_empty());
}

#[test]
fn a_sprite_is_named_with_its_frame() {
    let (_folder, root) = project();
    let colliders = include_str!("../../../carom-sprite/tests/sprites/version-1.json");
    fs::write(root.join("art/hero.json"), colliders).unwrap();
    let body = |frame: Value| {
        let shape = json!({"type": "sprite", "file": "art/hero.json", "frame": frame});
        json!({"shape": shape, "position": [0, 0]})
    };
    let bodies = [json!("ring"), json!(0), json!("ball")].map(body);
    let scene = Scene::parse(json!({"bodies": bodies}).to_string(), &root).unwrap();
    assert_eq!(saved(&scene, &root.join("levels/copy.json")), ["../art/hero.json"; 3]);
}
