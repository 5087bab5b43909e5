//! A small file that asks for a great deal is refused before the memory or the time is spent.

use carom_scene::Scene;
use serde_json::{Value, json};
use tempfile::TempDir;

/// `sheet.obj`, of 10,000 triangles, lies beside the scene.
fn open(scene: &str) -> Result<Scene, String> {
    let folder = TempDir::new().unwrap();
    let strip = (0..10_000).map(|x| format!("v {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -1 -2 -3\n"));
    std::fs::write(folder.path().join("sheet.obj"), strip.collect::<String>()).unwrap();
    Scene::parse(scene, folder.path()).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(scene: impl ToString, cause: &str) {
    let found = open(&scene.to_string()).err().unwrap();
    assert!(found.contains(cause), "{found}");
}

fn repeated(shape: Value, count: usize) -> Value {
    json!({"type": "compound", "parts": vec![json!({"shape": shape, "position": [0, 0, 0]}); count]})
}

fn sheet() -> Value {
    json!({"type": "mesh", "file": "sheet.obj"})
}

#[test]
fn compounds_that_repeat_or_nest_are_counted_before_they_are_built() {
    let scene = |shapes| json!({"dimensions": 3, "shapes": shapes});
    let cause = "more than 1024 MiB of memory";
    assert_refused(scene(json!({"a": repeated(sheet(), 1000)})), cause);
    let ball = json!({"type": "ball", "radius": 1});
    let tower = json!({
        "a": repeated(ball, 100), "b": repeated(json!("a"), 100), "c": repeated(json!("b"), 1000),
    });
    assert_refused(scene(tower), cause);
}

#[test]
fn a_mesh_on_many_bodies_is_shared_and_costs_nothing_more() {
    let body = |x| json!({"kind": "static", "shape": sheet(), "position": [0, 2 * x, 0]});
    assert!(open(&json!({"bodies": (0..1000).map(body).collect::<Vec<_>>()}).to_string()).is_ok());
}

#[test]
fn a_name_cannot_hold_itself_and_names_cannot_nest_without_end() {
    let own = json!({"dimensions": 3, "shapes": {"a": repeated(json!("a"), 1)}});
    assert_refused(own, "holds itself");
    let link = |at: usize| format!(r#""{}": {}"#, at + 1, repeated(json!(at.to_string()), 1));
    let chain = (0..99).map(link).collect::<Vec<_>>().join(",");
    let first = r#""0": {"type": "ball", "radius": 1}"#;
    assert_refused(format!(r#"{{"dimensions": 3, "shapes": {{{first}, {chain}}}}}"#), "32 deep");
}

#[test]
fn a_name_may_be_used_before_it_is_given() {
    let shapes = json!({"a": repeated(json!("b"), 2), "b": sheet()});
    assert!(open(&json!({"dimensions": 3, "shapes": shapes}).to_string()).is_ok());
    let slip = json!({"dimensions": 3, "shapes": {"a": "rokc", "rock": sheet()}});
    assert_refused(slip, r#"shapes.a: unknown shape "rokc"; did you mean "rock"?"#);
}

#[test]
fn a_mesh_must_be_a_plain_file() {
    let folder = json!({"dimensions": 3, "shapes": {"a": {"type": "mesh", "file": "."}}});
    assert_refused(folder, "is not a file");
}
