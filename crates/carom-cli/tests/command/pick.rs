use serde_json::{Value, json};

use super::{Folder, assert_has, text};

fn ball(name: &str, position: &[f32]) -> Value {
    json!({"name": name, "shape": {"type": "ball", "radius": 1}, "position": position})
}

/// Two discs that overlap, seen by a camera on each half of the window.
fn split_screen() -> Folder {
    let mut top = ball("top", &[0.0, 0.0]);
    top["z_order"] = json!(1);
    let scene = json!({
        "bodies": [top, ball("under", &[1.0, 0.0])],
        "cameras": [
            {"name": "left", "viewport": [0, 0, 400, 400], "position": [0, 0], "zoom": 10},
            {"name": "right", "viewport": [400, 0, 400, 400], "position": [0, 0], "zoom": 10,
             "dpi_scale": 2, "y_down": true},
        ],
    });
    Folder::with("scene.json", scene.to_string())
}

#[test]
fn the_camera_under_the_pixel_gives_hits_from_the_top_down() {
    let folder = split_screen();
    for (at, camera) in [("--at=205,195", "left"), ("--at=610,210", "right")] {
        let hits = json!([{"name": "top", "point": [0.5, 0.5]}, {"name": "under"}]);
        let found = &folder.ask(&["pick", "scene.json", at])[0];
        assert_has(found, &json!({"camera": camera, "hits": hits}), 1e-6);
    }
    let outside = folder.ask(&["pick", "scene.json", "--camera", "left", "--at=610,210"]);
    assert_eq!(outside[0]["hits"], json!([]));
    folder.assert_ends_quietly_on_a_closed_pipe(&["pick", "scene.json", "--at=205,195"]);
}

#[test]
fn slack_reaches_what_is_drawn_nearby() {
    let folder = split_screen();
    let hits = |slack| folder.ask(&["pick", "scene.json", "--at=187,200", "--slack", slack]);
    assert_eq!(hits("2")[0]["hits"], json!([]));
    assert_has(&hits("4")[0]["hits"], &json!([{"name": "top", "distance": 0.3}]), 1e-5);
}

#[test]
fn in_3d_only_what_lies_between_the_planes_is_hit_nearest_first() {
    let bodies = [("far", -50.0), ("second", 0.0), ("first", 5.0), ("behind", 20.0)];
    let bodies = bodies.map(|(name, z)| ball(name, &[0.0, 0.0, z]));
    let [first, second, far] = [4, 9, 59].map(|distance| json!({"distance": distance}));
    for (lens, hits) in [
        (json!({"fov_y": 1, "far": 30}), json!([first, second])),
        (json!({"ortho_height": 4, "near": 7, "far": 30}), json!([second])),
        (json!({"far": "infinite"}), json!([first, second, far])),
    ] {
        let mut camera = lens;
        camera["viewport"] = json!([0, 0, 200, 100]);
        (camera["position"], camera["target"]) = (json!([0, 0, 10]), json!([0, 0, 0]));
        let scene = json!({"bodies": bodies, "cameras": [camera]}).to_string();
        let found = Folder::with("scene.json", scene).ask(&["pick", "scene.json", "--at=100,50"]);
        assert_has(&found[0]["hits"], &hits, 1e-4);
    }
}

#[test]
fn a_camera_that_is_missing_or_gives_no_picture_is_bad_input() {
    let camera = |keys: &str| format!(r#"{{"cameras": [{{"viewport": [0, 0, 9, 9], {keys}}}]}}"#);
    let folder = split_screen()
        .and("none.json", "{}")
        .and("zoom.json", camera(r#""position": [0, 0], "zoom": 0"#))
        .and("eye.json", camera(r#""position": [1, 2, 3], "target": [1, 2, 3]"#));
    for (file, message) in [
        ("scene.json", r#"unknown camera "lefd"; did you mean "left"?"#),
        ("none.json", r#"has no "cameras""#),
        ("zoom.json", "cameras[0].zoom: must be above zero"),
        ("eye.json", "cameras[0].target: is at the camera's own position"),
    ] {
        let output = folder.call(&["pick", file, "--camera", "lefd", "--at=1,1"]);
        assert_eq!(output.status.code(), Some(1));
        let found = text(&output.stderr);
        assert!(found.starts_with(&format!("error: {file}: {message}")), "{found}");
    }
    assert_eq!(folder.call(&["pick", "scene.json", "--at=1"]).status.code(), Some(2));
}
