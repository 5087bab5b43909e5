//! Characters' options, water, gravity and explosions in scene files.

use carom_scene::{Scene, Simulation, d2};
use serde_json::{Value, json};

fn parse(text: String) -> Result<d2::Scene, String> {
    let Scene::D2(scene) = Scene::parse(text, "").map_err(|it| it.to_string())? else { panic!() };
    Ok(*scene)
}

fn open(bodies: Value) -> Result<d2::Scene, String> {
    parse(json!({"gravity": [0, -10], "bodies": bodies}).to_string())
}

fn square(half: f32) -> Value {
    json!({"type": "box", "half_extents": [half, half]})
}

fn play(scene: &mut d2::Scene, steps: usize) {
    (0..steps).for_each(|_| assert_eq!(scene.step().refusal, None));
}

fn position(scene: &d2::Scene, name: &str) -> carom::d2::Vector {
    scene.world.body(scene.find(name).unwrap()).unwrap().position()
}

fn playground() -> d2::Scene {
    let hero = json!({
        "name": "hero", "kind": "character", "shape": square(0.4), "position": [0, 0.4], "mass": 80,
        "walk": [4, 0], "acceleration": 8, "air_acceleration": 2, "traction": 3, "fall_speed": 9,
        "wall_slide_speed": 2, "coyote_time": 0.1, "corner_correction": 0.1, "braking": 20,
        "buoyancy": 1.2, "upright": false,
        "actions": [
            {"step": 20, "try_jump": 6}, {"step": 35, "cut_jump": 0.5}, {"step": 50, "climb": [0, 1]},
            {"step": 70, "let_go": true, "wall_jump": {"speed": 5, "away": 5}},
            {"step": 80, "set_gait": {"immovable": true}},
        ],
    });
    open(json!([
        {"kind": "kinematic", "shape": square(9.0), "position": [0, -9], "velocity": [1, 0]},
        hero,
        {"kind": "static", "shape": square(5.0), "position": [50, -5],
            "water": {"density": 4, "drag": 2, "angular_drag": 1, "current": [0.5, 0]}},
        // A square of a quarter of the density would float tilted.
        {"name": "cork", "shape": square(0.5), "position": [50, 0], "lock_rotation": true},
        {"kind": "static", "position": [100, 0], "colliders": [
            {"shape": square(9.0), "gravity_field": {"toward": [0, 0], "strength": 8, "inverse_square": 2, "priority": -1}},
            {"shape": square(1.0), "carries": true},
        ]},
        {"name": "moon", "shape": square(0.1), "position": [104, 0], "velocity": [0, 8_f32.sqrt()]},
        {"name": "kite", "shape": square(0.1), "position": [200, 0],
            "gravity": {"acceleration": [1, 10], "additive": true},
            "actions": [{"step": 61, "set_gravity": {"acceleration": [0, 0]}}, {"step": 121, "reset_gravity": true}]},
    ]))
    .unwrap()
}

#[test]
fn water_and_gravity_act_as_the_file_says() {
    let mut scene = playground();
    play(&mut scene, 120);
    assert!(position(&scene, "kite").abs_diff_eq([201.5, 0.0].into(), 1e-3));
    play(&mut scene, 360);
    assert!((position(&scene, "cork").y - 0.25).abs() < 0.005);
    assert!((position(&scene, "moon").distance([100.0, 0.0].into()) - 4.0).abs() < 0.01);
}

#[test]
fn a_scene_that_is_saved_in_the_middle_of_a_move_goes_on_with_it() {
    for steps in [0, 1, 10, 20, 30, 60] {
        let mut scene = playground();
        play(&mut scene, steps);
        let text = scene.to_json().unwrap();
        let mut saved = parse(text.clone()).unwrap();
        assert_eq!(saved.to_json().unwrap(), text);
        [&mut scene, &mut saved].into_iter().for_each(|scene| play(scene, 150 - steps));
        for name in ["hero", "cork", "moon", "kite"] {
            let [a, b] = [&scene, &saved].map(|scene| position(scene, name));
            assert!(a.abs_diff_eq(b, 0.01), "{name} after {steps} steps: {a} and {b}");
        }
    }
}

#[test]
fn a_bomb_pushes_its_neighbour_and_is_gone() {
    let blast = json!({"step": 1, "explode": {"radius": 40, "impulse": 4}, "remove": true});
    let mut scene = open(json!([
        {"name": "bomb", "shape": square(0.1), "position": [0, 0], "actions": [blast]},
        {"name": "crate", "shape": square(0.5), "position": [10.5, 0], "gravity_scale": 0},
    ]))
    .unwrap();
    play(&mut scene, 60);
    assert!(position(&scene, "crate").abs_diff_eq([13.5, 0.0].into(), 0.01));
    assert_eq!(scene.find("bomb"), None);
}

#[test]
fn a_bad_field_is_refused_at_its_own_key() {
    for (key, value, problem) in [
        ("water", json!({"density": -1}), "density"),
        ("water", json!({"drag": 1}), "density"),
        ("gravity", json!({"toward": [0, 0]}), "strength"),
        ("gravity_field", json!({"acceleration": [0, 1], "inverse_square": 2}), "toward"),
    ] {
        let body = json!({"shape": square(1.0), "position": [0, 0], "density": 2, key: value});
        let error = open(json!([body])).err().unwrap();
        assert!(error.contains(&format!("bodies[0].{key}")) && error.contains(problem), "{error}");
    }
}
