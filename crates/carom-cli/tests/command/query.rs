use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Folder, assert_has, json_lines, text};

fn ball(position: Value) -> Value {
    json!({"shape": {"type": "ball", "radius": 1}, "position": position})
}

fn gap(id: u32) -> Value {
    json!({"id": id, "query": "distance", "a": ball(json!([0, 0])), "b": ball(json!([5, 0]))})
}

fn ray_down(target: Value) -> Value {
    let (origin, direction) = match target["position"].as_array().unwrap().len() {
        2 => (json!([0, 10]), json!([0, -4])),
        _ => (json!([0, 10, 0]), json!([0, -4, 0])),
    };
    json!({"query": "ray", "origin": origin, "direction": direction, "max_distance": 99, "target": target})
}

fn assert_answers(cases: &[(Value, Value)]) {
    let file: String = cases.iter().map(|(query, _)| format!("{query}\n")).collect();
    let answers = Folder::with("q.jsonl", file).ask(&["query", "q.jsonl"]);
    assert_eq!(answers.len(), cases.len());
    for (answer, (_, expected)) in answers.iter().zip(cases) {
        assert_has(answer, expected, 3e-4);
    }
}

#[test]
fn each_kind_of_query_gives_its_closed_form() {
    let still = ball(json!([0, 0, 0]));
    let mut moving = ball(json!([0, 0, 10]));
    moving["velocity"] = json!([0, 0, -4]);
    let bar = json!({
        "shape": {"type": "segment", "a": [0, 0], "b": [5, 0]},
        "position": [0, 0],
        "angular_velocity": 2,
    });
    assert_answers(&[
        (
            gap(7),
            json!({"id": 7, "distance": 3, "normal": [1, 0], "point_a": [1, 0], "point_b": [4, 0]}),
        ),
        (
            json!({"id": ["any", {"value": -1}], "query": "overlap", "a": still, "b": still, "expect": 0}),
            json!({"id": ["any", {"value": -1}], "overlap": true}),
        ),
        (
            json!({"query": "sweep", "a": still, "b": moving, "max_time": 3}),
            json!({"hit": true, "time": 2, "point": [0, 0, 1], "normal": [0, 0, 1], "started_overlapping": false}),
        ),
        (json!({"query": "sweep", "a": still, "b": moving, "max_time": 1}), json!({"hit": false})),
        (
            json!({"query": "sweep", "a": bar, "b": ball(json!([0, 2])), "max_time": 9}),
            json!({"time": std::f64::consts::FRAC_PI_6}),
        ),
        (
            ray_down(still),
            json!({"id": null, "hit": true, "distance": 9, "point": [0, 1, 0], "normal": [0, 1, 0]}),
        ),
        (ray_down(ball(json!([3, 0]))), json!({"hit": false})),
    ]);
}

#[test]
fn each_type_of_shape_has_its_top_where_its_keys_put_it() {
    let turned_box = json!({
        "shape": {"type": "box", "half_extents": [3, 1]},
        "position": [0, 1],
        "rotation": std::f64::consts::FRAC_PI_2,
    });
    let corners = json!([[-1, 2], [0, -5], [1, 2]]);
    let plane = [
        (json!({"type": "box", "half_extents": [1, 2], "radius": 0.5}), 2.5),
        (json!({"type": "capsule", "a": [0, 0], "b": [0, 3], "radius": 0.25}), 3.25),
        (json!({"type": "segment", "a": [-1, 1], "b": [1, 3]}), 2.0),
        (json!({"type": "convex", "points": corners, "radius": 1}), 3.0),
        (json!({"type": "halfspace", "normal": [0, 2]}), 0.0),
        (json!({"type": "polyline", "points": corners}), -5.0),
        (json!({"type": "polyline", "points": corners, "closed": true}), 2.0),
        (json!({"type": "compound", "parts": [turned_box]}), 4.0),
    ];
    let space = [
        (json!({"type": "cylinder", "half_height": 2, "radius": 1}), 2.0),
        (json!({"type": "cone", "half_height": 3, "radius": 1}), 3.0),
        (
            json!({"type": "mesh", "vertices": [[-1, 1, -1], [1, 1, -1], [0, 1, 1]], "triangles": [[0, 1, 2]]}),
            1.0,
        ),
    ];
    let case = |(shape, top): (Value, f64), position: &[i32], scale: &[i32]| {
        let target = json!({"shape": shape, "position": position, "scale": scale});
        (ray_down(target), json!({"distance": 10.0 - (2.0 * top - 1.0)}))
    };
    assert_answers(&plane.map(|shape| case(shape, &[0, -1], &[-2, 2])));
    assert_answers(&space.map(|shape| case(shape, &[0, -1, 0], &[-2, 2, 2])));
}

