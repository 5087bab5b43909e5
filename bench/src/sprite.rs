//! The whole job of `carom sprite`, against the decoding of its PNG alone.

use carom::glam::Vec2;
use carom_sprite::{Grid, Image, Reader, Tracer};
use fastrand::Rng;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::Result;
use crate::harness::{Answer, Bench, Entrant};
use crate::report::Unit;

const SIDE: u32 = 4096;
const CELL: u32 = 128;

/// Solid pixels or the area of the pieces, and how many pieces there are.
struct Covered {
    area: f64,
    pieces: usize,
}

impl Answer for Covered {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        if (self.area / peer.area - 1.0).abs() > 0.03 {
            return Err(format!("an area of {} for {} pixels", self.area, peer.area).into());
        }
        Ok(vec![("pieces", self.pieces)])
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("sprite") {
        return Ok(());
    }
    let png = sheet()?;
    let ours = Entrant::new("carom", |stopwatch| {
        let colliders = stopwatch.time(1, || -> Result<_> {
            let reader = Reader::new().grid(Grid::new([CELL; 2]));
            let colliders = Tracer::new().trace(&reader.read(&png, |_| Image::decode(&[]))?)?;
            let mut json = Vec::new();
            colliders.write_json(&mut json)?;
            std::hint::black_box(json);
            Ok(colliders)
        })?;
        let pieces = colliders.frames.iter().flat_map(|frame| &frame.polygons);
        Ok(Covered { area: pieces.clone().map(|piece| area(piece)).sum(), pieces: pieces.count() })
    });
    let decoding = Entrant::new("decoding", |stopwatch| {
        let image = stopwatch.time(1, || image::load_from_memory(&png))?.into_rgba8();
        let solid = image.pixels().filter(|pixel| pixel.0[3] >= 128).count();
        Ok(Covered { area: solid as f64, pieces: 0 })
    });
    bench.race("sprite", Unit::Milliseconds, vec![ours, decoding])
}

fn area(polygon: &[[f32; 2]]) -> f64 {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    edges.map(|(a, b)| f64::from(a[0] * b[1] - a[1] * b[0]) / 2.0).sum()
}

/// A star of three to seven lobes with two holes, lit from a corner, and soft at its edge.
struct Figure {
    lobes: f32,
    phase: f32,
    depth: f32,
    holes: [(Vec2, f32); 2],
    color: [f32; 3],
}

impl Figure {
    fn random(rng: &mut Rng) -> Self {
        let phase = std::f32::consts::TAU * rng.f32();
        Self {
            lobes: rng.u8(3..=7).into(),
            phase,
            depth: 8.0 + 8.0 * rng.f32(),
            holes: [-13.0, 13.0].map(|out| (out * Vec2::from_angle(phase), 4.0 + 5.0 * rng.f32())),
            color: [(); 3].map(|()| 80.0 + 175.0 * rng.f32()),
        }
    }

    /// `point` is from the middle of the cell.
    fn pixel(&self, point: Vec2) -> [u8; 4] {
        let rim = 45.0 + self.depth * (self.lobes * point.to_angle() + self.phase).sin();
        let holes = self.holes.iter().map(|&(center, radius)| point.distance(center) - radius);
        let inside = holes.fold(rim - point.length(), f32::min);
        let alpha = (255.0 * (inside + 0.5)) as u8;
        let light = 1.0 - point.distance(Vec2::splat(-25.0)) / 130.0;
        let [r, g, b] = self.color.map(|channel| (channel * light) as u8);
        if alpha == 0 { [0; 4] } else { [r, g, b, alpha] }
    }
}

fn sheet() -> Result<Vec<u8>> {
    let (mut rng, across) = (Rng::with_seed(7), SIDE / CELL);
    let figures: Vec<_> = (0..across * across).map(|_| Figure::random(&mut rng)).collect();
    let pixels = (0..SIDE * SIDE).flat_map(|index| {
        let (x, y) = (index % SIDE, index / SIDE);
        let point = Vec2::new((x % CELL) as f32, (y % CELL) as f32) + 0.5 - CELL as f32 / 2.0;
        figures[(y / CELL * across + x / CELL) as usize].pixel(point)
    });
    let (rgba, mut png) = (pixels.collect::<Vec<_>>(), Vec::new());
    PngEncoder::new(&mut png).write_image(&rgba, SIDE, SIDE, ExtendedColorType::Rgba8)?;
    Ok(png)
}
