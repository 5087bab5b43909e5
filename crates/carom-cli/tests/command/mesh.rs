use serde_json::json;

use super::{Folder, assert_has, text};

const CORNERS: &str = "v 0 0 0\nv 3 0 0\nv 0 4 0\nv 0 0 1\n";
const SIDES: &str = "f 1 3 2\nf 1 2 4\nf 1 4 3\n";

#[test]
fn a_closed_model_is_measured() {
    let folder = Folder::with("tip.obj", format!("{CORNERS}o tip\n{SIDES}f 2 3 4"));
    let expected = json!({
        "triangles": 4, "min": [0, 0, 0], "max": [3, 4, 1], "area": 16, "closed": true, "volume": 2,
        "nodes": [{"name": "tip"}],
    });
    assert_has(&folder.ask(&["mesh", "tip.obj", "--json", "--nodes"])[0], &expected, 1e-9);
    assert!(text(&folder.call(&["mesh", "tip.obj"]).stdout).ends_with("faults     none\n"));
}

#[test]
fn each_fault_is_counted() {
    for (faces, expected) in [
        ("", json!({"closed": false, "open_edges": 3, "volume": null})),
        ("f 2 4 3", json!({"closed": true, "miswound_edges": 3, "volume": null})),
        ("f 2 3 4\nf 4 3 2", json!({"closed": true, "duplicate_triangles": 1})),
        ("f 2 3 4\nf 1 1 2", json!({"closed": true, "degenerate_triangles": 1, "triangles": 5})),
        ("f 2 3 4\nv 1 -1 0\nf 1 2 5", json!({"branching_edges": 1, "open_edges": 2})),
    ] {
        let folder = Folder::with("tip.obj", format!("{CORNERS}{SIDES}{faces}"));
        assert_has(&folder.ask(&["mesh", "tip.obj", "--json"])[0], &expected, 0.0);
    }
}

#[test]
fn a_model_with_no_triangles_is_bad_input() {
    let output = Folder::with("dots.obj", CORNERS).call(&["mesh", "dots.obj"]);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(text(&output.stderr), "error: dots.obj: has no triangles\n");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    Folder::with("tip.obj", format!("{CORNERS}{SIDES}"))
        .assert_ends_quietly_on_a_closed_pipe(&["mesh", "tip.obj"]);
}

#[test]
fn stored_pieces_are_a_scene_with_the_mass_of_the_model() {
    let folder = Folder::with("tip.obj", format!("{CORNERS}{SIDES}f 2 3 4"));
    folder.ask(&["mesh", "tip.obj", "--json", "--pieces", "tip.json"]);
    let scene = carom_scene::Scene::open(folder.0.path().join("tip.json")).unwrap();
    let carom_scene::Scene::D3(scene) = scene else { panic!("it is flat") };
    let body = scene.world.body(scene.find("model").unwrap()).unwrap();
    assert!((body.mass() - 2.0).abs() < 1e-5);
    assert!(body.center_of_mass().distance([0.75, 1.0, 0.25].into()) < 1e-5);
    assert_eq!(folder.call(&["mesh", "tip.obj", "--pieces", "tip.obj"]).status.code(), Some(2));
}
