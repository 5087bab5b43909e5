//! The collider file, and its shapes in a game.

use carom_sprite::{Colliders, Facing, Sheet, Tracer};

use crate::art::*;

/// Games have files like this one. It must always open, and is never to be edited.
const VERSION_1: &str = include_str!("version-1.json");

fn json(colliders: &Colliders) -> String {
    let mut bytes = Vec::new();
    colliders.write_json(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_version_1_file_always_opens() {
    let colliders = Colliders::from_json(VERSION_1).unwrap();
    assert_eq!(json(&colliders), VERSION_1.replace('\r', ""));
    let shapes = colliders.shapes().unwrap();
    let span = |frame, facing| {
        let bounds = shapes.get(frame, facing)?.bounds([0.0, 0.0]);
        Some([bounds.min.x, bounds.max.x])
    };
    let drawn = [0, 1, 2, 3, 4].map(|frame| span(frame, Facing::AsDrawn));
    assert_eq!(drawn, [Some([-2.0, 1.0]), Some([-2.0, 2.0]), Some([-1.0, 2.0]), None, None]);
    assert_eq!(span(0, Facing::Mirrored), Some([-1.0, 2.0]));
    assert_eq!(shapes.get(0, Facing::Mirrored).unwrap().mass_properties(1.0).unwrap().mass, 4.0);
    let hurt = colliders.frames[0].boxes[0].shape(Facing::Mirrored).unwrap();
    assert_eq!(hurt.bounds([0.0, 0.0]).min.to_array(), [-2.0, 1.0]);
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let written = |[one, size, frame, time]: [&str; 4]| {
        Colliders::from_json(&format!(
            r#"{{"version": {one}, "scale": 2.0e-1, "frames": [{{"name": "a.0 1.0", "size": [{size}, {size}],
                "polygons": [[[0.0, -0.0], [1.05, 0], [0, 1.001]]], "duration_ms": {time}}}],
                "animations": {{"run": {{"frames": [{frame}], "repeat": {one}}}}}}}"#
        ))
    };
    let pointed = written(["1.0", "8.00", "0.0", "50.0"]).unwrap();
    assert_eq!(pointed, written(["1", "8", "0", "50"]).unwrap());
    assert_eq!((pointed.frames[0].name.as_str(), pointed.scale), ("a.0 1.0", 0.2));
    assert_eq!(pointed.frames[0].polygons[0], [[0.0, 0.0], [1.05, 0.0], [0.0, 1.001]]);
    assert!(written(["1", "8.05", "0", "50"]).unwrap_err().to_string().contains("8.05"));
}

#[test]
fn animations_honour_durations_directions_and_repeats() {
    let colliders = Colliders::from_json(VERSION_1).unwrap();
    let shown = |name| -> String {
        let frame = |tick| colliders.frame_at(name, 0.025 + 0.05 * tick as f32).unwrap();
        (0..16).map(|tick| frame(tick).to_string()).collect()
    };
    assert_eq!(shown("loop"), "0111122011112201");
    assert_eq!(shown("back"), "2211110000000000");
    assert_eq!(shown("bounce"), "0111122111101111");
    assert_eq!(shown("rebound"), "2211110111122222");
    for seconds in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(colliders.frame_at("bounce", seconds).is_some());
    }
    assert_eq!(colliders.frame_at("swim", 0.0), None);
}

#[test]
fn what_is_written_reads_back_the_same() {
    let names = ["a", "a", "a_2", "\"\\\n\u{1f4a9}", "007"];
    let sheet = Sheet::from_images(names.into_iter().zip((1..).map(random))).unwrap();
    let sheet = sheet.with_animation("all", 0..=4).unwrap();
    let colliders = Tracer::new().scale(1.0 / 3.0).trace(&sheet).unwrap();
    assert_eq!(colliders.frame_index("a_3"), Some(1));
    assert_eq!(Colliders::from_json(&json(&colliders)).unwrap(), colliders);
}

#[test]
fn a_bad_file_says_what_is_wrong() {
    let with = |polygon: &str, rest: &str| {
        let frame = format!(r#"{{"name": "a", "size": [1, 1], "polygons": [{polygon}]}}"#);
        format!(r#"{{"version": 1, "frames": [{frame}]{rest}}}"#)
    };
    let cases = [
        (String::new(), "the file is empty"),
        (r#"{"frames": {}}"#.to_owned(), "not a collider file"),
        (r#"{"version": 2}"#.to_owned(), "of version 2, but this program reads version 1"),
        (with("[[0, 0], [1, 1]]", ""), r#"frame "a": polygon 0 has 2 vertices"#),
        (with("[[0, 0], [4, 0], [1, 1], [0, 4]]", ""), "polygon 0 is not convex"),
        (with("[[0, 0], [4, 0], [1, 1e99]]", ""), "out of range at line 1"),
        (with("", r#", "animations": {"run": {"frames": [1]}}"#), r#""run" shows frame 1"#),
    ];
    for (text, wanted) in cases {
        let message = Colliders::from_json(&text).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}
