//! Made-up art, and plain geometry to judge its polygons by.

use carom::glam::DVec2;
use carom_sprite::{Frame, Image, Origin, Sheet, Tracer, YAxis};
use fastrand::Rng;

pub fn painted([width, height]: [u32; 2], mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Image {
    let rgba = (0..width * height).flat_map(|index| pixel(index % width, index / width));
    Image::from_rgba([width, height], rgba.collect()).unwrap()
}

pub fn stencil(size: [u32; 2], mut solid: impl FnMut(u32, u32) -> bool) -> Image {
    painted(size, |x, y| [9, 9, 9, if solid(x, y) { 255 } else { 0 }])
}

/// `#` is solid.
pub fn drawn(rows: &[&str]) -> Image {
    let size = [rows[0].len() as u32, rows.len() as u32];
    stencil(size, |x, y| rows[y as usize].as_bytes()[x as usize] == b'#')
}

/// Noise, or discs and rings that add and cut, with some noise on top.
pub fn random(seed: u64) -> Image {
    let mut rng = Rng::with_seed(seed);
    let most = if seed.is_multiple_of(3) { 20 } else { 80 };
    let size = [rng.u32(1..most), rng.u32(1..most)];
    let discs: Vec<_> = (0..rng.usize(1..14))
        .map(|_| {
            let center = DVec2::new(rng.f64() * size[0] as f64, rng.f64() * size[1] as f64);
            let outer = 2.0 + 25.0 * rng.f64();
            (center, if rng.bool() { 0.0 } else { outer - 4.0 * rng.f64() }..outer)
        })
        .collect();
    let noise = [rng.f64(), 0.0, 0.03][seed as usize % 3];
    stencil(size, |x, y| {
        let point = DVec2::new(x.into(), y.into());
        let layers = discs.iter().filter(|(center, band)| band.contains(&center.distance(point)));
        (layers.count() % 2 == 1) != (rng.f64() < noise)
    })
}

/// The centre of each pixel, and whether it is solid.
pub fn pixels(image: &Image) -> impl Iterator<Item = (DVec2, bool)> {
    let width = image.size()[0] as usize;
    image.rgba().chunks(4).enumerate().map(move |(index, pixel)| {
        (DVec2::new((index % width) as f64, (index / width) as f64) + 0.5, pixel[3] >= 128)
    })
}

pub fn in_image_space() -> Tracer {
    Tracer::new().origin(Origin::TopLeft).y_axis(YAxis::Down)
}

pub fn exact() -> Tracer {
    in_image_space().tolerance(0.0).min_area(0.0)
}

pub fn sheet(image: &Image) -> Sheet {
    Sheet::from_images([("art", image.clone())]).unwrap()
}

pub fn traced(tracer: &Tracer, image: &Image) -> Frame {
    tracer.trace(&sheet(image)).unwrap().frames.remove(0)
}

pub fn points(polygon: &[[f32; 2]]) -> impl Iterator<Item = DVec2> + Clone {
    polygon.iter().map(|point| point.map(f64::from).into())
}

pub fn edges(polygon: &[[f32; 2]]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points(polygon).zip(points(polygon).cycle().skip(1))
}

pub fn area(polygon: &[[f32; 2]]) -> f64 {
    edges(polygon).map(|(a, b)| a.perp_dot(b)).sum::<f64>() / 2.0
}

/// How often the polygons wind round a point, which is moved a little so as to be on no edge.
pub fn cover(polygons: &[Vec<[f32; 2]>], point: DVec2) -> i32 {
    let point = point + DVec2::new(1.234e-6, 7.1e-10);
    let crossing = |(a, b): (DVec2, DVec2)| {
        let side = (b - a).perp_dot(point - a);
        i32::from(a.y <= point.y && b.y > point.y && side > 0.0)
            - i32::from(b.y <= point.y && a.y > point.y && side < 0.0)
    };
    polygons.iter().flat_map(|polygon| edges(polygon)).map(crossing).sum()
}

pub fn distance_to_edges(polygons: &[Vec<[f32; 2]>], point: DVec2) -> f64 {
    let distance = |(a, b): (DVec2, DVec2)| {
        let along = (point - a).dot(b - a) / a.distance_squared(b);
        point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
    };
    polygons.iter().flat_map(|polygon| edges(polygon)).map(distance).fold(f64::INFINITY, f64::min)
}

pub fn is_positive_and_convex(polygon: &[[f32; 2]]) -> bool {
    let bounds_the_rest = |(a, b): (DVec2, DVec2)| {
        points(polygon).filter(|&p| (b - a).perp_dot(p - a) > 0.0).count() == polygon.len() - 2
    };
    polygon.len() >= 3 && edges(polygon).all(bounds_the_rest)
}

/// The frame as rows of `#` and `.`, for one that was traced in image space.
#[cfg(feature = "images")]
pub fn rows(frame: &Frame) -> Vec<String> {
    let solid = |x: u32, y: u32| cover(&frame.polygons, DVec2::new(x.into(), y.into()) + 0.5) > 0;
    let row = |y| (0..frame.size[0]).map(|x| if solid(x, y) { '#' } else { '.' }).collect();
    (0..frame.size[1]).map(row).collect()
}
