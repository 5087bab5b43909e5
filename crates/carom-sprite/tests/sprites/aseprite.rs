//! Aseprite's own files, put together chunk by chunk.

use std::io::Write;

use carom_sprite::{Colliders, Direction, Image, Reader, Result};
use flate2::write::ZlibEncoder;

use crate::art::*;

const VISIBLE: i32 = 1;
const BACKGROUND: i32 = 8;
const REFERENCE: i32 = 64;
const GROUP: i32 = 1;
const TILEMAP: i32 = 2;
/// The index that is clear. The others are opaque.
const CLEAR: u8 = 3;

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as i32]), name.as_bytes()].concat()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn chunk(kind: i32, parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[6 + parts.concat().len() as u32]), words(&[kind]), parts.concat()].concat()
}

fn layer(name: &str, flags: i32, kind: i32, depth: i32, opacity: i32) -> Vec<u8> {
    chunk(0x2004, &[words(&[flags, kind, depth, 0, 0, 0, opacity, 0]), text(name), longs(&[0])])
}

fn cel(layer: i32, [x, y]: [i32; 2], kind: i32, content: &[Vec<u8>]) -> Vec<u8> {
    chunk(0x2005, &[words(&[layer, x, y]), vec![255], words(&[kind]), vec![0; 7], content.concat()])
}

fn indices(rows: &[&str]) -> Vec<u8> {
    rows.concat().bytes().map(|pixel| if pixel == b'#' { 0 } else { CLEAR }).collect()
}

fn pixels(layer: i32, position: [i32; 2], rows: &[&str]) -> Vec<u8> {
    let size = words(&[rows[0].len() as i32, rows.len() as i32]);
    cel(layer, position, 2, &[size, deflated(&indices(rows))])
}

/// Indexed, with frames of 40 ms.
fn file([width, height]: [i32; 2], frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as i32, width, height, 8, 3, 0]);
    file.resize(128, 0);
    file[28] = CLEAR;
    for chunks in frames {
        file.extend(chunk(0xf1fa, &[words(&[chunks.len() as i32, 40, 0, 0, 0]), chunks.concat()]));
    }
    file
}

fn read(reader: Reader, bytes: &[u8]) -> Result<Colliders> {
    exact().trace(&reader.read(bytes, |_| Image::decode(&[]))?)
}

fn first_frame(size: [i32; 2], chunks: &[Vec<u8>]) -> Vec<String> {
    rows(&read(Reader::new(), &file(size, &[chunks])).unwrap().frames[0])
}

#[test]
fn only_visible_layers_count_and_faint_ones_add_up() {
    let mut chunks = vec![
        layer("plain", VISIBLE, 0, 0, 255),
        layer("hidden group", 0, GROUP, 0, 255),
        layer("child", VISIBLE, 0, 1, 255),
        layer("reference", VISIBLE | REFERENCE, 0, 0, 255),
        layer("faint", VISIBLE, 0, 0, 100),
        layer("faint", VISIBLE, 0, 0, 100),
    ];
    chunks.extend([0, 2, 3].map(|layer| pixels(layer, [layer, 0], &["#"])));
    chunks.extend([pixels(4, [4, 0], &["##"]), pixels(5, [5, 0], &["##"])]);
    assert_eq!(first_frame([7, 1], &chunks), ["#....#."]);
}

#[test]
fn the_opacity_of_a_group_applies_once_to_all_of_it() {
    let mut chunks = vec![
        layer("faint", VISIBLE, GROUP, 0, 100),
        layer("a", VISIBLE, 0, 1, 255),
        layer("b", VISIBLE, 0, 1, 255),
        layer("outer", VISIBLE, GROUP, 0, 170),
        layer("a", VISIBLE, 0, 1, 255),
        layer("inner", VISIBLE, GROUP, 1, 170),
        layer("b", VISIBLE, 0, 2, 255),
    ];
    chunks.extend([1, 2].map(|layer| pixels(layer, [0, 0], &["##.."])));
    chunks.extend([pixels(4, [0, 0], &["..#."]), pixels(6, [0, 0], &[".###"])]);
    let sheet = Reader::new().read(&file([4, 1], &[&chunks]), |_| Image::decode(&[])).unwrap();
    let (art, _) = sheet.frame_image(0).unwrap();
    // 170 × 170 / 255 = 113, and over 100 that is 113 + 100 × (1 - 113 / 255) = 169.
    assert_eq!(
        art.rgba().chunks(4).map(|pixel| pixel[3]).collect::<Vec<_>>(),
        [100, 169, 170, 113]
    );
}

