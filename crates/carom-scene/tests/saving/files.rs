use std::fs;

use carom::d2::{Body, Shape, World};
use carom_scene::{EventKind, Scene, d2};
use tempfile::TempDir;

/// These files stand for those that users have kept. They are never to be edited.
const VERSION_1: [&str; 2] = [include_str!("version_1_2d.json"), include_str!("version_1_3d.json")];

#[test]
fn version_1_scenes_open_and_mean_what_they_did() {
    for text in VERSION_1 {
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
