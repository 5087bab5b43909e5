//! Scene files: what their keys do, and how bad ones are refused.

use carom::d2::{Combine, Event, Material};
use carom_scene::{EventKind, Numbers, Scene, Simulation};
use serde_json::{Value, json};

const BALL: &str = r#""shape": {"type": "ball", "radius": 1}, "position": [0, 0]"#;

fn refusal(text: &str) -> String {
    Scene::parse(text, ".").err().unwrap_or_else(|| panic!("accepted {text}")).to_string()
}

/// The object `base` with `more` keys.
fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

fn ball(position: [f32; 2], more: Value) -> Value {
    with(json!({"shape": {"type": "ball", "radius": 0.5}, "position": position}), more)
}

/// Runs a 2D scene for a second. Returns its events and the last body's velocity.
fn play(scene: Value) -> (Vec<(EventKind, f64)>, [f32; 2]) {
    let mut scene = Scene::parse(scene.to_string(), ".").unwrap();
    let (simulation, mut events) = (scene.simulation(), Vec::new());
    while simulation.time() < 0.999 {
        events.extend(simulation.step().events.map(|event| (event.kind, event.time)));
    }
    let Numbers::Two(velocity) = simulation.states().last().unwrap().velocity else { panic!() };
    (events, velocity)
}

/// Fires a ball along x at 10 m/s at a body that stands 5 m away.
fn shoot(target: Value, shot: Value) -> (Vec<(EventKind, f64)>, f32) {
    let shot = with(ball([-5.0, 0.0], json!({"name": "shot", "velocity": [10, 0]})), shot);
    let (events, [speed, _]) =
        play(json!({"bodies": [with(json!({"position": [0, 0]}), target), shot]}));
    (events, speed)
}

#[test]
fn gravity_its_scale_and_the_timestep_set_the_fall() {
    let body = ball([0.0, 0.0], json!({"gravity_scale": 0.5}));
    let scene = json!({"gravity": [0, -10], "timestep": 0.75, "sleep": false, "bodies": [body]});
    assert!((play(scene).1[1] + 0.5 * 10.0 * 1.5).abs() < 1e-4);
}

#[test]
fn density_and_restitution_share_out_the_momentum() {
    let (_, speed) = shoot(ball([0.0, 0.0], json!({"density": 3})), json!({"restitution": 1}));
    assert!((speed - 10.0 * (1.0 - 3.0) / (1.0 + 3.0)).abs() < 1e-2, "{speed}");
}

#[test]
fn ignore_layers_and_sensors_let_a_shot_through() {
    let wall = |more| with(ball([0.0, 0.0], json!({"kind": "static"})), more);
    let top_layer = json!({"layers": 1_u64 << 63});
    assert!(shoot(wall(top_layer.clone()), json!({})).1.abs() < 0.1);
    assert_eq!(shoot(wall(top_layer), json!({"mask": u64::MAX >> 1})), (vec![], 10.0));
    assert_eq!(shoot(wall(json!({"ignore": ["shot"]})), json!({})), (vec![], 10.0));
    assert_eq!(shoot(wall(json!({})), json!({"ignore": ["0"]})), (vec![], 10.0));
    let (events, speed) = shoot(wall(json!({"sensor": true})), json!({}));
    let kinds: Vec<_> = events.iter().map(|&(kind, _)| kind).collect();
    assert_eq!((kinds, speed), (vec![EventKind::Enter, EventKind::Exit], 10.0));
}

#[test]
fn a_collider_takes_the_keys_of_its_body_unless_it_has_its_own() {
    let colliders = [ball([-2.0, 0.0], json!({})), ball([2.0, 0.0], json!({"layers": 1}))];
    let target = json!({"kind": "static", "layers": 2, "restitution": 0.5, "colliders": colliders});
    let (events, speed) = shoot(target, json!({"mask": 1}));
    assert!((events[0].1 - 0.6).abs() < 1e-3 && (speed + 5.0).abs() < 1e-2, "{events:?} {speed}");
}

#[test]
fn the_scale_of_a_body_moves_and_stretches_its_turned_colliders() {
    let shape = json!({"type": "box", "half_extents": [2, 0.25]});
    let upright =
        json!({"shape": shape, "position": [1, 0], "rotation": std::f32::consts::FRAC_PI_2});
    let (events, _) =
        shoot(json!({"kind": "static", "scale": [-2, 1], "colliders": [upright]}), json!({}));
    // The face lies at -2 × 1.25, and the ball's rim starts at -4.5.
    assert!((events[0].1 - 0.2).abs() < 1e-3, "{events:?}");
}