#[test]
fn a_background_has_no_clear_index() {
    let chunks = [layer("ground", VISIBLE | BACKGROUND, 0, 0, 255), pixels(0, [0, 0], &["#."])];
    assert_eq!(first_frame([3, 1], &chunks), ["##."]);
}

#[test]
fn tiles_are_flipped_as_their_bits_say() {
    let [x, y, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let tiles = deflated(&indices(&["..", "..", ".#", ".."]));
    let head = [longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 14], text(""), longs(&[0]), tiles];
    let map = deflated(&longs(&[1, 1 | x, 1 | y, 1 | diagonal, 0]));
    let map = [words(&[5, 1, 32]), longs(&[diagonal - 1, x, y, diagonal]), vec![0; 10], map];
    let chunks =
        [chunk(0x2023, &head), layer("map", VISIBLE, TILEMAP, 0, 255), cel(0, [0, 0], 3, &map)];
    assert_eq!(first_frame([10, 2], &chunks), [".##.......", ".....##..."]);
}

fn animated() -> Vec<u8> {
    let tag = [words(&[1, 0, 0, 0, 0, 1, 2]), vec![1], words(&[2]), vec![0; 10], text("back")];
    let slice = [longs(&[1, 2, 0]), text("fist"), longs(&[1, 1, 0, 2, 3, 1, 1])];
    let first = [
        layer("art", VISIBLE, 0, 0, 255),
        layer("dots", 0, 0, 0, 20),
        chunk(0x0004, &[words(&[1]), vec![0, 1, 255, 0, 255]]),
        chunk(0x2018, &tag),
        chunk(0x2022, &slice),
        chunk(0x7777, &[vec![1, 2, 3]]),
        pixels(0, [-1, -1], &["###", "###", "##."]),
        cel(1, [0, 0], 0, &[words(&[3, 3]), indices(&["#.#", "...", "#.."])]),
    ];
    file([3, 3], &[&first, &[cel(0, [1, 1], 1, &[words(&[0])])], &[]])
}

#[test]
fn cels_are_clipped_and_a_linked_one_keeps_its_own_position() {
    let frames = read(Reader::new(), &animated()).unwrap().frames;
    let found: Vec<_> = frames.iter().map(|frame| rows(frame).join("/")).collect();
    assert_eq!(found, ["##./#../...", ".../.##/.##", ".../.../..."]);
}

#[test]
fn tags_slices_durations_and_the_palette_are_read() {
    let found = read(Reader::new(), &animated()).unwrap();
    let back = found.animation("back").unwrap();
    assert_eq!(
        (&back.frames[..], back.direction, back.repeat),
        (&[1, 2][..], Direction::Reverse, Some(2))
    );
    let (last, fist) = (&found.frames[2], &found.frames[2].boxes[0]);
    assert_eq!((last.duration_ms, last.pivot), (Some(40), Some([2.0, 1.0])));
    assert_eq!((found.frames[0].boxes.len(), fist.min, fist.max), (0, [1.0, 0.0], [3.0, 3.0]));
    let sheet = Reader::new().read(&animated(), |_| Image::decode(&[])).unwrap();
    assert!(exact().key([255, 0, 255]).trace(&sheet).unwrap().frames[0].polygons.is_empty());
}

#[test]
fn a_marker_layer_counts_even_when_hidden() {
    let frames = read(Reader::new().marker_layer("dots"), &animated()).unwrap().frames;
    assert_eq!(frames[0].polygons, [[[0.5, 0.5], [2.5, 0.5], [0.5, 2.5]]]);
    let message = read(Reader::new().marker_layer("dot"), &animated()).unwrap_err().to_string();
    assert_eq!(message, r#"it has no layer "dot", only ["art", "dots"]"#);
}

#[test]
fn a_damaged_file_is_refused_or_read_without_a_panic() {
    let whole = animated();
    for at in 0..whole.len() {
        assert!(read(Reader::new(), &whole[..at]).is_err(), "cut at {at}");
        for byte in [0, 3, 255] {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            let count = read(Reader::new(), &damaged).map_or(0, |found| found.frames.len());
            assert!(count <= 3);
        }
    }
}

#[test]
fn frames_beyond_the_limit_are_refused_before_they_are_painted() {
    let message =
        read(Reader::new(), &file([8192, 8192], &[&[], &[], &[]])).unwrap_err().to_string();
    assert_eq!(message, "the images add up to more than the limit of 134217728 pixels");
}
