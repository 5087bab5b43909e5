//! The rider's sprite, drawn by code with a layer for each part, and the shapes traced from it.

use std::sync::Arc;

use carom::d2::Shape;
use carom::glam::Vec2;
use carom_sprite::{Facing, Image, Sheet, Tracer};
use tiny_skia::Pixmap;

use crate::color::{AMBER, CORAL, Color, NIGHT, SKY, WHITE};
use crate::d2::sprite::pixmap;
use crate::error::{Error, Result};

/// Of the sprite, in pixels.
pub(super) const SIZE: [u32; 2] = [72, 96];
pub(super) const PIXEL: f32 = 1.0 / 48.0;
/// The middle of the sprite, in metres from the road under the middle of the scooter, as are all
/// the points below.
pub(super) const MIDDLE: Vec2 = Vec2::new(0.0, 1.1);

pub(super) const GRIP: Vec2 = Vec2::new(0.37, 1.08);
const HIP: Vec2 = Vec2::new(-0.27, 0.95);
const SHOULDER: Vec2 = Vec2::new(-0.02, 1.38);
const NECK: Vec2 = Vec2::new(0.03, 1.46);
const HEAD: Vec2 = Vec2::new(0.08, 1.61);
const SKIN: Color = Color::hex(0xffd2a8);

/// A thick line: its ends, its radius and its colour. Later ones cover earlier ones.
type Stroke = ([Vec2; 2], f32, Color);

pub(super) struct Part {
    pub name: String,
    pub image: Arc<Pixmap>,
    /// About the middle of the sprite.
    pub shape: Shape,
    pub layout: Layout,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub mass: f32,
    /// The part that it hangs from, where, and how far it bends there.
    pub parent: Option<(usize, Vec2, [f32; 2])>,
    /// Where it holds on to the scooter.
    pub hold: Option<Vec2>,
    /// Whether it is behind the scooter.
    pub is_far: bool,
}

/// The torso comes first, and each part after its parent.
fn layers() -> Vec<(String, Layout, Vec<Stroke>)> {
    let at = |from: Vec2, x: f32, y: f32| from + Vec2::new(x, y);
    let near = |mass, parent| Layout { mass, parent, hold: None, is_far: false };
    let torso = vec![
        ([HIP, at(HIP, 0.02, 0.03)], 0.115, SKY),
        ([at(HIP, 0.06, 0.1), SHOULDER], 0.125, CORAL),
        ([at(HIP, -0.07, 0.24), at(SHOULDER, -0.17, -0.04)], 0.085, AMBER),
    ];
    let head = vec![
        ([NECK, HEAD], 0.05, SKIN),
        ([at(HEAD, -0.02, 0.03); 2], 0.16, WHITE),
        ([at(HEAD, 0.06, -0.03), at(HEAD, 0.05, -0.05)], 0.095, SKIN),
        ([at(HEAD, -0.14, 0.08), at(HEAD, 0.2, 0.08)], 0.025, CORAL),
        ([at(HEAD, 0.06, 0.01), at(HEAD, 0.14, 0.01)], 0.03, NIGHT),
    ];
    let mut layers = vec![
        ("torso".to_owned(), near(20.0, None), torso),
        ("head".to_owned(), near(4.0, Some((0, NECK, [-0.6, 0.8]))), head),
    ];
    for (side, is_far, x) in [("far", true, 0.06), ("near", false, -0.26)] {
        let (ankle, knee) =
            (Vec2::new(x, 0.29), Vec2::new(0.6 * x + 0.1, 0.63 + 0.25 * x.max(0.0)));
        let (elbow, first) = (Vec2::new(0.13 + 0.1 * x, 1.15), layers.len());
        let shoe = ([at(ankle, -0.02, -0.04), at(ankle, 0.13, -0.05)], 0.045, WHITE);
        let limbs = [
            ("thigh", 5.0, (0, HIP, [-1.0, 1.3]), None, vec![([HIP, knee], 0.08, SKY)]),
            (
                "shin",
                3.5,
                (first, knee, [-1.5, 0.8]),
                Some(ankle),
                vec![([knee, ankle], 0.06, SKY), shoe],
            ),
            (
                "arm",
                2.0,
                (0, SHOULDER, [-1.5, 2.4]),
                None,
                vec![([SHOULDER, elbow], 0.055, CORAL.mix(NIGHT, 0.15))],
            ),
            (
                "hand",
                1.5,
                (first + 2, elbow, [-0.8, 1.6]),
                Some(GRIP),
                vec![([elbow, GRIP], 0.04, SKIN), ([GRIP; 2], 0.052, AMBER)],
            ),
        ];
        for (name, mass, parent, hold, mut strokes) in limbs {
            strokes.iter_mut().filter(|_| is_far).for_each(|own| own.2 = own.2.mix(NIGHT, 0.4));
            let layout = Layout { mass, parent: Some(parent), hold, is_far };
            layers.push((format!("{side} {name}"), layout, strokes));
        }
    }
    layers
}

fn image(strokes: &[Stroke]) -> Result<Image> {
    let pixel = |index: u32| {
        let [column, row] = [index % SIZE[0], index / SIZE[0]].map(|it| it as f32 + 0.5);
        let point =
            MIDDLE + PIXEL * Vec2::new(column - SIZE[0] as f32 / 2.0, SIZE[1] as f32 / 2.0 - row);
        let covers = |&&([from, to], radius, _): &&Stroke| {
            let (along, length) = (to - from).normalize_and_length();
            point.distance(from + along * (point - from).dot(along).clamp(0.0, length)) < radius
        };
        strokes.iter().rfind(covers).map_or([0; 4], |stroke| stroke.2.0)
    };
    Ok(Image::from_rgba(SIZE, (0..SIZE[0] * SIZE[1]).flat_map(pixel).collect())?)
}

pub(super) fn parts() -> Result<Vec<Part>> {
    let layers = layers();
    let images = layers.iter().map(|layer| image(&layer.2)).collect::<Result<Vec<_>>>()?;
    let named = layers.iter().map(|layer| layer.0.clone()).zip(images.iter().cloned());
    let shapes = Tracer::new().scale(PIXEL.into()).trace(&Sheet::from_images(named)?)?.shapes()?;
    let part = |(index, (name, layout, _))| {
        let shape =
            shapes.get(index, Facing::AsDrawn).ok_or_else(|| Error::new("a part is empty"))?;
        Ok(Part { name, image: pixmap(&images[index])?, shape: shape.clone(), layout })
    };
    layers.into_iter().enumerate().map(part).collect()
}
