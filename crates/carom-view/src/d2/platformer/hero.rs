//! The hero's frames, drawn by code, and the hurt boxes that are made from them.

use std::f32::consts::TAU;
use std::sync::Arc;

use carom::glam::Vec2;
use carom_sprite::{Image, Shapes, Sheet, Tracer};
use tiny_skia::Pixmap;

use crate::color::{CORAL, Color, NIGHT, SKY, WHITE};
use crate::d2::sprite::pixmap;
use crate::error::Result;

/// Of a frame, in pixels.
pub(super) const SIDE: u32 = 28;
const RUN_FRAMES: usize = 8;
/// The frames after those of the run.
pub(super) const STAND: usize = RUN_FRAMES;
pub(super) const RISE: usize = RUN_FRAMES + 1;
pub(super) const FALL: usize = RUN_FRAMES + 2;
const SKIN: Color = Color::hex(0xffd2a8);

pub(super) struct Art {
    pub frames: Vec<Arc<Pixmap>>,
    /// Traced from the pixels, and from the marker dots.
    pub hurt_boxes: [Shapes; 2],
    pub markers: Vec<[Vec2; 6]>,
}

/// The frame of the run after a distance in pixels.
pub(super) fn running(distance: f32) -> usize {
    (distance / 7.0) as usize % RUN_FRAMES
}

/// The ends of the limbs, the far one first, from the middle of the frame with y up.
struct Posture {
    hands: [Vec2; 2],
    feet: [Vec2; 2],
}

impl Posture {
    const HEAD: Vec2 = Vec2::new(1.0, 7.5);
    const SHOULDER: Vec2 = Vec2::new(0.5, 2.0);
    const HIP: Vec2 = Vec2::new(0.0, -3.0);

    fn of(frame: usize) -> Self {
        let swing = (TAU * frame as f32 / RUN_FRAMES as f32).sin();
        // Radians forward from hanging straight down.
        let (arms, legs) = match frame {
            STAND => ([0.5, -0.5], [0.25, -0.25]),
            RISE => ([2.3, -1.1], [1.1, -0.5]),
            FALL => ([1.9, -2.0], [0.5, -0.7]),
            _ => ([1.3 * swing, -1.3 * swing], [-swing, swing]),
        };
        let limb = |root: Vec2, angle: f32| root + 7.0 * Vec2::new(angle.sin(), -angle.cos());
        Self {
            hands: arms.map(|it| limb(Self::SHOULDER, it)),
            feet: legs.map(|it| limb(Self::HIP, it)),
        }
    }

    /// Each part is a thick line. Later ones cover earlier ones.
    fn color_at(&self, point: Vec2) -> Option<Color> {
        let parts = [
            ([Self::SHOULDER, self.hands[0]], 1.3, SKIN.mix(NIGHT, 0.3)),
            ([Self::HIP, self.feet[0]], 1.6, SKY.mix(NIGHT, 0.4)),
            ([Self::HIP, self.feet[1]], 1.6, SKY),
            ([Self::HIP + Vec2::Y, Self::SHOULDER], 2.9, CORAL),
            ([Self::HEAD; 2], 3.9, SKIN),
            ([Self::HEAD + Vec2::new(-2.0, 3.0), Self::HEAD + Vec2::new(3.5, 3.0)], 1.6, CORAL),
            ([Self::HEAD + Vec2::new(1.5, 0.0); 2], 0.6, NIGHT),
            ([Self::SHOULDER, self.hands[1]], 1.3, SKIN),
        ];
        let covers = |&([from, to], radius, _): &([Vec2; 2], f32, Color)| {
            let (along, length) = (to - from).normalize_and_length();
            point.distance(from + along * (point - from).dot(along).clamp(0.0, length)) < radius
        };
        parts.into_iter().rfind(covers).map(|(.., color)| color)
    }

    /// Where an artist would put dots: each in the middle of a pixel.
    fn markers(&self) -> [Vec2; 6] {
        let [back, front] = [-3.0, 3.0].map(|x| Self::HEAD + Vec2::new(x, 3.0));
        let [hands, feet] = [self.hands, self.feet.map(|foot| foot - Vec2::Y)];
        [back, front, hands[0], hands[1], feet[0], feet[1]].map(|dot| dot.floor() + 0.5)
    }
}

impl Art {
    pub fn new() -> Result<Self> {
        let postures: Vec<_> = (0..=FALL).map(Posture::of).collect();
        let draw = |color_at: fn(&Posture, Vec2) -> Option<Color>| -> Result<Vec<_>> {
            postures.iter().map(|posture| image(|point| color_at(posture, point))).collect()
        };
        let trace = |images: Vec<Image>, tracer: Tracer| -> Result<Shapes> {
            let named = images.into_iter().enumerate().map(|(index, it)| (index.to_string(), it));
            Ok(tracer.trace(&Sheet::from_images(named)?)?.shapes()?)
        };
        let art = draw(Posture::color_at)?;
        let dots = draw(|posture, point| posture.markers().contains(&point).then_some(WHITE))?;
        Ok(Self {
            frames: art.iter().map(pixmap).collect::<Result<_>>()?,
            hurt_boxes: [trace(art, Tracer::new())?, trace(dots, Tracer::new().markers())?],
            markers: postures.iter().map(Posture::markers).collect(),
        })
    }
}

fn image(color_at: impl Fn(Vec2) -> Option<Color>) -> Result<Image> {
    let pixel = |index: u32| {
        let from_middle =
            Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) - (SIDE - 1) as f32 / 2.0;
        color_at(from_middle * Vec2::new(1.0, -1.0)).map_or([0; 4], |color| color.0)
    };
    Ok(Image::from_rgba([SIDE; 2], (0..SIDE * SIDE).flat_map(pixel).collect())?)
}
