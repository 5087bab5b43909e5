//! A scene's `joints`: how they are read, played, refused and saved.

use std::f32::consts::{PI, TAU};

use carom_scene::{Numbers, Scene, Simulation, d2, d3};
use serde_json::{Value, json};

fn parse(scene: &Value) -> Result<Scene, String> {
    Scene::parse(scene.to_string(), "").map_err(|error| error.to_string())
}

/// A ball of 2 kg that touches nothing.
fn ball(name: &str, position: Value) -> Value {
    let shape = json!({"type": "ball", "radius": 0.2});
    json!({"name": name, "shape": shape, "position": position, "mass": 2, "mask": 0})
}

/// Balls `p` at (0, -1) and `q` at (2, -1), under a gravity of 10.
fn plane(joints: Value) -> Value {
    let bodies = [ball("p", json!([0, -1])), ball("q", json!([2, -1]))];
    json!({"gravity": [0, -10], "sleep": false, "bodies": bodies, "joints": joints})
}

fn space(joints: Value) -> Value {
    let bodies = [ball("p", json!([0, -1, 0])), ball("q", json!([2, -1, 0]))];
    json!({"gravity": [0, -10, 0], "sleep": false, "bodies": bodies, "joints": joints})
}

fn flat(scene: &Value) -> d2::Scene {
    let Scene::D2(scene) = parse(scene).unwrap() else { panic!("it is 3D") };
    *scene
}

fn solid(scene: &Value) -> d3::Scene {
    let Scene::D3(scene) = parse(scene).unwrap() else { panic!("it is 2D") };
    *scene
}

/// The events of some steps, as `carom run` prints them.
fn run(scene: &mut dyn Simulation, steps: usize) -> Vec<Value> {
    let mut events = Vec::new();
    for _ in 0..steps {
        let step = scene.step();
        assert_eq!(step.refusal, None);
        events.extend(step.events.map(|event| json!(event)));
    }
    events
}

fn coordinates(scene: &dyn Simulation) -> Vec<f32> {
    scene.joint_states().map(|joint| joint.coordinate).collect()
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32], tolerance: f32) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn a_joint_bears_its_weight_and_breaks_under_more_than_its_rating() {
    let mut scene = flat(&plane(json!([
        {"name": "strong", "type": "hinge", "b": "p", "anchor": [0, 0], "break_force": 25},
        {"name": "weak", "type": "hinge", "b": "q", "anchor": [2, 0], "break_force": 15},
    ])));
    let events = run(&mut scene, 5);
    assert_eq!(events, [json!({"type": "broken", "joint": "weak", "time": events[0]["time"]})]);
    let left: Vec<_> = scene.joint_states().collect();
    let ("strong", Numbers::Two(force), 1) = (left[0].name, left[0].force, left.len()) else {
        panic!("{left:?}")
    };
    assert_near(&force, &[0.0, 20.0], 0.1);
    assert!(scene.find_joint("strong").is_some() && scene.find_joint("weak").is_none());
}

#[test]
fn springs_sag_by_the_weight_over_the_stiffness() {
    let by_frequency = json!({"frequency": 1, "damping_ratio": 1, "target": 0.5});
    let mut scene = solid(&space(json!([
        {"type": "slider", "b": "p", "anchor": [0, 0, 0], "axis": [0, 3, 0], "spring": by_frequency},
        {"type": "distance", "b": "q", "anchor_a": [2, 0, 0], "anchor_b": [2, -1, 0],
         "spring": {"stiffness": 100, "damping": 30}},
    ])));
    run(&mut scene, 240);
    assert_near(&coordinates(&scene), &[0.5 - 10.0 / (TAU * TAU), 1.2], 2e-3);
}

#[test]
fn a_gear_may_stand_before_its_joints() {
    let motor = json!({"position": 7, "max_force": 100, "max_speed": 20});
    let mut scene = flat(&plane(json!([
        {"name": "mesh", "type": "gear", "joints": ["small", "large"], "ratio": -0.5},
        {"name": "small", "type": "hinge", "b": "p", "anchor": [0, -1], "motor": motor},
        {"name": "large", "type": "hinge", "b": "q", "anchor": [2, -1]},
    ])));
    run(&mut scene, 60);
    assert_near(&coordinates(&scene), &[0.0, 7.0, -3.5], 0.01);
}

