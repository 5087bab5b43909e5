//! Levels, voxel models and height maps, from files that the tests make.

mod heights;
mod ldtk;
mod refusals;
mod rules;
mod shapes;
mod tiled;
mod vox;

use std::io::ErrorKind;
use std::path::Path;

use carom::d2::{Filter, Ray, World};
use carom_scene::{Level, LevelReader};

const SET: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"/>"#;

/// An orthogonal map with cells of 16 pixels.
fn map(contents: &str) -> String {
    format!(r#"<map tilewidth="16" tileheight="16">{contents}</map>"#)
}

/// A tile layer, from rows of ids.
fn layer(name: &str, rows: &[&str]) -> String {
    let (width, height, ids) = (rows[0].split(',').count(), rows.len(), rows.join(",\n"));
    let data = format!(r#"<data encoding="csv">{ids}</data>"#);
    format!(r#"<layer name="{name}" width="{width}" height="{height}">{data}</layer>"#)
}

/// Opens the first of some files.
fn open(reader: &LevelReader, files: &[(&str, &str)]) -> carom_scene::Result<Level> {
    reader.open_with(files[0].0, |path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(ErrorKind::NotFound.into())
    })
}

fn read(text: &str) -> Level {
    open(&LevelReader::new(), &[("level", text)]).unwrap()
}

fn refusal(files: &[(&str, &str)]) -> String {
    open(&LevelReader::new(), files).err().expect("it was read").to_string()
}

/// How far a ray goes, unless it hits nothing solid.
fn reach(world: &World, from: [f32; 2], direction: [f32; 2]) -> Option<f32> {
    let found = world.cast_ray(Ray::new(from, direction), Filter::default()).unwrap();
    found.map(|found| found.hit.distance)
}

fn is_solid(level: &Level, point: [f32; 2]) -> bool {
    reach(&level.scene.world, point, [0.6, 0.8]) == Some(0.0)
}

/// `#` for each solid square of a lattice that starts at `corner`.
fn picture(level: &Level, corner: [f32; 2], step: f32, [columns, rows]: [u16; 2]) -> Vec<String> {
    let along = |axis: usize, index: u16| corner[axis] + step * (f32::from(index) + 0.5);
    let symbol = |x, y| if is_solid(level, [along(0, x), along(1, y)]) { '#' } else { '.' };
    (0..rows).map(|y| (0..columns).map(|x| symbol(x, y)).collect()).collect()
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], right: [f32; N]) {
    assert!(found.iter().zip(right).all(|(a, b)| (a - b).abs() < 2e-3), "{found:?}, not {right:?}");
}

fn bounds(level: &Level, index: usize) -> [f32; 4] {
    let ([left, top], [right, bottom]) = (level.objects[index].min, level.objects[index].max);
    [left, top, right, bottom]
}
