//! The palette, and the scale of the heat map.

use carom::glam::{Vec3, Vec4};

/// Red, green and blue in sRGB, and an opacity that they are not multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color(pub [u8; 4]);

pub(crate) const CLEAR: Color = Color([0; 4]);
pub(crate) const NIGHT: Color = Color::hex(0x10141c);
pub(crate) const FLOOR: Color = Color::hex(0x414e68);
pub(crate) const SLATE: Color = Color::hex(0x7686a3);
pub(crate) const MIST: Color = Color::hex(0xb4c0d4);
pub(crate) const WHITE: Color = Color::hex(0xffffff);
pub(crate) const CORAL: Color = Color::hex(0xff7a59);
pub(crate) const AMBER: Color = Color::hex(0xffc145);
pub(crate) const MINT: Color = Color::hex(0x3ddc97);
pub(crate) const SKY: Color = Color::hex(0x4cc3ff);
pub(crate) const VIOLET: Color = Color::hex(0xa78bfa);
pub(crate) const ROSE: Color = Color::hex(0xff6b9d);

/// How bright a cell of a palette index is drawn. Steps of the golden ratio keep neighbours apart.
pub(crate) fn shade(palette_index: Option<u8>) -> f32 {
    1.0 - 0.6 * (0.618_034 * f32::from(palette_index.unwrap_or(0))).fract()
}

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// One of the bright colours, which come round in turn.
    pub fn bright(index: usize) -> Self {
        const BRIGHT: [Color; 6] = [CORAL, AMBER, MINT, SKY, VIOLET, ROSE];
        BRIGHT[index % BRIGHT.len()]
    }

    /// From violet at 0 through coral to amber at 1.
    pub fn sunset(share: f32) -> Self {
        VIOLET.mix(CORAL, (2.0 * share).min(1.0)).mix(AMBER, (2.0 * share - 1.0).max(0.0))
    }

    /// Viridis (Smith and van der Walt), from 0 to 1. Its lightness rises steadily, so it reads the
    /// same with any kind of colour blindness.
    pub fn heat(share: f32) -> Self {
        const STOPS: [u32; 9] = [
            0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30,
            0xfde725,
        ];
        let place = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
        let below = (place as usize).min(STOPS.len() - 2);
        Self::hex(STOPS[below]).mix(Self::hex(STOPS[below + 1]), place - below as f32)
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let [from, to] = [self, other].map(|color| Vec4::from(color.0.map(f32::from)));
        Self(from.lerp(to, share).round().to_array().map(|channel| channel as u8))
    }

    /// The light that it stands for. Squaring is near enough to sRGB's curve, and quick to undo.
    pub fn light(self) -> Vec3 {
        let encoded = Vec4::from(self.0.map(f32::from)).truncate() / 255.0;
        encoded * encoded
    }

    pub fn of_light(light: Vec3) -> Self {
        let [red, green, blue] = light.to_array().map(|light| (light.sqrt() * 255.0 + 0.5) as u8);
        Self([red, green, blue, u8::MAX])
    }
}