#[test]
fn a_pulley_is_an_atwood_machine() {
    let mut given = plane(json!([{
        "type": "pulley", "a": "p", "b": "q", "anchor_a": [0, -1], "anchor_b": [2, -1],
        "wheels": [[0, 5], [2, 5]],
    }]));
    given["bodies"][1]["mass"] = json!(6);
    let mut scene = flat(&given);
    run(&mut scene, 60);
    let speeds: Vec<_> = scene.world.bodies().map(|body| body.velocity().y).collect();
    assert_near(&speeds, &[5.0, -5.0], 0.01);
}

#[test]
fn a_general_joint_moves_only_as_its_axes_say() {
    let axes = json!({"y": {"limits": [-0.5, 0]}, "z": {"motor": {"speed": 2, "max_force": 1e4}}});
    let mut scene = solid(&space(json!([
        {"type": "general", "b": "p", "anchor": [1, 0, 0], "axes": axes},
    ])));
    run(&mut scene, 60);
    let position = scene.world.bodies().next().unwrap().position();
    assert_near(&position.to_array(), &[0.0, -1.5, 2.0], 0.02);
}

#[test]
fn axes_are_locked_by_a_key_and_by_a_call() {
    let mut given = plane(json!([]));
    given["bodies"][0]["lock_axes"] = json!(["y", "about_z"]);
    given["bodies"][0]["actions"] = json!([{"step": 31, "set_locked_axes": []}]);
    let mut scene = flat(&given);
    let mut saved = flat(&serde_json::from_str(&scene.to_json().unwrap()).unwrap());
    for scene in [&mut scene, &mut saved] {
        run(scene, 60);
        let speeds: Vec<_> = scene.world.bodies().map(|body| body.velocity().y).collect();
        assert_near(&speeds, &[-5.0, -10.0], 0.01);
    }
}

#[test]
fn each_call_on_a_joint_is_made_before_its_step() {
    let actions = json!([
        {"step": 121, "remove": true},
        {"step": 31, "set_motor": "none", "set_limits": [-0.25, 9]},
        {"step": 1, "set_motor": {"speed": 1, "max_force": 1e4}},
        {"step": 61, "edit": {"limits": [-9, 9], "spring": {"stiffness": 400, "damping": 60}}},
    ]);
    let mut scene = flat(&plane(json!([
        {"type": "slider", "b": "p", "anchor": [0, 0], "axis": [0, 1], "actions": actions},
        {"type": "drag", "b": "q", "anchor": [2, -1], "actions": [{"step": 9, "set_target": [3, 4]}]},
    ])));
    for (steps, travel) in [(30, 0.5), (30, -0.25), (60, -0.05)] {
        run(&mut scene, steps);
        assert_near(&coordinates(&scene)[..1], &[travel], 0.01);
    }
    run(&mut scene, 1);
    assert_eq!(scene.joint_states().map(|joint| joint.name).collect::<Vec<_>>(), ["1"]);
    let dragged = scene.world.bodies().nth(1).unwrap().position();
    assert_near(&dragged.to_array(), &[3.0, 4.0], 0.05);
}

