//! A body's `actions`: calls that are made as the scene runs.

use carom::d2::BodyKind;
use carom_scene::{Scene, Simulation, d2};
use serde_json::{Value, json};

/// A ball of mass 2 in empty space, with steps of 1/10 s.
fn open(kind: &str, actions: Value) -> Result<d2::Scene, String> {
    let ball = json!({
        "name": "ball", "kind": kind, "shape": {"type": "ball", "radius": 1}, "position": [0, 0],
        "rotation": 0.5, "mass": 2, "up": [0, 1], "actions": actions,
    });
    parse(json!({"timestep": 0.1, "bodies": [ball]}).to_string())
}

fn parse(text: String) -> Result<d2::Scene, String> {
    let Scene::D2(scene) = Scene::parse(text, "").map_err(|it| it.to_string())? else { panic!() };
    Ok(*scene)
}

/// The ball's velocity along `axis` after each step, to a thousandth.
fn speeds(scene: &mut d2::Scene, axis: usize, steps: usize) -> Vec<f32> {
    let after_a_step = |_| {
        assert_eq!(scene.step().refusal, None);
        (scene.world.bodies().next().unwrap().velocity()[axis] * 1e3).round() / 1e3
    };
    (0..steps).map(after_a_step).collect()
}

#[test]
fn each_call_is_made_once_before_its_step_whatever_the_order_of_the_list() {
    let actions = json!([
        {"step": 4, "add_force": [20, 0]},
        {"step": 2, "set_velocity": [3, 0]},
        {"step": 2, "apply_impulse": [4, 0], "set_mass": 4},
        {"step": 0, "apply_impulse": [2, 0]},
    ]);
    assert_eq!(speeds(&mut open("dynamic", actions).unwrap(), 0, 5), [1.0, 4.0, 4.0, 4.5, 4.5]);
}

#[test]
fn a_character_jumps() {
    let mut scene = open("character", json!([{"step": 3, "jump": 4}])).unwrap();
    assert_eq!(speeds(&mut scene, 1, 3), [0.0, 0.0, 4.0]);
}

#[test]
fn a_goal_with_no_rotation_keeps_the_body_s() {
    for call in ["steer_to", "set_pose"] {
        let actions = json!([{"step": 1, call: {"position": [1, 2]}}]);
        let mut scene = open("kinematic", actions).unwrap();
        scene.step();
        let pose = scene.world.bodies().next().unwrap().pose();
        assert!(pose.position.abs_diff_eq([1.0, 2.0].into(), 1e-5), "{pose:?}");
        assert!((pose.rotation.angle() - 0.5).abs() < 1e-5, "{pose:?}");
    }
}

#[test]
fn a_saved_scene_has_the_calls_that_are_still_to_come() {
    let kick = |step| json!({"step": step, "apply_impulse": [2, 0]});
    let mut scene = open("dynamic", json!([kick(1), kick(3), kick(5)])).unwrap();
    assert_eq!(speeds(&mut scene, 0, 2), [1.0, 1.0]);
    let mut saved = parse(scene.to_json().unwrap()).unwrap();
    for scene in [&mut scene, &mut saved] {
        assert_eq!(speeds(scene, 0, 4), [2.0, 2.0, 3.0, 3.0]);
    }
}

#[test]
fn a_body_that_is_saved_while_it_is_steered_still_stops_at_its_goal() {
    for steps_before in [0, 1] {
        let mut scene = open("kinematic", json!([])).unwrap();
        let id = scene.find("ball").unwrap();
        scene.world.body_mut(id).unwrap().steer_to([1.0, 0.0]).unwrap();
        speeds(&mut scene, 0, steps_before);
        let mut saved = parse(scene.to_json().unwrap()).unwrap();
        assert_eq!(speeds(&mut saved, 0, 2), [10.0, 0.0, 0.0][steps_before..][..2]);
    }
}

#[test]
fn a_body_can_be_removed_by_its_script_or_from_under_it() {
    let script = json!([{"step": 2, "remove": true}]);
    let (mut own, mut early) =
        (open("dynamic", script.clone()).unwrap(), open("dynamic", script).unwrap());
    early.world.remove(early.find("ball").unwrap()).unwrap();
    for is_there in [true, false] {
        assert_eq!((own.step().refusal, early.step().refusal), (None, None));
        assert_eq!(own.find("ball").is_some(), is_there);
    }
}

#[test]
fn a_call_that_cannot_be_made_is_refused_as_the_file_is_read() {
    for (actions, message) in [
        (json!([{"step": 9, "jump": 4}]), "[0].jump: `body` is not a character"),
        (json!([{"step": 1}]), "[0]: an action needs a call"),
        (json!([{"wake": true}]), r#"[0]: the key "step" is missing"#),
        (json!([{"step": 1, "jumps": 4}]), r#"[0]: unknown key "jumps"; did you mean "jump"?"#),
        (json!([{"step": 1, "wake": false}]), "[0].wake: must be true"),
        (json!([{"step": -1, "wake": true}]), "[0].step: must be a whole number"),
        (json!([{"step": 1, "set_mass": -1}]), "[0].set_mass: `mass` must "),
        (json!([{"step": 1, "set_pose": {"position": [1e20, 0]}}]), "[0].set_pose.position: must "),
        (json!([{"step": 5, "wake": true}, {"step": 1, "remove": true}]), "[0].wake: "),
        (json!(vec![0; 100_001]), ": must be a list of at most 100000, but is a list of 100001"),
    ] {
        let found = open("dynamic", actions).err().unwrap();
        assert!(found.starts_with(&format!("bodies[0].actions{message}")), "{found}");
    }
    let reborn = json!([{"step": 9, "jump": 4}, {"step": 1, "set_kind": "character"}]);
    assert!(open("dynamic", reborn).is_ok());
}

#[test]
fn a_call_that_the_game_has_made_impossible_is_reported() {
    let mut scene = open("character", json!([{"step": 1, "jump": 4}])).unwrap();
    let id = scene.find("ball").unwrap();
    scene.world.body_mut(id).unwrap().set_kind(BodyKind::Dynamic).unwrap();
    let refusal = scene.step().refusal.unwrap().to_string();
    assert_eq!(refusal, r#"jump of "ball" before step 1: `body` is not a character"#);
}