#[test]
fn a_turned_collider_of_a_scaled_body_has_its_one_way_side_in_its_own_axes() {
    // A quarter turn takes its own +y to face the shot.
    for (side, speed) in [(1, 0.0), (-1, 10.0)] {
        let shape = json!({"type": "box", "half_extents": [2, 0.25]});
        let gate =
            json!({"shape": shape, "rotation": std::f32::consts::FRAC_PI_2, "one_way": [0, side]});
        let wall = json!({"kind": "static", "scale": [2, 1], "colliders": [gate]});
        assert!((shoot(wall, json!({})).1 - speed).abs() < 0.1, "{side}");
    }
}

#[test]
fn a_collider_adds_to_the_material_of_its_body_and_a_piece_starts_afresh() {
    let shape = json!({"type": "polyline", "points": [[0, 3], [0, 1], [0, -1], [0, -3]]});
    let pieces = json!([
        {"pieces": [2, 0], "friction": 0.1, "friction_rule": "min"},
        {"pieces": [2], "restitution": 1.5, "restitution_rule": "average"},
    ]);
    let own = json!({"shape": shape, "surface_velocity": [0, 2], "piece_materials": pieces});
    let wall = json!({"kind": "static", "position": [0, 0], "rolling_resistance": 0.2, "colliders": [own]});
    let text = json!({"bodies": [wall]}).to_string();
    let Scene::D2(scene) = Scene::parse(text, "").unwrap() else { panic!() };
    let (wall, plain) =
        (scene.world.bodies().next().unwrap().collider().unwrap(), Material::default());
    assert_eq!(wall.material(), plain.rolling_resistance(0.2).surface_velocity([0.0, 2.0]));
    assert!(wall.piece_materials().eq([
        (0, plain.friction(0.1).friction_rule(Combine::Min)),
        (2, plain.restitution(1.5).restitution_rule(Combine::Average)),
    ]));
}

#[test]
fn a_begin_event_is_printed_with_the_impulse_that_the_world_found() {
    let bodies = [ball([0.0, 0.0], json!({})), ball([-1.1, 0.0], json!({"velocity": [10, 0]}))];
    let text = json!({"bodies": bodies}).to_string();
    let Scene::D2(mut scene) = Scene::parse(text, "").unwrap() else { panic!() };
    let printed = json!(scene.step().events.next().unwrap());
    let Event::Begin(hit) = scene.world.report().events()[0] else { panic!() };
    assert_eq!(printed["impulse"], json!(hit.impulse));
}

