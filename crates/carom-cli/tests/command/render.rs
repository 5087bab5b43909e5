//! `carom render`, and `carom view` where there is no display.

use std::fs::File;
use std::io::BufReader;

use serde_json::json;

use crate::{Folder, text};

struct Picture {
    size: [usize; 2],
    rgb: Vec<u8>,
}

impl Picture {
    fn at(&self, [x, y]: [usize; 2]) -> &[u8] {
        &self.rgb[3 * (y * self.size[0] + x)..][..3]
    }

    /// How many pixels differ from that in the corner.
    fn covered(&self) -> usize {
        self.rgb.chunks(3).filter(|&pixel| pixel != self.at([0, 0])).count()
    }
}

impl Folder {
    fn open(&self, name: &str) -> BufReader<File> {
        BufReader::new(File::open(self.0.path().join(name)).unwrap())
    }

    fn render(&self, call: &str) {
        let output = self.call(&format!("render {call}").split(' ').collect::<Vec<_>>());
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{call}");
    }

    fn picture(&self, call: &str) -> Picture {
        self.render(&format!("{call} -o out.png"));
        let mut reader = png::Decoder::new(self.open("out.png")).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        Picture { size: [frame.width as usize, frame.height as usize], rgb }
    }
}

/// A ball that moves right at 3 units a second, seen at 40 pixels to the unit.
fn ball(dimensions: usize) -> Folder {
    let vector = |x: i32, z: i32| [x, 0, z][..dimensions].to_vec();
    let mut camera =
        json!({"name": "main", "position": vector(0, 9), "viewport": [0, 0, 400, 200]});
    let lens = match dimensions {
        2 => json!({"zoom": 40}),
        _ => json!({"target": vector(0, 0), "near": 1, "far": 20, "ortho_height": 5}),
    };
    camera.as_object_mut().unwrap().extend(lens.as_object().unwrap().clone());
    let shape = json!({"type": "ball", "radius": 1});
    let body = json!({"shape": shape, "position": vector(0, 0), "velocity": vector(3, 0)});
    Folder::with("scene.json", json!({"bodies": [body], "cameras": [camera]}).to_string())
}

#[test]
fn a_ball_covers_its_disc_where_the_camera_puts_it() {
    for dimensions in [2, 3] {
        let picture = ball(dimensions).picture("scene.json --steps 60 --hide caption");
        assert_eq!(picture.size, [400, 200]);
        let radius = (picture.covered() as f32 / std::f32::consts::PI).sqrt();
        assert!((40.0..41.5).contains(&radius), "{radius} in {dimensions}D");
        for (x, is_ball) in [(277, false), (283, true), (357, true), (363, false)] {
            assert_eq!(picture.at([x, 100]) != picture.at([0, 0]), is_ball, "{x} in {dimensions}D");
        }
    }
}

#[test]
fn the_heat_map_fills_the_cells_that_a_shape_covers() {
    let picture = ball(2).picture("scene.json --show heat --cell-size 0.25 --hide caption");
    let darkest_of_viridis = [0x44, 0x01, 0x54];
    // Both are outside the ball and inside its box, but only the first shares a cell with it.
    assert_eq!(picture.at([228, 138]), darkest_of_viridis);
    assert_eq!(picture.at([238, 138]), picture.at([0, 0]));
}

#[test]
fn an_animation_has_25_frames_a_second_and_ends_on_its_last_step() {
    let folder = ball(2);
    folder.render("scene.json -o out.gif --from 30 --steps 60 --speed 0.5 --hide caption");
    let frames = gif::Decoder::new(folder.open("out.gif")).unwrap().into_iter();
    let frames: Vec<_> = frames.map(Result::unwrap).collect();
    assert_eq!(frames.len(), 26);
    let mut shown = frames[0].buffer.to_vec();
    for frame in &frames {
        assert_eq!((frame.delay, frame.width, frame.height), (4, 400, 200));
        let changes = shown.iter_mut().zip(&*frame.buffer);
        changes
            .filter(|(_, new)| Some(**new) != frame.transparent)
            .for_each(|(old, new)| *old = *new);
    }
    let is_ball = |x: usize| shown[100 * 400 + x] != shown[0];
    assert_eq!([277, 283, 357, 363].map(is_ball), [false, true, true, false]);
}

