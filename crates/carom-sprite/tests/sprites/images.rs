//! Image files, folders of them, and contact sheets.

use std::fs;
use std::path::Path;

use carom_sprite::{Colliders, ContactSheet, Grid, Image, Reader, Sheet};
use image::{Delay, RgbaImage, codecs::gif::GifEncoder};

use crate::art::*;

const FIGURE: [&str; 2] = ["###.", "#..."];

fn buffer(rows: &[&str]) -> RgbaImage {
    let image = drawn(rows);
    RgbaImage::from_raw(image.size()[0], image.size()[1], image.rgba().to_vec()).unwrap()
}

fn save(folder: &Path, name: &str) -> std::path::PathBuf {
    buffer(&FIGURE).save(folder.join(name)).unwrap();
    folder.join(name)
}

#[test]
fn every_kind_of_image_is_known_by_its_content() {
    let folder = tempfile::tempdir().unwrap();
    for kind in ["png", "webp", "gif", "bmp", "tga"] {
        let misnamed = folder.path().join("art.dat");
        fs::rename(save(folder.path(), &format!("art.{kind}")), &misnamed).unwrap();
        let frames = exact().trace(&Sheet::open(misnamed).unwrap()).unwrap().frames;
        assert_eq!(
            (&*frames[0].name, rows(&frames[0])),
            ("art", FIGURE.map(String::from).to_vec())
        );
    }
}

#[test]
fn an_animated_image_gives_every_frame_with_its_duration() {
    let mut gif = Vec::new();
    let frames = [(["#."], 30), (["##"], 250)].map(|(rows, ms)| {
        image::Frame::from_parts(buffer(&rows), 0, 0, Delay::from_numer_denom_ms(ms, 1))
    });
    GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    let found = exact().trace(&Reader::new().read(&gif, |_| Image::decode(&[])).unwrap()).unwrap();
    let frames: Vec<_> = found.frames.iter().map(|f| (rows(f).concat(), f.duration_ms)).collect();
    assert_eq!(frames, [("#.".to_owned(), Some(30)), ("##".to_owned(), Some(250))]);
}

#[test]
fn a_folder_is_read_in_the_order_of_its_numbers() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["run_10.png", "run_2.png", "idle.bmp"] {
        save(folder.path(), name);
    }
    for junk in ["._run_2.png", "Thumbs.db"] {
        fs::write(folder.path().join(junk), "junk").unwrap();
    }
    let found = exact().trace(&Sheet::open(folder.path()).unwrap()).unwrap();
    assert!(found.frames.iter().map(|frame| &frame.name).eq(["idle", "run_2", "run_10"]));
    assert_eq!(found.animation("run").unwrap().frames, [1, 2]);
}

#[test]
fn the_cells_of_several_sheets_are_named_by_their_file() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["fox.png", "owl.png"].map(|name| save(folder.path(), name));
    let sheet = Reader::new().grid(Grid::new([2, 2])).open_all(files).unwrap();
    let frames = exact().trace(&sheet).unwrap().frames;
    assert!(frames.iter().map(|frame| &frame.name).eq(["fox/0", "fox/1", "owl/0", "owl/1"]));
}

#[test]
fn a_page_is_found_by_its_base_name_or_else_by_that_of_its_atlas() {
    let folder = tempfile::tempdir().unwrap();
    let atlas = folder.path().join("hero.atlas");
    let warnings = |pages: &[&str]| {
        let text = pages.iter().map(|page| format!("{page}\nrun\nbounds:0,0,4,2\n\n"));
        fs::write(&atlas, text.collect::<String>()).unwrap();
        let sheet = Sheet::open(&atlas).map_err(|error| error.to_string())?;
        Ok::<_, String>(exact().trace(&sheet).unwrap().warnings.len())
    };
    save(folder.path(), "page.png");
    assert_eq!(warnings(&[r"C:\art\page.png"]), Ok(0));
    assert!(
        warnings(&["old.png"])
            .unwrap_err()
            .ends_with(r#"hero.atlas: its image "old.png" is missing"#)
    );
    save(folder.path(), "hero.png");
    assert_eq!(warnings(&["old.png"]), Ok(1));
    assert!(warnings(&["hero.png", "hero2.png"]).unwrap_err().contains("hero2.png"));
}

#[test]
fn an_image_beyond_the_limit_is_refused_by_its_header() {
    let folder = tempfile::tempdir().unwrap();
    let file = save(folder.path(), "huge.tga");
    let mut bytes = fs::read(&file).unwrap();
    bytes[12..16].fill(0x40);
    fs::write(&file, bytes).unwrap();
    let message = Sheet::open(file).unwrap_err().to_string();
    assert!(
        message.contains("huge.tga: the image is 16448 by 16448 pixels, but the limit"),
        "{message}"
    );
}

#[test]
fn a_contact_sheet_tints_just_the_solid_pixels_in_any_coordinates() {
    let sheet = sheet(&drawn(&FIGURE));
    let colliders = carom_sprite::Tracer::new().tolerance(0.0).scale(0.1).trace(&sheet).unwrap();
    let mut png = Vec::new();
    ContactSheet::new(&sheet, &colliders).write_png(&mut png).unwrap();
    let picture = image::load_from_memory(&png).unwrap().into_rgba8();
    let zoom = picture.width() / 4;
    let tinted = |x: u32, y: u32| {
        let [red, green, ..] = picture.get_pixel(x * zoom + zoom / 3, y * zoom + zoom / 2).0;
        if green > red + 20 { '#' } else { '.' }
    };
    assert_eq!([0, 1].map(|y| (0..4).map(|x| tinted(x, y)).collect::<String>()), FIGURE);
}

#[test]
fn a_collider_file_is_told_from_an_atlas_in_json() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "art.png");
    let atlas = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}}}}"#;
    fs::write(folder.path().join("art.json"), atlas).unwrap();
    fs::write(folder.path().join("old.json"), include_str!("version-1.json")).unwrap();
    let first =
        |name| Colliders::open_or_trace(folder.path().join(name)).unwrap().frames.remove(0).name;
    assert_eq!(["art.png", "art.json", "old.json"].map(first), ["art", "a", "run \"0\""]);
}
