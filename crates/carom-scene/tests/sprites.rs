//! A sprite's frame as a shape in a scene.

use carom_scene::{Numbers, Scene};

/// A square of 2 by 2 that stands 3 above its origin, and a frame with nothing in it.
const COLLIDERS: &str = r#"{"version": 1, "frames": [
    {"name": "blank", "size": [8, 8], "polygons": []},
    {"name": "run_1", "size": [8, 8], "polygons": [[[-1, 3], [1, 3], [1, 5], [-1, 5]]]}
]}"#;

/// Where the sprite's origin comes to rest on a floor at 0.
fn resting_height(keys: &str) -> Result<f32, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.json"), COLLIDERS).unwrap();
    let text = format!(
        r#"{{"gravity": [0, -10], "bodies": [
        {{"kind": "static", "shape": {{"type": "halfspace", "normal": [0, 1]}}, "position": [0, 0]}},
        {{"shape": {{"type": "sprite", {keys}}}, "position": [0, -2.5]}}]}}"#
    );
    let mut scene = Scene::parse(text, folder.path()).map_err(|error| error.to_string())?;
    let simulation = scene.simulation();
    for _ in 0..90 {
        simulation.step();
    }
    let Numbers::Two([_, height]) = simulation.states().last().unwrap().position else { panic!() };
    Ok(height)
}

#[test]
fn a_frame_is_chosen_by_name_or_by_index() {
    for frame in [r#""run_1""#, "1"] {
        let height = resting_height(&format!(r#""file": "hero.json", "frame": {frame}"#)).unwrap();
        assert!((height + 3.0).abs() < 0.02, "{height}");
    }
}

#[test]
fn a_frame_that_cannot_be_had_is_named() {
    let cases = [
        (r#""file": "hero.json""#, r#"frame "blank" is empty"#),
        (r#""file": "hero.json", "frame": "run1""#, r#"did you mean "run_1"?"#),
        (r#""file": "hero.json", "frame": 2"#, "there is no frame 2 among 2"),
        (r#""file": "absent.json""#, "absent.json: cannot be read"),
    ];
    for (keys, wanted) in cases {
        let message = resting_height(keys).unwrap_err();
        assert!(message.contains(wanted), "{message}");
    }
}
