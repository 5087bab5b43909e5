//! The words on a picture: its title, its live figures and the heat map's legend.

use carom::glam::Vec2;

use crate::color::{AMBER, Color, MIST, NIGHT, WHITE};
use crate::font;
use crate::sketch::Sketch;

/// A name and its value.
pub(crate) type Figure = (&'static str, String);

/// What the colours of a heat map mean.
pub(crate) struct Legend {
    pub title: String,
    /// The count at the top of the scale, which starts at 1.
    pub most: u32,
}

impl Legend {
    /// Where a count lies on the scale, from 0 to 1. It is logarithmic, or one crowded cell would
    /// leave all the rest dark.
    pub fn share(&self, count: u32) -> f32 {
        (count as f32).log(self.most as f32)
    }
}

impl Sketch {
    /// The size of ordinary text, which shrinks with a small picture.
    pub fn em(&self) -> f32 {
        (self.pane.size().min_element() / 42.0).clamp(10.0, 48.0)
    }

    /// The title with a row of figures under it, in the top left corner.
    pub fn caption(&mut self, title: &str, figures: &[Figure]) {
        let em = self.em();
        let (corner, [large, small]) = (self.pane.origin() + em, [1.6 * em, 0.9 * em]);
        let column = |(name, value): &Figure| {
            font::width(name, small).max(font::width(value, large) + 0.5 * em) + 1.2 * em
        };
        let row = figures.iter().map(column).sum::<f32>() - 1.2 * em;
        let height = if figures.is_empty() { 2.2 } else { 5.6 };
        let size = Vec2::new(row.max(font::width(title, 1.1 * em)) + 1.6 * em, height * em);
        self.rectangle(corner, size, NIGHT.faded(0.78));
        let mut at = corner + em * Vec2::new(0.8, 1.1);
        self.text(at, 1.1 * em, WHITE, title);
        for figure @ (name, value) in figures {
            self.text(at + 1.9 * em * Vec2::Y, large, AMBER, value);
            self.text(at + 3.4 * em * Vec2::Y, small, MIST, *name);
            at.x += column(figure);
        }
    }

    /// The scale of a heat map, in the bottom right corner.
    pub fn legend(&mut self, legend: &Legend) {
        const SWATCHES: u32 = 48;
        let em = self.em();
        let width = font::width(&legend.title, 0.9 * em).max(10.0 * em);
        let size = Vec2::new(width + 1.6 * em, 4.4 * em);
        let corner = self.pane.origin() + self.pane.size() - size - em;
        self.rectangle(corner, size, NIGHT.faded(0.85));
        let at = |x: f32, ems: f32| corner + Vec2::new(0.8 * em + x, ems * em);
        self.text(at(0.0, 1.0), 0.9 * em, WHITE, &legend.title);
        let swatch = Vec2::new(width / SWATCHES as f32, 0.9 * em);
        for index in 0..SWATCHES {
            let color = Color::heat(index as f32 / (SWATCHES - 1) as f32);
            self.rectangle(at(index as f32 * swatch.x, 1.9), swatch, color);
        }
        for count in [1, legend.most.isqrt(), legend.most] {
            let (share, text) = (legend.share(count), grouped(count));
            self.text(
                at(share * (width - font::width(&text, 0.9 * em)), 3.5),
                0.9 * em,
                MIST,
                text,
            );
        }
    }
}

/// A whole number with a comma between its thousands.
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A number with three digits at most.
pub(crate) fn rounded(number: f32) -> String {
    format!("{number:.2e}").parse().unwrap_or(number).to_string()
}

/// A number with so many decimals, and no sign on a zero.
pub(crate) fn fixed(number: f32, decimals: usize) -> String {
    let is_zero = number.abs() < 0.5 * 0.1_f32.powi(decimals as i32);
    format!("{:.decimals$}", if is_zero { 0.0 } else { number })
}
