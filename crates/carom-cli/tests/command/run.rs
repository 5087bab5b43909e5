use serde_json::{Value, json};

use crate::{Folder, assert_has, text};

/// A ball that meets the floor after 0.01 s and bounces back at full speed.
fn bounce(dimensions: usize) -> Folder {
    let vector = |x: f64, y: f64| [x, y, x][..dimensions].to_vec();
    let floor = json!({"type": "box", "half_extents": vector(20.0, 0.5)});
    let ball = json!({"type": "ball", "radius": 0.05});
    let scene = json!({"bodies": [
        {"name": "floor", "kind": "static", "shape": floor, "position": vector(0.0, -0.5)},
        {"shape": ball, "position": vector(0.0, 6.05), "velocity": vector(0.0, -600.0), "restitution": 1},
    ]});
    Folder::with("scene.json", scene.to_string())
}

#[test]
fn a_bounce_is_reported_with_its_time_place_and_speed() {
    for dimensions in [2, 3] {
        let up = |y: f64| [0.0, y, 0.0][..dimensions].to_vec();
        let lines = bounce(dimensions).ask(&["run", "scene.json", "--steps", "3", "--json"]);
        let [line] = &lines[..] else { panic!("{lines:?}") };
        assert_has(line, &json!({"step": 3, "time": 0.05, "held_time": 0}), 1e-8);
        let ball =
            json!({"name": "1", "position": up(24.05), "velocity": up(600.0), "asleep": false});
        assert_has(&line["bodies"], &json!([ball]), 0.02);
        assert_has(
            &line["events"],
            &json!([{"type": "begin", "time": 0.01}, {"type": "end"}]),
            1e-5,
        );
        let begin = &line["events"][0];
        let side = if begin["a"] == "floor" { 1.0 } else { -1.0 };
        assert_has(begin, &json!({"point": up(0.0), "normal": up(side), "speed": 600}), 0.005);
    }
}

#[test]
fn joints_are_reported_with_their_forces_until_they_break() {
    let ball =
        |x: u32| json!({"shape": {"type": "ball", "radius": 0.2}, "position": [x, 0], "mass": 3});
    let scene = json!({"gravity": [0, -10], "bodies": [ball(0), ball(1)], "joints": [
        {"name": "hook", "type": "fixed", "b": "0", "anchor": [0, 0]},
        {"name": "thread", "type": "fixed", "b": "1", "anchor": [1, 0], "break_force": 20},
    ]});
    let folder = Folder::with("scene.json", scene.to_string());
    let line = &folder.ask(&["run", "scene.json", "--steps", "3", "--json"])[0];
    assert_has(&line["joints"], &json!([{"name": "hook", "force": [0, 30], "gap": 0}]), 0.01);
    assert_has(&line["events"], &json!([{"type": "broken", "joint": "thread"}]), 0.0);
    assert_eq!(line["events"][0].get("a"), None);
}

#[test]
fn every_cuts_the_run_into_lines_that_share_out_the_events() {
    let folder = bounce(2);
    let run = |options: &[&str]| folder.ask(&[&["run", "scene.json", "--json"], options].concat());
    let steps = |lines: &[Value]| Value::from_iter(lines.iter().map(|line| line["step"].clone()));
    let (whole, cut) = (run(&["--steps", "5"]), run(&["--steps", "5", "--every", "2"]));
    assert_eq!(steps(&cut), json!([2, 4, 5]));
    assert_eq!(steps(&run(&["--steps", "4", "--every", "2"])), json!([2, 4]));
    assert_eq!(steps(&run(&["--steps", "0", "--every", "2"])), json!([0]));
    assert_eq!(cut[2]["hash"], whole[0]["hash"]);
    let events = cut.iter().flat_map(|line| line["events"].as_array().unwrap().clone());
    assert_eq!(Value::from_iter(events), whole[0]["events"]);
}

#[test]
fn printed_numbers_read_back_exactly() {
    let position = [0.1_f32.next_up(), -1.234_567_9e-20, 54_321_f32.next_down()];
    let body = json!({"shape": {"type": "ball", "radius": 1}, "position": position});
    let folder = Folder::with("scene.json", json!({"bodies": [body]}).to_string());
    let line = &folder.ask(&["run", "scene.json", "--steps", "0", "--json"])[0];
    let printed: [f32; 3] = serde_json::from_value(line["bodies"][0]["position"].clone()).unwrap();
    assert_eq!(printed, position);
}

#[test]
fn the_summary_says_what_happened() {
    let output = bounce(2).call(&["run", "scene.json", "--steps", "3", "--threads", "3"]);
    let summary = text(&output.stdout);
    for part in [
        "1 moving body in 2D",
        "0.050 s in 3 steps",
        "1 begin, 1 end",
        "600.0 units/s",
        "ms on 3 threads",
    ] {
        assert!(summary.contains(part), "{part} in {summary}");
    }
}

#[test]
fn the_demo_keeps_every_shot_and_is_the_same_on_any_number_of_threads() {
    let folder = Folder::with("unused", "");
    let run = |threads| {
        folder.ask(&["run", "demo:bullets", "--steps", "20", "--json", "--threads", threads])
    };
    let line = run("1").remove(0);
    assert!(run("3") == [line.clone()]);
    assert_eq!(line["escaped"], 0);
    for body in line["bodies"].as_array().unwrap() {
        assert_has(&body["position"], &json!([0, 0, 0]), 6.0);
    }
    for target in ["wall", "plate", "blade"] {
        assert!(line["events"].to_string().contains(target), "nothing hit a {target}");
    }
}

#[test]
fn bad_input_is_named_and_exits_with_1() {
    let body = json!({"shape": {"type": "mesh", "file": "cave.obj"}, "position": [0, 0, 0]});
    let folder =
        Folder::with("scene.json", json!({"bodies": [body]}).to_string()).and("cave.obj", "\nv 1");
    for (scene, message) in [
        ("scene.json", "bodies[0].shape.file: cave.obj: line 2: a vertex needs three coordinates"),
        ("demo:bulets", "unknown demo \"bulets\"; did you mean \"bullets\"?"),
    ] {
        let output = folder.call(&["run", scene, "--json"]);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
        assert_eq!(text(&output.stderr), format!("error: {scene}: {message}\n"));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let endless = ["run", "scene.json", "--steps", "999999999999", "--every", "1"];
    bounce(2).assert_ends_quietly_on_a_closed_pipe(&endless);
    bounce(2).assert_ends_quietly_on_a_closed_pipe(&[&endless[..], &["--json"]].concat());
}