#[test]
fn an_untidy_file_gives_the_same_world() {
    let hash = |bytes: Vec<u8>| {
        let mut scene = Scene::parse(bytes, ".").unwrap();
        scene.simulation().step();
        scene.simulation().state_hash()
    };
    let clean = format!(r#"{{"gravity": [0, -1], "bodies": [{{{BALL}}}]}}"#);
    let untidy = format!(
        "\u{feff}// café\r\n{{\"version\": 1.0,\t\"bodies\": [{{\"note\": [], {BALL},}},],\r\n\
         /* down */ \"gravity\": [0.0, -1e0,],}}\r\n"
    );
    assert_eq!(
        hash(untidy.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        hash(clean.into())
    );
}

#[test]
fn the_scene_in_the_manual_loads() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/formats.md"));
    let manual = manual.unwrap();
    let (_, rest) = manual.split_once("```jsonc").unwrap();
    let mut scene = Scene::parse(rest.split_once("```").unwrap().0, ".").unwrap();
    assert!(scene.simulation().states().map(|body| body.name).eq(["hammer", "nail"]));
}

#[test]
fn a_bad_scene_is_refused_with_the_place_and_the_cause() {
    for (text, message) in [
        ("// nothing", "is empty"),
        ("[]", "must be an object, but is a list of 0"),
        (r#"{"joints": [], "version": 2}"#, "version: this scene is version 2, but"),
        (r#"{"version": "1"}"#, r#"version: must be 1, but is the text "1""#),
        (r#"{"Gravity": [0, 1]}"#, r#"unknown key "Gravity"; did you mean "gravity"?"#),
        (r#"{"sleep": true, "sleep": false}"#, r#"the key "sleep" is given twice"#),
        (r#"{"dimensions": 4}"#, "dimensions: must be 2 or 3, but is 4"),
        (r#"{"dimensions": 3, "gravity": [0, 1]}"#, "gravity: must be a list of 3 numbers"),
        (r#"{"gravity": [1]}"#, "gravity: must be a list of 2 or 3 numbers"),
        (r#"{"gravity": [0, 1e39]}"#, "gravity[1]: must be within the range of an f32"),
        (r#"{"timestep": 0}"#, "timestep: must "),
        (r#"{"units_per_meter": -1}"#, "units_per_meter: must "),
    ] {
        assert!(refusal(text).starts_with(message), "{}", refusal(text));
    }
}

#[test]
fn a_bad_body_is_refused_with_the_place_and_the_cause() {
    let shape = |shape: &str| format!(r#""position": [0, 0], "shape": {shape}"#);
    let colliders = |more: &str| {
        format!(r#""position": [0, 0], "colliders": [{{{BALL}, "friction": 1}}, {{{BALL}{more}}}]"#)
    };
    for (keys, message) in [
        (shape(r#"{"type": "ball", "radius": -1}"#), ".shape.radius: must "),
        (
            shape(r#"{"type": "ball", "radious": 1}"#),
            r#".shape: unknown key "radious"; did you mean "radius"?"#,
        ),
        (shape(r#"{"type": "ball"}"#), r#".shape: the key "radius" is missing"#),
        (shape(r#"{"type": "cone"}"#), r#".shape.type: there is no "cone" in 2D"#),
        (shape(r#"{"type": "bal"}"#), r#".shape.type: unknown type "bal"; did you mean "ball"?"#),
        (
            shape(r#"{"type": "convex", "points": [[0, 0], [1, 2, 3]]}"#),
            ".shape.points[1]: must be a list of 2",
        ),
        (shape(r#"{"type": "halfspace", "normal": [0, 1]}"#), ".shape: "),
        (format!(r#"{BALL}, "scale": [1, 0]"#), ".scale: "),
        (format!(r#"{BALL}, "density": -1"#), ".density: must "),
        (format!(r#"{BALL}, "velocity": [1e20, 0]"#), ".velocity: must "),
        (format!(r#"{BALL}, "rotation": [0, 0, 0, 1]"#), ".rotation: must be a number"),
        (format!(r#"{BALL}, "layers": 1.5"#), ".layers: must be a whole number"),
        (
            format!(r#"{BALL}, "kind": "statik""#),
            r#".kind: unknown kind "statik"; did you mean "static"?"#,
        ),
        (format!(r#"{BALL}, "name": "hero""#), r#".name: the name "hero" is taken by bodies[0]"#),
        (
            format!(r#"{BALL}, "ignore": ["Hero"]"#),
            r#".ignore[0]: unknown body "Hero"; did you mean "hero"?"#,
        ),
        (format!(r#"{BALL}, "colliders": []"#), r#": a body takes either "shape" or "colliders""#),
        (shape(r#""ball""#), r#".shape: must be an object with a "type""#),
        (format!(r#"{BALL}, "inertia": 0"#), ".inertia: must "),
        (format!(r#"{BALL}, "mass": null"#), ".mass: must be a number, but is null"),
        (shape(r#"{"Type": "ball"}"#), r#".shape: unknown key "Type"; did you mean "type"?"#),
        (shape(r#"{"radius": 1}"#), r#".shape: the key "type" is missing"#),
        (format!(r#"{BALL}, "rolling_resistance": -1"#), ".rolling_resistance: must "),
        (format!(r#"{BALL}, "friction_rule": "mni""#), r#".friction_rule: unknown rule "mni""#),
        (
            format!(r#"{BALL}, "piece_materials": [{{"pieces": [1]}}]"#),
            ".piece_materials[0].pieces: ",
        ),
        (
            format!(
                r#"{BALL}, "friction": 1, "piece_materials": [{{"pieces": [0], "friction": -1}}]"#
            ),
            ".piece_materials[0].friction: must ",
        ),
        (colliders("") + r#", "piece_materials": []"#, ".piece_materials: must stand beside"),
        (colliders(r#", "friction": -1"#), ".colliders[1].friction: must "),
        (colliders("") + r#", "friction": -1"#, ".friction: must "),
    ] {
        let found = refusal(&format!(r#"{{"bodies": [{{"name": "hero", {BALL}}}, {{{keys}}}]}}"#));
        assert!(found.starts_with(&format!("bodies[1]{message}")), "{found}");
    }
}

#[test]
fn too_many_bodies_are_refused_before_any_is_built() {
    let found = refusal(&format!(r#"{{"bodies": [{}]}}"#, "0,".repeat(500_001)));
    assert_eq!(found, "bodies: must be a list of at most 500000, but is a list of 500001");
}
