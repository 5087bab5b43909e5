use serde_json::json;

use crate::{Folder, text};

/// A pendulum that strikes a crate, and a kick that comes late.
fn scene(kick: f64) -> String {
    let (ball, cube) = (
        json!({"type": "ball", "radius": 0.3}),
        json!({"type": "box", "half_extents": [0.4, 0.4]}),
    );
    json!({"gravity": [0, -10], "bodies": [
        {"kind": "static", "shape": {"type": "halfspace", "normal": [0, 1]}, "position": [0, 0]},
        {"name": "crate", "shape": cube, "position": [0.6, 0.4], "actions": [{"step": 70, "apply_impulse": [0, kick]}]},
        {"name": "bob", "shape": ball, "position": [-2, 2.5]},
    ], "joints": [{"name": "rod", "type": "hinge", "b": "bob", "anchor": [0, 2.5]}]})
    .to_string()
}

#[test]
fn a_run_from_a_snapshot_or_a_replay_prints_the_lines_of_the_unbroken_run() {
    let folder = Folder::with("scene.json", scene(2.0));
    let run =
        |options: &[&str]| folder.ask(&[&["run", "--json", "--every", "10"], options].concat());
    let whole = run(&["scene.json", "--steps", "120", "--record", "all.replay"]);
    run(&["scene.json", "--steps", "50", "--save", "part.snapshot"]);
    std::fs::remove_file(folder.0.path().join("scene.json")).unwrap();
    assert_eq!(run(&["part.snapshot", "--steps", "70"]), whole[5..]);
    assert_eq!(run(&["all.replay"]), whole);
    assert_eq!(folder.call(&["diff", "all.replay", "all.replay"]).status.code(), Some(1));
}

#[test]
fn diff_names_the_first_body_that_differs() {
    let folder = Folder::with("a.json", scene(2.0)).and("b.json", scene(2.001));
    let diff = |steps: &str| {
        for (scene, file) in [("a.json", "a.snapshot"), ("b.json", "b.snapshot")] {
            folder.ask(&["run", scene, "--json", "--steps", steps, "--save", file]);
        }
        let output = folder.call(&["diff", "a.snapshot", "b.snapshot"]);
        (output.status.code(), text(&output.stdout).to_owned())
    };
    assert_eq!(diff("69"), (Some(0), "They agree.\n".into()));
    let (status, said) = diff("70");
    assert!(status == Some(3) && said.contains("crate"), "{said}");
}

#[test]
fn a_cut_snapshot_is_named_and_a_scene_is_never_saved_over() {
    let folder = Folder::with("scene.json", scene(2.0));
    folder.ask(&["run", "scene.json", "--json", "--steps", "5", "--save", "whole"]);
    let bytes = std::fs::read(folder.0.path().join("whole")).unwrap();
    let folder = folder.and("cut", &bytes[..bytes.len() / 2]);
    let output = folder.call(&["run", "cut"]);
    let said = text(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && said.starts_with("error: cut: ")
            && said.contains("cut short"),
        "{said}"
    );
    assert_eq!(folder.call(&["run", "scene.json", "--save", "scene.json"]).status.code(), Some(1));
    assert_eq!(std::fs::read_to_string(folder.0.path().join("scene.json")).unwrap(), scene(2.0));
}

#[test]
fn a_snapshot_and_a_replay_cannot_share_a_file() {
    let folder = Folder::with("scene.json", scene(2.0));
    let output = folder.call(&["run", "scene.json", "--save", "out", "--record", "./out"]);
    assert_eq!((output.status.code(), folder.0.path().join("out").exists()), (Some(2), false));
}
