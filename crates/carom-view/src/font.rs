//! Lettering, in the same font as the window's.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use carom::glam::Vec2;

static FONT: LazyLock<Option<FontRef<'static>>> =
    LazyLock::new(|| FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).ok());

/// How wide a line of text is, at `size` pixels to the em.
pub(crate) fn width(text: &str, size: f32) -> f32 {
    FONT.as_ref().map_or(0.0, |font| lay_out(font, text, size, Vec2::ZERO, drop))
}

/// Visits each pixel of a line of text with its coverage. `at` is the middle of its left edge.
pub(crate) fn cover(text: &str, size: f32, at: Vec2, mut visit: impl FnMut(i32, i32, f32)) {
    let Some(font) = FONT.as_ref() else { return };
    lay_out(font, text, size, at, |glyph| {
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            let (left, top) = (corner.x as i32, corner.y as i32);
            outline.draw(|x, y, coverage| visit(left + x as i32, top + y as i32, coverage));
        }
    });
}

/// Returns where the line ends.
fn lay_out(font: &FontRef, text: &str, size: f32, at: Vec2, mut place: impl FnMut(Glyph)) -> f32 {
    let ems = font.units_per_em().map_or(1.0, |em| font.height_unscaled() / em);
    let font = font.as_scaled(size * ems);
    let baseline = (at.y + (font.ascent() + font.descent()) / 2.0).round();
    text.chars().fold(at.x, |x, letter| {
        let id = font.glyph_id(letter);
        place(id.with_scale_and_position(font.scale(), point(x, baseline)));
        x + font.h_advance(id)
    })
}
