//! The atlas formats, each holding the same small figure.

use carom_sprite::{Colliders, Direction, Format, Image, Origin, Reader, Result, Sheet};
use serde_json::json;

use crate::art::*;

/// It has no symmetry, and is trimmed unevenly.
const FIGURE: [&str; 5] = [".....", ".###.", ".#...", ".....", "....."];

/// Upright at (0, 0), clockwise at (4, 0), counter-clockwise at (7, 0), and half turned at (10, 0).
fn page() -> Image {
    drawn(&["###.##.#....#", "#....#.#..###", ".....#.##...."])
}

fn read(text: impl AsRef<[u8]>) -> Result<Sheet> {
    Reader::new().read(text.as_ref(), |_| Ok(page()))
}

fn colliders(text: impl AsRef<[u8]>) -> Colliders {
    exact().trace(&read(text).unwrap()).unwrap()
}

fn json_frame(x: u32, rotated: bool, more: &str) -> String {
    format!(
        r#"{{"frame": {{"x": {x}, "y": 0, "w": 3, "h": 2}}, "rotated": {rotated}, {more}
        "spriteSourceSize": {{"x": 1, "y": 1, "w": 3, "h": 2}}, "sourceSize": {{"w": 5, "h": 5}}}}"#
    )
}

/// Each has a frame `z` that is upright, and then a frame `a` that is turned.
fn every_format() -> Vec<String> {
    let [z, a] = [(0, false, "z"), (4, true, "a")]
        .map(|(x, rotated, name)| json_frame(x, rotated, &format!(r#""filename": "{name}","#)));
    let trim = r#"y="0" frameX="-1" frameY="-1.0" frameWidth="5" frameHeight="5""#;
    let old = "  size: 3, 2\n  orig: 5, 5\n  offset: 1, 2\n  index: -1";
    let new = |rotate: &str, x: u32| {
        let rest = "0,3,2\noffsets:1,2,5,5";
        format!("BM p.png\nsize:13,3\nz\nbounds:0,{rest}\na\nrotate:{rotate}\nbounds:{x},{rest}")
    };
    vec![
        format!(r#"{{"frames": {{"z": {z}, "a": {a}}}, "meta": {{"scale": "0.5"}}}}"#),
        format!(r#"{{"frames": [{z}, {a},]}} // by hand"#),
        format!(r#"{{"textures": [{{"image": "1", "frames": [{z}]}}, {{"frames": [{a}]}}]}}"#),
        format!(
            r#"<?xml version="1.0"?><!-- <SubTexture> --><TextureAtlas imagePath="p.png">
            <SubTexture name="z" x="0" width="3" height="2" {trim}/>
            <SubTexture name="&#97;" x="4" width="2" height="3" rotated="true" {trim}/>
            </TextureAtlas>"#
        ),
        format!(
            "\np.png\nsize: 13,3\nz\n  xy: 0, 0\n{old}\n\nq.png\na\n  rotate: true\n  xy: 7, 0\n{old}"
        ),
        new("90", 7),
        new("180", 10),
        new("270", 4),
    ]
}

#[test]
fn every_format_gives_its_frames_upright_untrimmed_and_in_order() {
    for text in every_format() {
        let found: Vec<_> =
            colliders(&text).frames.iter().map(|f| (f.name.clone(), rows(f))).collect();
        let wanted = ["z", "a"].map(|name| (name.to_owned(), FIGURE.map(String::from).to_vec()));
        assert_eq!(found, wanted, "{text}");
    }
}

#[test]
fn an_atlas_saved_on_windows_reads_the_same() {
    for text in every_format() {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.as_bytes(), &wide] {
            assert_eq!(colliders(bytes), colliders(&text), "{text}");
        }
    }
}

#[test]
fn no_damage_to_an_atlas_causes_a_panic() {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
    let words = ["", "-", "9", "99999999999", "e308", ",", "\n", ":", "\"", "<", "{", "é"];
    for text in every_format().iter().cycle().take(2000) {
        let (mut text, at) = (text.clone(), rng.usize(..text.len()));
        text.replace_range(
            at..(at + rng.usize(..3)).min(text.len()),
            words[rng.usize(..words.len())],
        );
        refused += usize::from(read(&text).and_then(|sheet| exact().trace(&sheet)).is_err());
    }
    assert!((500..1900).contains(&refused), "{refused}");
}

#[test]
fn a_tile_has_its_polygons_over_the_pixels_as_they_are_packed() {
    let sheet = read(&every_format()[1]).unwrap();
    let tracer = Format::Tiled.tracer().form(carom_sprite::Form::Box);
    let mut tileset = Vec::new();
    Format::Tiled.write(&tracer.trace(&sheet).unwrap(), &sheet, "".as_ref(), &mut tileset).unwrap();
    let tileset = String::from_utf8(tileset).unwrap();
    assert!(tileset.contains(r#"x="0" y="0"><polygon points="0,0 3,0 3,2 0,2"/>"#), "{tileset}");
    assert!(tileset.contains(r#"<tile id="1" x="4" y="0" width="2" height="3">"#), "{tileset}");
    assert!(tileset.contains(r#"x="2" y="0"><polygon points="0,0 0,3 -2,3 -2,0"/>"#), "{tileset}");
}

#[test]
fn pivots_are_points_of_the_untrimmed_frame() {
    let frame = json_frame(0, false, r#""anchor": {"x": 0.2, "y": 1.2},"#);
    let xml = r#"<TextureAtlas>
        <SubTexture name="a0" x="0" y="0" width="3" height="2" pivotX="1" pivotY="6"/>
        <SubTexture name="a1" x="0" y="0" width="3" height="2"/></TextureAtlas>"#;
    for text in [&format!(r#"{{"frames": [{frame}]}}"#), xml] {
        let frames = exact().origin(Origin::Pivot).trace(&read(text).unwrap()).unwrap().frames;
        assert!(frames.iter().all(|f| f.origin == [1.0, 6.0] && f.pivot == Some([0.0, 0.0])));
    }
}

#[test]
fn a_packed_polygon_leaves_out_its_neighbours() {
    let mesh = r#""verticesUV": [[0, 0], [2.2, 0], [0, 2.2]], "triangles": [[0, 1, 2]],"#;
    let frames = colliders(format!(r#"{{"frames": [{}]}}"#, json_frame(0, false, mesh))).frames;
    assert_eq!(rows(&frames[0])[1..3], [".##..", ".#..."]);
}

#[test]
fn aseprite_json_gives_tags_durations_slices_and_padding() {
    let padded = r#"{"frame": {"x": 9, "y": 0, "w": 3, "h": 3}, "duration": 70,
        "spriteSourceSize": {"x": 2, "y": 2, "w": 1, "h": 1}, "sourceSize": {"w": 5, "h": 5}}"#;
    let found = colliders(format!(
        r#"{{"frames": [{padded}, {padded}, {padded}, {padded}], "meta": {{
        "frameTags": [{{"name": "hit", "from": 1, "to": 2, "direction": "pingpong", "repeat": "3"}},
            {{"name": "cut", "from": 4, "to": 9}}],
        "slices": [{{"name": "fist", "keys": [
            {{"frame": 1, "bounds": {{"x": 1, "y": 2, "w": 3, "h": 1}}, "pivot": {{"x": 1, "y": 1}}}},
            {{"frame": 3, "bounds": {{"x": 0, "y": 0, "w": 0, "h": 0}}}}]}}]}}}}"#
    ));
    let hit = found.animation("hit").unwrap();
    assert_eq!(
        (&hit.frames[..], hit.direction, hit.repeat),
        (&[1, 2][..], Direction::Pingpong, Some(3))
    );
    assert!(found.warnings[0].message.starts_with("animation \"cut\" has no frame in this sheet"));
    assert_eq!(
        found.frames.iter().map(|frame| frame.boxes.len()).collect::<Vec<_>>(),
        [0, 1, 1, 0]
    );
    let (frame, fist) = (&found.frames[2], &found.frames[2].boxes[0]);
    assert_eq!((fist.min, fist.max, fist.pivot), ([1.0, 2.0], [4.0, 3.0], Some([2.0, 3.0])));
    assert_eq!((frame.duration_ms, rows(frame)[2].as_str()), (Some(70), "..##."));
}

/// Aseprite's JSON. Each slice holds for one frame. It gives the tags, then the slices, with the
/// frames that they came to, and the count of warnings.
fn timeline(
    version: &str,
    names: &[&str],
    tags: &[(&str, i32, i32)],
    slices: &[(&str, i32)],
) -> (String, usize) {
    let bounds = |side| json!({"x": 0, "y": 0, "w": side, "h": side});
    let frames = names
        .iter()
        .map(|name| json!({"filename": name.replace('$', ".aseprite"), "frame": bounds(1)}));
    let tags = tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to}));
    let tracks = slices.iter().map(|(name, at)| {
        let keys = [
            json!({"frame": at, "bounds": bounds(1)}),
            json!({"frame": at + 1, "bounds": bounds(0)}),
        ];
        json!({"name": name, "keys": keys})
    });
    let tracks: Vec<_> = tracks.chain([json!({"name": "hero's, with no keys"})]).collect();
    let meta = json!({"version": version, "frameTags": Vec::from_iter(tags), "slices": tracks});
    let found = colliders(json!({"frames": Vec::from_iter(frames), "meta": meta}).to_string());
    let animations = found.animations.iter().map(|run| format!("{} {:?}", run.name, run.frames));
    let boxes = slices.iter().map(|(name, _)| {
        let has_it = |&at: &usize| found.frames[at].boxes.iter().any(|named| named.name == *name);
        format!("{name} {:?}", Vec::from_iter((0..names.len()).filter(has_it)))
    });
    (Vec::from_iter(animations.chain(boxes)).join(" "), found.warnings.len())
}

#[test]
fn tags_and_slices_count_the_frames_that_were_left_out() {
    let (tags, slices) = ([("idle", 0, 1), ("hit", 2, 3), ("gone", 4, 4)], [("fist", 2)]);
    for names in
        [["hero 0$", "hero 2$", "hero 3$"], ["hero 1$", "hero 2$", "hero 3$"], ["0", "2", "3"]]
    {
        assert_eq!(
            timeline("1.3.7", &names, &tags, &slices),
            ("idle [0] hit [1, 2] fist [1]".into(), 2)
        );
    }
    let (names, shifted) = (["hero 1$", "hero 3$", "hero 4$"], [("gone", 0, -1), ("hit", 1, 2)]);
    assert_eq!(
        timeline("1.2.25-x64", &names, &shifted, &[("fist", 3)]),
        ("hit [1, 2] fist [1]".into(), 1)
    );
}

#[test]
fn frames_with_names_of_another_form_are_counted_in_order() {
    for names in [
        ["hero 1$", "hero 2$", "hero 3$"],
        ["idle 0$", "hit 1$", "hit 2$"],
        ["idle0", "hit0", "hit1"],
    ] {
        let found = timeline("", &names, &[("idle", 0, 0), ("hit", 1, 2)], &[("fist", 1)]);
        assert_eq!(found, ("idle [0] hit [1, 2] fist [1]".into(), 0), "{names:?}");
    }
}

#[test]
fn split_layers_and_split_tags_keep_their_tags_and_slices() {
    let layers = ["hero (a) 0$", "hero (a) 1$", "hero (b) 0$", "hero (b) 1$"];
    assert_eq!(
        timeline("", &layers, &[("hit", 1, 1)], &[("fist", 1)]),
        ("hit [1] fist [1, 3]".into(), 0)
    );
    let names = ["hero #idle 0$", "hero #hit 0$", "hero #hit 1$"];
    let tags = [("idle", 0, 0), ("unasked", 0, 2), ("hit", 3, 4)];
    assert_eq!(
        timeline("", &names, &tags, &[("fist", 4)]),
        ("idle [0] hit [1, 2] fist [2]".into(), 1)
    );
}

#[test]
fn among_several_sprites_a_tag_or_a_slice_must_name_its_own() {
    let names = ["hero 0$", "hero 1$", "hero bat 0$", "hero bat 1$"];
    let tags = [("hero_run", 0, 1), ("hero bat_fly", 0, 1), ("fall", 1, 1)];
    let found = timeline("", &names, &tags, &[("hero bat wing", 1), ("fist", 0)]);
    assert_eq!(found, ("hero_run [0, 1] hero bat_fly [2, 3] hero bat wing [3] fist []".into(), 2));
}

#[test]
fn a_frame_that_is_not_trimmed_has_no_offset() {
    let text = format!(r#"{{"frames": [{}]}}"#, json_frame(0, false, r#""trimmed": false,"#));
    assert_eq!(rows(&colliders(text).frames[0]), ["###", "#.."]);
}

#[test]
fn animations_follow_indices_and_names_rather_than_the_order_of_the_file() {
    let frame = json_frame(0, false, "");
    let frames = format!(r#""frames": {{"run_10.png": {frame}, "run_9.png": {frame}}}"#);
    for text in [
        "p.png\nrun\nindex:10\nbounds:0,0,1,1\nrun\nindex:9\nbounds:0,0,1,1".to_owned(),
        format!("{{{frames}}}"),
        format!(r#"{{{frames}, "animations": {{"run": ["run_9.png", "run_10.png"]}}}}"#),
    ] {
        let animations = colliders(&text).animations;
        assert_eq!((animations.len(), &*animations[0].name), (1, "run"), "{text}");
        assert_eq!(animations[0].frames, [1, 0], "{text}");
    }
}

#[test]
fn a_bad_atlas_says_what_and_where() {
    let cases = [
        ("p.png\nrun\nbounds:11,0,3,2", r#"frame "run" reaches x = 14, but p.png is 13 wide"#),
        ("p.png\nrun\nbounds:0,0,3", r#"line 2: frame "run": bounds needs 4 numbers, but has 3"#),
        ("p.png\nrun\nbounds:0,0,-3,1", "the width must not be negative"),
        ("p.png\nrun\nbounds:0,0,1,1\nrotate:45", "rotate must be true, false, 0, 90, 180 or 270"),
        ("p.png\nrun\nbounds:0,0,1,1\noffsets:0,0,99999,1", "the limit of 32768 pixels wide"),
        (
            "<TextureAtlas>\n<SubTexture name='a' width='x'/>",
            r#"line 2: frame "a": width must be a"#,
        ),
        ("<TextureAtlas>", "cut short"),
        ("<svg/>", "no TextureAtlas"),
        (r#"{"frames": [{}]}"#, "missing field `frame` at line 1"),
        (r#"{"frames": []}"#, "it has no frames"),
        ("Dear diary,\nnothing today.", "it is not an image, an Aseprite file, or a"),
    ];
    for (text, wanted) in cases {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}