#[test]
fn a_bad_joint_is_refused_at_its_place() {
    let with = |keys: Value| {
        let mut joint = json!({"type": "hinge", "b": "p", "anchor": [0, 0]});
        let all = joint.as_object_mut().unwrap();
        all.extend(keys.as_object().unwrap().clone());
        all.retain(|_, value| !value.is_null());
        let rod = json!({"name": "rod", "type": "distance", "b": "q", "anchor_a": [0, 0], "anchor_b": [2, -1]});
        parse(&plane(json!([rod, joint]))).err().unwrap_or_default()
    };
    let gear = |names: Value| json!({"type": "gear", "b": null, "anchor": null, "joints": names});
    let frame = json!({"position": [0, 0]});
    let cases = [
        (json!({"b": "pp"}), r#".b: unknown body "pp"; did you mean "p"?"#),
        (json!({"b": null}), r#": the key "b" is missing"#),
        (json!({"a": "p"}), ".b: is the same body"),
        (json!({"type": null}), r#": the key "type" is missing"#),
        (json!({"type": "hnge"}), r#".type: unknown type "hnge"; did you mean "hinge"?"#),
        (json!({"type": "ball"}), r#".type: there is no "ball" in 2D"#),
        (json!({"type": "slider"}), r#": the key "axis" is missing"#),
        (json!({"type": "slider", "axis": [0, 0]}), ".axis: must not be zero"),
        (json!({"type": "fixed", "limits": [0, 1]}), ".limits: does not suit a fixed joint"),
        (json!({"name": "rod"}), r#".name: the name "rod" is taken by joints[0]"#),
        (json!({"anchor": null}), r#": the key "anchor" is missing"#),
        (json!({"anchor": [0, 0, 0]}), ".anchor: must be a list of 2 numbers"),
        (json!({"anchor": [1e300, 0]}), ".anchor: "),
        (json!({"anchor_b": [0, 0]}), r#".anchor_b: cannot stand beside "anchor""#),
        (json!({"anchor": null, "frame_a": frame}), r#".frame_a: needs "frame_b""#),
        (json!({"limits": [2, 1]}), ".limits: must go from low to high"),
        (json!({"break_force": 0}), ".break_force: must be"),
        (json!({"motor": {"max_force": 1}}), r#".motor: a motor needs either "speed""#),
        (json!({"motor": {"speed": 1, "max_force": -1}}), ".motor.max_force: must not be negative"),
        (json!({"spring": {"frequency": 1, "damping": 1}}), ".spring: a spring needs either"),
        (json!({"axes": {"x": "lockd"}}), r#".axes.x: unknown word "lockd"; did you mean"#),
        (gear(json!(["rod"])), ".joints: must be a list of 2 names"),
        (gear(json!(["rod", "rd"])), r#".joints[1]: unknown joint "rd""#),
        (gear(json!(["rod", "rod"])), ".joints[0]: must be a hinge, a slider or a wheel"),
        (gear(json!(["1", "rod"])), ".joints[0]: must be a hinge, a slider or a wheel"),
        (json!({"actions": [{"step": 1}]}), ".actions[0]: an action needs a call"),
        (
            json!({"actions": [{"step": 1, "set_target": [0, 0]}]}),
            ".actions[0].set_target: does not",
        ),
        (
            json!({"actions": [{"step": 1, "edit": {"limits": [1, 0]}}]}),
            ".actions[0].edit.limits: ",
        ),
        (
            json!({"actions": [{"step": 2, "set_limits": [0, 1]}, {"step": 1, "remove": true}]}),
            ".actions[0].set_limits: ",
        ),
    ];
    for (keys, expected) in cases {
        let found = with(keys.clone());
        assert!(found.starts_with(&format!("joints[1]{expected}")), "{keys}: {found}");
    }
}

/// A joint of every kind with every option, on bodies that lie askew.
fn everything() -> Value {
    let spring = json!({"frequency": 2, "damping_ratio": 0.3, "target": 0.1});
    let servo = json!({"position": 0.3, "max_force": 9, "max_speed": 2, "response": 0.1});
    let (tilt, later) = (json!([1, 2, 3]), json!([{"step": 40, "edit": {"steer": -0.2}}]));
    let joints = [
        json!({"type": "fixed", "break_force": 900, "break_torque": 800, "user_data": u64::MAX}),
        json!({"type": "hinge", "axis": tilt, "limits": [-1, 8], "spring": spring, "friction": 0.1}),
        json!({"type": "slider", "axis": tilt, "motor": servo, "axes": {"about_x": "free"}}),
        json!({"type": "distance", "anchor_a": [0, 3, 0], "spring": {"stiffness": 90, "damping": 4}}),
        json!({"type": "distance", "anchor_a": [0, 3, 0]}),
        json!({"type": "ball", "axis": tilt, "swing": 0.5, "twist": [-0.1, 0.2], "motor": servo,
               "aim": [0, 0.1, 0, 1]}),
        json!({"type": "wheel", "axis": [0, 1, 0], "axle": [1, 0, 1], "steer": 0.3, "spring": spring,
               "limits": [-0.1, 0.1], "motor": {"speed": 3, "max_force": 5}, "actions": later}),
        json!({"type": "general", "axes": {"y": {"spring": spring}, "about_z": {"limits": [-0.3, 0]}}}),
        json!({"type": "drag", "target": [8, 1, 0]}),
        json!({"type": "pulley", "a": "8", "anchor_a": [8, 0, 0], "wheels": [[8, 4, 0], [9, 4, 0]],
               "ratio": 2, "collide": false}),
        json!({"type": "hinge", "a": "0", "axis": [0, 0, 1], "collide": true}),
    ];
    let mut scene = json!({"gravity": [0, -10, 0], "sleep": false, "bodies": [], "joints": []});
    for (index, mut joint) in joints.into_iter().enumerate() {
        let mut body = ball(&index.to_string(), json!([index, 0, 0]));
        body["rotation"] = json!([0.1, index, 0.3, 1]);
        let end = if joint.get("anchor_a").is_some() { "anchor_b" } else { "anchor" };
        (joint["b"], joint[end]) = (json!(index.to_string()), json!([index as f32 + 0.1, 0.2, 0]));
        scene["bodies"].as_array_mut().unwrap().push(body);
        scene["joints"].as_array_mut().unwrap().push(joint);
    }
    let gear = json!({"type": "gear", "joints": ["1", "10"], "ratio": 3});
    scene["joints"].as_array_mut().unwrap().push(gear);
    scene
}

#[test]
fn a_saved_scene_has_every_option_and_goes_on_as_the_world_does() {
    let mut scene = solid(&everything());
    run(&mut scene, 20);
    let mut saved = solid(&serde_json::from_str(&scene.to_json().unwrap()).unwrap());
    assert_eq!(saved.world.joint_count(), 12);
    for (old, new) in scene.world.joints().zip(saved.world.joints()) {
        let told = |joint: carom::d3::JointRef<'_>| {
            let own = joint.settings();
            let limits = (own.swing, own.twist, own.break_force, own.break_torque);
            let dofs = carom::d3::Axis::ALL.map(|axis| joint.dof(axis));
            (joint.kind(), joint.user_data(), dofs, limits, own.wheels, own.ratio, own.collide)
        };
        assert_eq!(told(new), told(old));
    }
    run(&mut scene, 40);
    run(&mut saved, 40);
    for (old, new) in scene.world.bodies().zip(saved.world.bodies()) {
        let (old, new) = (old.pose(), new.pose());
        assert_near(&new.position.to_array(), &old.position.to_array(), 5e-3);
        assert!(new.rotation.angle_between(old.rotation) < 0.02, "{new:?} is not {old:?}");
    }
}

#[test]
fn a_saved_hinge_keeps_its_whole_turns_and_one_with_no_name_gets_its_index() {
    let motor = json!({"speed": 5.0 * PI, "max_force": 1e4});
    let mut scene = flat(&plane(json!([
        {"name": "1", "type": "hinge", "b": "p", "anchor": [0, -1], "motor": motor, "limits": [0, 20]},
    ])));
    let q = scene.find("q").unwrap();
    scene.world.add_joint(carom::d2::Joint::fixed(None, q, [2.0, 0.0])).unwrap();
    run(&mut scene, 60);
    let mut saved = flat(&serde_json::from_str(&scene.to_json().unwrap()).unwrap());
    assert_eq!(saved.joint_states().map(|joint| joint.name).collect::<Vec<_>>(), ["1", "1_"]);
    assert_near(&coordinates(&saved), &[5.0 * PI, 0.0], 0.05);
    run(&mut saved, 60);
    assert_near(&coordinates(&saved), &[20.0, 0.0], 0.01);
}

#[test]
fn a_new_name_takes_the_place_of_the_old_one() {
    let mut scene =
        flat(&plane(json!([{"name": "old", "type": "fixed", "b": "p", "anchor": [0, 0]}])));
    let (body, joint) = (scene.find("p").unwrap(), scene.find_joint("old").unwrap());
    scene.set_name(body, "r");
    scene.set_joint_name(joint, "new");
    assert_eq!(scene.states().map(|body| body.name).collect::<Vec<_>>(), ["r", "q"]);
    let saved: Value = serde_json::from_str(&scene.to_json().unwrap()).unwrap();
    assert_eq!([&saved["joints"][0]["name"], &saved["joints"][0]["b"]], ["new", "r"]);
    assert_eq!((scene.find("p"), scene.find_joint("old")), (None, None));
}

#[test]
fn too_many_joints_are_refused_before_any_is_read() {
    let found = parse(&plane(json!(vec![0; 500_001]))).err().unwrap();
    assert!(found.starts_with("joints: must be a list of at most 500000"), "{found}");
}

#[test]
fn an_anchor_on_the_world_keeps_the_digits_of_an_f64() {
    let anchor = [10_000_000.001, 0.0];
    let scene =
        flat(&plane(json!([{"type": "drag", "b": "p", "anchor": [0, -1], "target": anchor}])));
    let saved = flat(&serde_json::from_str(&scene.to_json().unwrap()).unwrap());
    assert_eq!(saved.world.joints().next().unwrap().absolute_anchors()[0].to_array(), anchor);
}
