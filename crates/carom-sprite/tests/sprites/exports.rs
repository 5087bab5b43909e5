//! The files for other engines.

use carom_sprite::{Form, Format, Sheet};
use serde_json::{Value, json};

use crate::art::*;

const AWKWARD: &str = "a/\"b\"<é>&??/\n*/";

/// A frame of 4 by 2 pixels whose top left pixel is solid.
fn exported(format: Format) -> String {
    let sheet = Sheet::from_images([(AWKWARD, drawn(&["#...", "...."]))]).unwrap();
    let (colliders, mut bytes) = (format.tracer().trace(&sheet).unwrap(), Vec::new());
    format.write(&colliders, &sheet, "out/2d hero.x".as_ref(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_engine_gets_its_own_origin_axis_and_winding() {
    let counter_clockwise = "{-2.0f, 0.0f}, {-1.0f, 0.0f}, {-1.0f, 1.0f}, {-2.0f, 1.0f}";
    let cases = [
        (Format::Rust, "&[&[[-2.0, 0.0], [-1.0, 0.0], [-1.0, 1.0], [-2.0, 1.0]]]"),
        (Format::C, counter_clockwise),
        (Format::Chipmunk, counter_clockwise),
        (Format::Box2d, counter_clockwise),
        (Format::Chipmunk6, "{-2.0f, 0.0f}, {-2.0f, 1.0f}, {-1.0f, 1.0f}, {-1.0f, 0.0f}"),
        (Format::Godot, "PackedVector2Array(-2, -1, -1, -1, -1, 0, -2, 0)"),
        (Format::Tiled, r#"x="0" y="0"><polygon points="0,0 1,0 1,1 0,1"/>"#),
    ];
    for (format, wanted) in cases {
        assert!(exported(format).contains(wanted), "{}", exported(format));
    }
}

#[test]
fn a_name_stays_text_in_every_format() {
    let cases = [
        (Format::Rust, r#"name: "a/\"b\"<é>&??/\n*/""#),
        (Format::C, r#"{"a/\"b\"<\303\251>&\?\?/\012*/", 4, 2, sprite_2d_hero_polygons + 0, 1,"#),
        (Format::Godot, r#"metadata/frame_name = "a/\"b\"<é>&??/\n*/""#),
        (Format::Godot, r#"parent="a__b_<é>&??__*_""#),
        (Format::Tiled, r#"value="a/&#34;b&#34;&#60;é&#62;&#38;??/&#10;*/""#),
    ];
    for (format, wanted) in cases {
        assert!(exported(format).contains(wanted), "{}", exported(format));
    }
}

#[test]
fn phaser_gets_a_body_for_each_name() {
    let bodies: Value = serde_json::from_str(&exported(Format::Phaser)).unwrap();
    let square = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| json!({"x": x, "y": y}));
    assert_eq!(bodies[AWKWARD]["type"], "fromPhysicsEditor");
    assert_eq!(bodies[AWKWARD]["fixtures"][0]["vertices"], json!([square]));
}

#[test]
fn phaser_refuses_outlines_which_it_would_scramble() {
    let sheet = sheet(&drawn(&["#.", "##"]));
    let colliders = exact().form(Form::Outline).trace(&sheet).unwrap();
    assert!(Format::Phaser.write(&colliders, &sheet, "".as_ref(), Vec::new()).is_err());
}

#[test]
fn godot_gets_outlines_that_do_not_touch_themselves() {
    let mut cut = 0;
    for seed in 0..30 {
        let sheet = sheet(&random(seed));
        let colliders = exact().form(Form::Outline).trace(&sheet).unwrap();
        let mut scene = Vec::new();
        Format::Godot.write(&colliders, &sheet, "".as_ref(), &mut scene).unwrap();
        let scene = String::from_utf8(scene).unwrap();
        let lists =
            scene.lines().filter_map(|line| line.strip_prefix("polygon = PackedVector2Array("));
        let polygons = Vec::from_iter(lists.map(|list| {
            let numbers = list.trim_end_matches(')').split(", ").map(|x| x.parse().unwrap());
            Vec::<f32>::from_iter(numbers).as_chunks::<2>().0.to_vec()
        }));
        for polygon in &polygons {
            assert!((1..polygon.len()).all(|at| !polygon[..at].contains(&polygon[at])), "{seed}");
        }
        for (center, is_solid) in pixels(&random(seed)) {
            assert_eq!(cover(&polygons, center), i32::from(is_solid), "{seed}");
        }
        let frame = &colliders.frames[0];
        cut += polygons.len() - frame.polygons.len() - frame.holes.len();
    }
    assert!(cut > 30, "{cut}");
}
