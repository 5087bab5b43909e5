//! Scene files ten thousand kilometres from the origin.

use carom::glam::DVec3;
use carom_scene::{Position, Scene, Simulation, d3};
use serde_json::{Value, json};

const FAR: DVec3 = DVec3::new(1e7 + 0.3, -7e6 + 0.1, 4e6 + 0.7);

fn at(x: f64, y: f64, z: f64) -> [f64; 3] {
    (FAR + DVec3::new(x, y, z)).into()
}

fn parse(text: &str) -> d3::Scene {
    let Ok(Scene::D3(scene)) = Scene::parse(text, "") else { panic!("{text}") };
    *scene
}

/// A marble of 1 kg beside a block, both 2 cm across, and a camera that looks at the block.
fn scene(actions: Value) -> d3::Scene {
    let file = json!({
        "bodies": [
            {"name": "marble", "shape": {"type": "ball", "radius": 0.01}, "mass": 1, "position": at(-0.05, 0.0, 0.0), "actions": actions},
            {"name": "block", "kind": "static", "shape": {"type": "box", "half_extents": [0.01, 0.01, 0.01]}, "position": at(0.0, 0.0, 0.0)},
        ],
        "cameras": [{"viewport": [0, 0, 200, 100], "position": at(0.0, 0.0, 0.3), "target": at(0.0, 0.0, 0.0)}],
    });
    parse(&file.to_string())
}

#[track_caller]
fn assert_prints(record: impl serde::Serialize, key: &str, expected: [f64; 3]) {
    let printed: Value = serde_json::from_str(&serde_json::to_string(&record).unwrap()).unwrap();
    let found: [f64; 3] = serde_json::from_value(printed[key].clone()).unwrap();
    assert!(DVec3::from(found).abs_diff_eq(expected.into(), 2e-6), "{printed}");
}

#[test]
fn positions_actions_and_events_keep_their_digits() {
    let blow = json!({"impulse": [3, 0, 0], "point": at(-0.06, 0.002, 0.0)});
    let mut scene = scene(
        json!([{"step": 1, "set_position": at(-0.05, 0.002, 0.0), "apply_impulse_at": blow}]),
    );
    let hit = scene.step().events.find_map(|event| event.impact).unwrap();
    assert_prints(hit, "point", at(-0.01, 0.002, 0.0));
    assert_prints(scene.states().next(), "position", at(-0.02, 0.002, 0.0));
}

#[test]
fn a_pick_and_a_saved_file_are_the_same_whatever_the_origin() {
    let mut scene = scene(json!([]));
    let text = scene.to_json().unwrap();
    assert_eq!(parse(&text).state_hash(), scene.state_hash());
    for scene in [parse(&text), {
        scene.center_origin();
        scene.clone()
    }] {
        let scene = Scene::D3(Box::new(scene));
        assert_prints(
            scene.pick(None, [100.0, 50.0], 0.0).unwrap().hits[0],
            "point",
            at(0.0, 0.0, 0.01),
        );
    }
    assert!(scene.camera("0").unwrap().position().length() < 1.0);
    assert_eq!(scene.to_json().unwrap(), text);
}

#[test]
fn a_position_prints_no_more_digits_than_it_needs() {
    let position = Position::Three([0.1_f32.into(), 1.1_f32.into(), 1e7 + 0.1 + 0.2]);
    assert_eq!(position.to_string(), "[0.1, 1.1, 10000000.3]");
    assert_eq!(serde_json::to_string(&position).unwrap(), "[0.1,1.1,10000000.3]");
}