#[test]
fn a_bad_line_gets_an_error_and_the_rest_are_answered() {
    let good = gap(1).to_string();
    let floor = json!({"shape": {"type": "halfspace", "normal": [0, 1]}, "position": [0, 0]});
    let cases = [
        (good.replace("radius\":1", "radius\":-1"), 1, "a.shape.radius: must "),
        (
            good.replace("[5,0]", "[5,0,0]"),
            1,
            "b.position: must be a list of 2 numbers, but is a list of 3",
        ),
        (
            good.replace("distance", "distanse"),
            1,
            "query: unknown query \"distanse\"; did you mean \"distance\"?",
        ),
        (good.replace("query", "qeury"), 1, "unknown key \"qeury\"; did you mean \"query\"?"),
        (good.replace("[5,0]", "[5e20,0]"), 1, "b.position: must be finite and within"),
        (
            json!({"id": 2, "query": "distance", "a": floor, "b": floor}).to_string(),
            2,
            "half-spaces",
        ),
        (
            r#"{"id": 3, "max_time": NaN}"#.to_owned(),
            3,
            "column 23: max_time: numbers must be finite",
        ),
    ];
    let file = cases.iter().map(|(line, ..)| format!("{line}\n")).collect::<String>() + &good;
    let output = Folder::with("q.jsonl", file).call(&["query", "q.jsonl"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).starts_with("error: 7 of 8 queries refused"));
    let answers = json_lines(&output);
    for (((_, id, cause), answer), line) in cases.iter().zip(&answers).zip(1..) {
        let error = answer["error"].as_str().unwrap();
        assert!(
            error.starts_with(&format!("q.jsonl: line {line}")) && error.contains(cause),
            "{error}"
        );
        assert_eq!(answer["id"], *id);
    }
    assert_has(&answers[7], &json!({"distance": 3}), 1e-6);
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_answers() {
    let untidy = format!("\u{feff}// two gaps\r\n{},\r\n\r\n\t{} # the last", gap(1), gap(2));
    let untidy: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with("clean", format!("{}\n{}\n", gap(1), gap(2))).and("untidy", untidy);
    assert_eq!(folder.ask(&["query", "untidy"]), folder.ask(&["query", "clean"]));
}

#[test]
fn a_model_is_found_relative_to_the_query_file() {
    let shape = json!({"type": "mesh", "file": "mes modèles\\FLOOR.OBJ"});
    let query = ray_down(json!({"shape": shape, "position": [0, 0, 0]}));
    let folder = Folder::with("été/q.jsonl", query.to_string())
        .and("été/mes modèles/FLOOR.OBJ", "v -1 3 -1\nv 1 3 -1\nv 0 3 1\nf 1 2 3");
    assert_has(&folder.ask(&["query", "été/q.jsonl"])[0], &json!({"distance": 7}), 1e-5);
}

#[test]
fn standard_input_is_answered_before_it_ends() {
    let folder = Folder::with("unused", "");
    let mut child = folder.command(&["query", "-"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in 0..3 {
        writeln!(child.stdin.as_mut().unwrap(), "{}", gap(id)).unwrap();
        let answer = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_has(&answer, &json!({"id": id, "distance": 3}), 1e-6);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    Folder::with("q.jsonl", gap(1).to_string())
        .assert_ends_quietly_on_a_closed_pipe(&["query", "q.jsonl"]);
}