#[test]
fn every_demo_renders_runs_and_can_be_picked() {
    let folder = Folder::with("unused", "");
    for (name, _) in carom_view::demos() {
        let demo = format!("demo:{name}");
        let picture = folder.picture(&format!("{demo} --size 96x54 --steps 2 --hide caption"));
        assert!(picture.covered() > 96 * 54 / 5, "{name}");
        assert_eq!(folder.ask(&["run", &demo, "--steps", "2", "--json"])[0]["step"], 2);
        assert!(folder.ask(&["pick", &demo, "--at=640,360"])[0]["hits"].is_array());
    }
}

#[test]
fn a_model_is_framed_whatever_its_size_and_place() {
    let covered = |size: f32, x: f32| {
        let corners = format!("v {x} 0 0\nv {} 0 0\nv {x} {size} 0\nf 1 2 3", x + size);
        let picture =
            Folder::with("model.obj", corners).picture("model.obj --size 160x90 --hide caption");
        picture.rgb.chunks(3).filter(|pixel| pixel[0] > 110).count()
    };
    assert!(covered(1.0, 0.0) > 160 * 90 / 20);
    for (size, x) in [(0.001, 0.0), (5000.0, 0.0), (1.0, -700.0)] {
        assert!(covered(size, x).abs_diff(covered(1.0, 0.0)) < 10, "{size} at {x}");
    }
}

#[test]
fn bad_input_is_named_and_leaves_an_earlier_picture_alone() {
    let folder = ball(2).and("out.png", "earlier").and("broken.json", "{");
    for (call, message) in [
        ("broken.json -o out.png", "broken.json: "),
        ("scene.json -o out.jpg", "out.jpg: expected a name that ends in .png or .gif"),
        ("scene.json -o absent/out.png", "absent/out.png: cannot be written"),
        ("out.png -o ./out.png", "./out.png: is an input"),
        ("scene.json -o out.png --camera mian", "unknown camera \"mian\"; did you mean \"main\"?"),
        ("scene.json -o out.png --size 0x9", "the picture would be 0x9"),
        ("scene.json -o out.png --target 1,2,3", "has 3 numbers, but the scene is 2D"),
        ("scene.json -o out.png --switch", "scene.json: has no switch"),
        ("scene.json -o out.png --show heat --cell-size 0.0001", "scene.json: heat map: "),
        ("scene.json -o out.gif --from 9 --steps 3", "step 9 is after the last, 3"),
        ("scene.json -o out.gif --steps 999999999", "take fewer steps or a higher speed"),
    ] {
        let output = folder.call(&format!("render {call}").split(' ').collect::<Vec<_>>());
        assert_eq!(output.status.code(), Some(1), "{call}");
        assert!(text(&output.stderr).contains(message), "{}", text(&output.stderr));
    }
    assert_eq!(std::io::read_to_string(folder.open("out.png")).unwrap(), "earlier");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 3);
}

// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_runs_the_demo_and_saves_its_picture() {
    let folder = Folder::with("unused", "");
    let output = folder.call(&[]);
    assert!(output.status.success());
    for part in ["escaped      0 of 508", "its picture is in carom-bullets.png"] {
        assert!(text(&output.stdout).contains(part), "{}", text(&output.stdout));
    }
    let picture = png::Decoder::new(folder.open("carom-bullets.png")).read_info().unwrap();
    assert_eq!(picture.info().size(), (960, 720));

    let output = folder.call(&["view"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("carom render"));
}

#[test]
fn a_frame_of_an_atlas_is_drawn_and_the_rest_of_its_page_is_not() {
    let mut page = Vec::new();
    let mut encoder = png::Encoder::new(&mut page, 16, 8);
    encoder.set_color(png::ColorType::Rgba);
    let pixel = |index: usize| if index % 16 < 8 { [255, 0, 0, 255] } else { [0, 0, 255, 255] };
    let pixels: Vec<u8> = (0..16 * 8).flat_map(pixel).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    let frame = json!({"frame": {"x": 8, "y": 0, "w": 8, "h": 8}});
    let atlas = |image| json!({"frames": {"blue": frame}, "meta": {"image": image}}).to_string();
    let folder = Folder::with("page.png", page)
        .and("atlas.json", atlas("page.png"))
        .and("bad.json", atlas("gone.png"));
    let colors = |source| {
        let picture = folder.picture(&format!("{source} --size 160x90 --hide caption"));
        [[255, 0, 0], [0, 0, 255]].map(|color| picture.rgb.chunks(3).any(|pixel| pixel == color))
    };
    assert_eq!(["page.png", "atlas.json"].map(colors), [[true, true], [false, true]]);
    let output = folder.call(&["render", "bad.json", "-o", "out.png"]);
    assert!(text(&output.stderr).contains("gone.png"), "{}", text(&output.stderr));
}
