//! The little drawing that a contact sheet needs.

use carom::glam::DVec2;
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::sheet::{Image, Pixel};

pub(super) type Rgb = [u8; 3];

/// How much of its colour a polygon's inside gets, so that a gap between two shows.
pub(super) const TINT: f64 = 0.2;

/// In pixels of the contact sheet.
pub(super) const LETTER: u32 = 8;

/// Closed paths of one colour, in pixels of the contact sheet.
pub(super) struct Drawing {
    pub(super) paths: Vec<Vec<DVec2>>,
    pub(super) color: Rgb,
    pub(super) is_tinted: bool,
}

pub(super) fn opaque([r, g, b]: Rgb) -> Pixel {
    [r, g, b, u8::MAX]
}

pub(super) fn blend(pixel: &mut Pixel, color: Rgb, share: f64) {
    for (channel, wanted) in pixel.iter_mut().zip(color) {
        let old = f64::from(*channel);
        *channel = (old + share * (f64::from(wanted) - old) + 0.5) as u8;
    }
}

fn plot(canvas: &mut Image, [x, y]: [i64; 2], color: Rgb, share: f64) {
    let [width, height] = canvas.size().map(i64::from);
    if (0..width).contains(&x) && (0..height).contains(&y) {
        blend(&mut canvas.row_mut(y as u32)[x as usize], color, share);
    }
}

/// The pixels of the canvas whose centres lie between two positions on an axis.
fn between(canvas: &Image, axis: usize, a: f64, b: f64) -> std::ops::Range<i64> {
    let first_at =
        |position: f64| ((position - 0.5).ceil() as i64).clamp(0, canvas.size()[axis].into());
    first_at(a.min(b))..first_at(a.max(b))
}

/// For each pixel along `axis`, where the segment is on the other axis.
fn walk(
    canvas: &Image,
    axis: usize,
    a: DVec2,
    b: DVec2,
) -> impl Iterator<Item = (i64, f64)> + use<> {
    let slope = (b - a)[1 - axis] / (b - a)[axis];
    between(canvas, axis, a[axis], b[axis])
        .map(move |step| (step, a[1 - axis] + slope * (step as f64 + 0.5 - a[axis])))
}

pub(super) fn draw(canvas: &mut Image, Drawing { paths, color, is_tinted }: &Drawing) {
    let edges = paths.iter().flat_map(|path| path.iter().zip(path.iter().cycle().skip(1)));
    if *is_tinted {
        let mut crossings: Vec<_> =
            edges.clone().flat_map(|(&a, &b)| walk(canvas, 1, a, b)).collect();
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(y, enter), (_, leave)] in crossings.as_chunks().0 {
            between(canvas, 0, enter, leave).for_each(|x| plot(canvas, [x, y], *color, TINT));
        }
    }
    // Wu's lines: each step shares its ink between the two nearest pixels.
    for (&a, &b) in edges {
        let axis = (b - a).abs().max_position();
        for (along, across) in walk(canvas, axis, a, b) {
            let near = (across - 0.5).floor();
            let beyond = across - 0.5 - near;
            for (across, share) in [(near, 1.0 - beyond), (near + 1.0, beyond)] {
                let pixel = if axis == 0 { [along, across as i64] } else { [across as i64, along] };
                plot(canvas, pixel, *color, share.sqrt());
            }
        }
    }
}

pub(super) fn text(canvas: &mut Image, text: &str, [left, top]: [u32; 2], color: Rgb) {
    for (letter, left) in text.chars().zip((left..).step_by(LETTER as usize)) {
        let glyph = BASIC_FONTS.get(letter).or(LATIN_FONTS.get(letter)).or(BASIC_FONTS.get('?'));
        for (bits, y) in glyph.unwrap_or_default().into_iter().zip(top..) {
            for x in (0..LETTER).filter(|x| bits >> x & 1 == 1) {
                plot(canvas, [left + x, y].map(i64::from), color, 1.0);
            }
        }
    }
}
