//! `carom sprite`.

use serde_json::{Value, json};

use crate::{Folder, text};

/// A TGA file in which `#` is opaque black and `o` is opaque red.
pub(crate) fn image(rows: &[&str]) -> Vec<u8> {
    let (width, height) = (rows[0].len() as u8, rows.len() as u8);
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 32, 0x28];
    let pixels = rows.concat().into_bytes().into_iter().flat_map(|pixel| match pixel {
        b'#' => [0, 0, 0, 255],
        b'o' => [0, 0, 255, 255],
        _ => [0; 4],
    });
    header.into_iter().chain(pixels).collect()
}

fn folder() -> Folder {
    Folder::with("art.tga", image(&["o#o...", "###.##", "o##.##"]))
}

/// The status, standard output and standard error.
fn sprite(folder: &Folder, words: &str) -> (i32, String, String) {
    let output = folder.call(&["sprite"].into_iter().chain(words.split(' ')).collect::<Vec<_>>());
    (output.status.code().unwrap(), text(&output.stdout).into(), text(&output.stderr).into())
}

fn colliders(folder: &Folder, words: &str) -> Value {
    let (status, out, errors) = sprite(folder, words);
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn a_grid_gives_frames_and_animations_in_the_coordinates_asked_for() {
    let words = "art.tga --grid 3x3 --animation a=b=0..1 --origin -1,3 --scale 2 --winding cw";
    let found = colliders(&folder(), words);
    assert_eq!(found["animations"]["a=b"]["frames"], json!([0, 1]));
    let square = json!([[[4.0, 0.0], [4.0, 4.0], [8.0, 4.0], [8.0, 0.0]]]);
    assert_eq!(found["frames"][1]["polygons"], square);
}

#[test]
fn dots_come_from_a_colour_or_from_a_second_image() {
    let folder = folder().and("dots.tga", image(&["#.#...", "......", "#....."]));
    for dots in ["--marker-color #ff0000", "--marker-image dots.tga"] {
        let found = colliders(&folder, &format!("art.tga --grid 3x3 {dots}"));
        assert_eq!(
            found["frames"][0]["polygons"],
            json!([[[-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]])
        );
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_is_no_failure() {
    let (status, _, errors) = sprite(&folder(), "art.tga --marker-color 00ff00");
    assert_eq!((status, errors.as_str()), (0, "warning: art.tga: no frame has a marker dot\n"));
}

#[test]
fn an_old_file_is_kept_unless_everything_succeeds() {
    let folder = folder().and("out.json", "old").and("out.svg", "old");
    let read = |name: &str| std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    assert_eq!(sprite(&folder, "art.tga --preview out.svg -o absent/out.json").0, 1);
    assert_eq!(sprite(&folder, "art.tga --grid 9x9 -o out.json").0, 1);
    assert_eq!([read("out.json"), read("out.svg")], ["old", "old"]);
    assert_eq!(sprite(&folder, "art.tga --preview out.svg -o out.json").0, 0);
    assert!(read("out.json").starts_with(r#"{"version":1"#) && read("out.svg").starts_with("<svg"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_tileset_names_its_image_from_where_it_is_kept() {
    let folder = folder().and("maps/old.tsx", "");
    assert_eq!(sprite(&folder, "art.tga --format tiled -o maps/old.tsx").0, 0);
    let tileset = std::fs::read_to_string(folder.0.path().join("maps/old.tsx")).unwrap();
    assert!(tileset.contains(r#"<image source="../art.tga""#), "{tileset}");
}

#[test]
fn a_wrong_call_is_status_2_and_bad_input_is_status_1() {
    let cases = [
        ("art.tga -o ./art.tga", 2, "is an input"),
        ("art.tga -o a.svg --preview ./a.svg", 2, "is the preview too"),
        ("art.tga --tolerance -1", 2, "tolerance"),
        ("art.tga --grid 0x3", 2, "32x48"),
        ("art.tga --spacing 1", 2, "need --grid"),
        ("art.tga --key red", 2, "hexadecimal"),
        ("art.tga --format phaser --shape outline", 2, "convex"),
        ("art.tga --format box2d --max-vertices 9", 2, "Box2D"),
        ("art.tga --preview out.jpg", 2, ".png or .svg"),
        ("absent.png", 1, "absent.png: cannot be read"),
        ("art.tga --animation run=0..1", 1, "ends at frame 1"),
        ("art.tga --marker-layer dots", 1, "art.tga: it is a plain image"),
    ];
    for (words, wanted, reason) in cases {
        let (status, out, errors) = sprite(&folder(), words);
        assert!(status == wanted && out.is_empty() && errors.contains(reason), "{words}: {errors}");
    }
}
