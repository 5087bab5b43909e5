//! Finds the dots that an artist drew, and joins them into a polygon.

use carom::glam::DVec2;

use super::figure::Figure;
use super::hull;
use super::mask::Mask;
use crate::error::{Result, require};
use crate::limits::FRAME_CORNERS;
use crate::sheet::{Color, Pixel, Window};

const CLEAR: Pixel = [0; 4];
/// How many dots one warning names.
const NAMED_DOTS: usize = 8;

/// The hull of the dots. `offset` places the window in its frame, for the warnings.
pub(super) fn polygon(
    window: &Window<'_>,
    offset: DVec2,
    color: Option<Color>,
    budget: Option<usize>,
) -> Result<Figure> {
    let dots = dots(match color {
        Some(Color(wanted)) => Mask::of(window, |[rgb @ .., alpha]| rgb == wanted && alpha > 0),
        None => {
            let background = background(window);
            Mask::of(window, |pixel| seen(pixel) != background)
        }
    })?;
    let mut figure = Figure { blank: dots.is_empty(), ..Figure::default() };
    let mut warn = |problem: &str, dots: &[DVec2]| {
        if !dots.is_empty() {
            figure.warnings.push(format!("{problem}: {}", pixels(dots, offset)));
        }
    };
    let hull = hull::of(dots.clone());
    if hull.len() < 3 {
        let problem = if dots.len() < 3 { "fewer than three dots" } else { "the dots are in line" };
        warn(&format!("{problem}, so no polygon"), &dots);
        return Ok(figure);
    }
    let missing = |all: &[DVec2], kept: &[DVec2]| -> Vec<_> {
        all.iter().filter(|dot| !kept.contains(dot)).copied().collect()
    };
    warn("a dot inside the hull of the others is left out", &missing(&dots, &hull));
    let kept = hull::inscribed(hull.clone(), budget.unwrap_or(usize::MAX));
    warn("a dot beyond the limit on vertices is left out", &missing(&hull, &kept));
    figure.polygons.push(kept);
    Ok(figure)
}

/// Editors leave any colour under a clear pixel.
fn seen(pixel: Pixel) -> Pixel {
    if pixel[3] == 0 { CLEAR } else { pixel }
}

/// Clear if a quarter of the window is; a trimmed frame can be mostly dots. Otherwise the colour
/// that most pixels have, by Boyer and Moore's vote.
fn background(window: &Window<'_>) -> Pixel {
    let (mut leader, mut lead, mut clear, mut all) = (CLEAR, 0_u64, 0_u64, 0_u64);
    for pixel in window.pixels().map(seen) {
        if lead == 0 {
            leader = pixel;
        }
        lead = if pixel == leader { lead + 1 } else { lead - 1 };
        clear += u64::from(pixel == CLEAR);
        all += 1;
    }
    if 4 * clear >= all { CLEAR } else { leader }
}

/// The mean of the pixel centres of each group that touches at edges or corners.
fn dots(mut mask: Mask) -> Result<Vec<DVec2>> {
    let (mut dots, mut cursor) = (Vec::new(), 0);
    let mut pending = std::collections::VecDeque::new();
    while let Some([x, y]) = mask.first(&mut cursor) {
        require!(dots.len() < FRAME_CORNERS, "it has more dots than the limit of {FRAME_CORNERS}");
        mask.take(x, y);
        pending.push_back([x, y]);
        let (mut sum, mut count) = (DVec2::ZERO, 0.0);
        while let Some([x, y]) = pending.pop_front() {
            (sum, count) = (sum + DVec2::new(x.into(), y.into()), count + 1.0);
            let around = (0..9).map(|index| [x + index % 3 - 1, y + index / 3 - 1]);
            pending.extend(around.filter(|&[x, y]| mask.take(x, y)));
        }
        dots.push(sum / count + 0.5);
    }
    Ok(dots)
}

/// As an editor shows them: whole pixels from the frame's top left.
fn pixels(dots: &[DVec2], offset: DVec2) -> String {
    let named = dots.iter().take(NAMED_DOTS).map(|dot| (dot + offset).floor());
    let named: Vec<_> = named.map(|pixel| format!("({}, {})", pixel.x, pixel.y)).collect();
    match dots.len() - named.len() {
        0 => format!("at pixel {}", named.join(", ")),
        more => format!("at pixel {} and {more} more", named.join(", ")),
    }
}
