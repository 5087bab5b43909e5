//! A sketch as pixels.

use carom::glam::Vec2;
use tiny_skia::{
    FillRule, FilterQuality, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

use super::rays;
use crate::color::{Color, NIGHT};
use crate::error::{Error, Result};
use crate::font;
use crate::sketch::{Item, Sketch};

pub(super) fn paint(sketch: &Sketch, [width, height]: [u32; 2]) -> Result<Pixmap> {
    let mut picture =
        Pixmap::new(width, height).ok_or_else(|| Error::new("the picture is empty"))?;
    picture.data_mut().as_chunks_mut().0.fill(NIGHT.0);
    let to = &mut picture;
    for item in &sketch.items {
        match item {
            Item::Solids(solids) => rays::trace(solids, to)?,
            Item::Polygon { corners, fill: inside, edge } => {
                let outline = path(corners, true);
                fill(to, &outline, brush(*inside));
                stroke(to, &outline, 1.0, *edge);
            }
            Item::Patch { corners, fill: inside } => {
                fill(to, &path(corners, true), Paint { anti_alias: false, ..brush(*inside) });
            }
            Item::Line { ends, width, color } => stroke(to, &path(ends, false), *width, *color),
            Item::Dot { center, radius, color } => {
                fill(to, &PathBuilder::from_circle(center.x, center.y, *radius), brush(*color));
            }
            Item::Text { at, size, color, text } => write(to, *at, *size, *color, text),
            Item::Image { image, to_screen } => {
                let [a, b, c, d, x, y] = to_screen.to_cols_array();
                let is_shrunk = to_screen.matrix2.determinant().abs() < 1.0;
                let quality =
                    if is_shrunk { FilterQuality::Bilinear } else { FilterQuality::Nearest };
                let (paint, place) =
                    (PixmapPaint::default(), Transform::from_row(a, b, c, d, x, y));
                to.draw_pixmap(
                    0,
                    0,
                    (**image).as_ref(),
                    &PixmapPaint { quality, ..paint },
                    place,
                    None,
                );
            }
        }
    }
    Ok(picture)
}

fn path(points: &[Vec2], is_closed: bool) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    if is_closed {
        path.close();
    }
    path.finish()
}

fn brush(Color([red, green, blue, alpha]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn fill(picture: &mut Pixmap, path: &Option<Path>, paint: Paint<'_>) {
    if let Some(path) = path {
        picture.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn stroke(picture: &mut Pixmap, path: &Option<Path>, width: f32, color: Color) {
    if let Some(path) = path {
        let pen = Stroke { width, ..Stroke::default() };
        picture.stroke_path(path, &brush(color), &pen, Transform::identity(), None);
    }
}

fn write(picture: &mut Pixmap, at: Vec2, size: f32, color: Color, text: &str) {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    let (pixels, _) = picture.data_mut().as_chunks_mut();
    font::cover(text, size, at, |x, y, coverage| {
        if (0..width).contains(&x) && (0..height).contains(&y) {
            let pixel = &mut pixels[(y * width + x) as usize];
            // Light strokes on a dark ground look too thin at their true coverage.
            *pixel = Color(*pixel).mix(color, coverage.clamp(0.0, 1.0).sqrt()).0;
            pixel[3] = u8::MAX;
        }
    });
}
