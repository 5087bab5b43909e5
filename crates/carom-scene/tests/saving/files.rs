use std::fs;

use carom::d2::{Body, Shape, World};
use carom_scene::{EventKind, Scene, d2};
use serde_json::Value;
use tempfile::TempDir;

/// These files stand for those that users have kept. They are never to be edited.
const TYPED: [&str; 2] = [include_str!("version_1_2d.json"), include_str!("version_1_3d.json")];
/// The same scenes, as release 0.1 saved them.
const SAVED: [&str; 2] = [include_str!("saved_1_2d.json"), include_str!("saved_1_3d.json")];

/// Whether two values are the same but for the rounding of `f32`.
fn is_alike(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_alike(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_alike(a, b)))
        }
        _ => a == b || a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-6),
    }
}

#[test]
fn nothing_of_a_version_1_scene_is_lost() {
    for (text, saved) in TYPED.into_iter().chain(SAVED).zip(SAVED.into_iter().cycle()) {
        let again = match Scene::parse(text, "").unwrap() {
            Scene::D2(scene) => scene.to_json().unwrap(),
            Scene::D3(scene) => scene.to_json().unwrap(),
        };
        let [old, new] = [saved, &again].map(|text| serde_json::from_str(text).unwrap());
        assert!(is_alike(&old, &new), "{again}");
    }
}

#[test]
fn version_1_scenes_open_and_mean_what_they_did() {
    for text in TYPED.into_iter().chain(SAVED) {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("copy.json");
        let mut scene = Scene::parse(text, "").unwrap();
        scene.save(&path).unwrap();
        for scene in [&mut scene, &mut Scene::open(&path).unwrap()] {
            assert_eq!(scene.pick(Some("main"), [320.0, 180.0], 0.0).unwrap().hits[0].name, "shot");
            // With no gravity of its own, it covers the 3 units to the floor in 1/300 s.
            let mut events = scene.simulation().step().events;
            let hit = events.find(|it| {
                it.kind == EventKind::Begin && [Some(it.a), it.b].contains(&Some("shot"))
            });
            assert!((hit.unwrap().time - 1.0 / 300.0).abs() < 1e-5);
        }
    }
}

#[test]
fn saving_replaces_a_file_whole_or_leaves_it() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("bug réport.json");
    fs::write(&path, "old").unwrap();
    let (mut scene, dot) = (d2::Scene::new(World::new()), Shape::ball(1.0).unwrap());
    let hoard = (0..10_000).fold(Body::fixed(&dot), |body, _| body.with(&dot));
    let hoard = scene.world.add(hoard).unwrap();

    let refusal = scene.save(&path).unwrap_err().to_string();
    assert!(refusal.contains("bug réport.json: cannot be saved"), "{refusal}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    scene.world.remove(hoard).unwrap();
    for place in [folder.path().to_owned(), folder.path().join("absent/scene.json")] {
        assert!(scene.save(place).unwrap_err().to_string().contains("cannot be written"));
    }
    scene.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), scene.to_json().unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
