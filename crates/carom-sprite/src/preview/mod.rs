//! A contact sheet: every frame's art, with its polygons on top.

mod raster;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::glam::DVec2;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use self::raster::{Drawing, LETTER, Rgb, TINT};
use crate::colliders::{Colliders, Frame};
use crate::sheet::{Image, Region, Sheet};
use crate::xml::Escaped;

const GROUND: Rgb = [30, 32, 38];
const CHECKS: [Rgb; 2] = [[78, 82, 92], [88, 92, 102]];
const SOLID: Rgb = [0, 255, 140];
const NAMED_BOX: Rgb = [255, 170, 0];
const ORIGIN: Rgb = [255, 60, 200];
const TEXT: Rgb = [225, 228, 235];

/// All in pixels of the contact sheet.
const CHECK: u32 = 8;
const PADDING: u32 = 8;
const ORIGIN_ARM: f64 = 3.0;
/// Cells share about this width, within the bounds on their side.
const WIDTH: u32 = 1600;
const CELL_SIDES: [u32; 2] = [96, 768];
/// Cells shrink to keep the sheet about this wide.
const WIDEST: u32 = 8000;
const CIRCLE_SEGMENTS: u32 = 64;

/// A picture of every frame with its colliders, for an artist to check.
#[derive(Clone, Copy, Debug)]
pub struct ContactSheet<'a> {
    sheet: &'a Sheet,
    colliders: &'a Colliders,
    columns: u32,
    /// Of the square in which a frame is drawn.
    side: u32,
}

/// Where one frame is drawn.
struct Cell<'a> {
    frame: &'a Frame,
    region: &'a Region,
    corner: [u32; 2],
    zoom: f64,
}

impl<'a> ContactSheet<'a> {
    /// Lays out the frames of `sheet`, and the colliders that were traced from it.
    pub fn new(sheet: &'a Sheet, colliders: &'a Colliders) -> Self {
        let columns = ((sheet.regions.len() as f64).sqrt().ceil() as u32).max(1);
        let [least, most] = CELL_SIDES;
        let room = (WIDEST / columns).saturating_sub(PADDING + LETTER).max(1);
        Self { sheet, colliders, columns, side: (WIDTH / columns).clamp(least, most).min(room) }
    }

    /// Writes it as a PNG image. Its labels show only Latin letters.
    pub fn write_png(&self, mut out: impl Write) -> io::Result<()> {
        let mut canvas = self.art();
        for cell in self.cells() {
            for drawing in self.drawings(&cell) {
                raster::draw(&mut canvas, &drawing);
            }
            let (label, corner) = self.label(&cell);
            raster::text(&mut canvas, &label, corner, TEXT);
        }
        encode(&canvas, &mut out)
    }

    /// Writes it as an SVG image, with the art embedded.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let (art, mut png) = (self.art(), Vec::new());
        encode(&art, &mut png)?;
        let (png, [width, height]) = (BASE64_STANDARD.encode(png), art.size());
        let size = format!(r#"width="{width}" height="{height}""#);
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} "#)?;
        write!(out, r#"viewBox="0 0 {width} {height}" font-family="monospace" font-size="11" "#)?;
        writeln!(out, r#"fill-rule="evenodd" stroke-linejoin="round">"#)?;
        write!(out, r#"<image {size} style="image-rendering:pixelated" "#)?;
        writeln!(out, r#"href="data:image/png;base64,{png}"/>"#)?;
        let hex = |[r, g, b]: Rgb| format!("#{r:02x}{g:02x}{b:02x}");
        for cell in self.cells() {
            writeln!(out, "<g><title>{}</title>", Escaped(&cell.frame.name))?;
            for Drawing { paths, color, is_tinted } in self.drawings(&cell) {
                let (color, tint) = (hex(color), if is_tinted { TINT } else { 0.0 });
                write!(out, r#"<path stroke="{color}" fill="{color}" fill-opacity="{tint}" d=""#)?;
                for path in paths {
                    write!(out, "M")?;
                    path.iter().try_for_each(|p| write!(out, "{:.2},{:.2} ", p.x, p.y))?;
                    write!(out, "Z")?;
                }
                writeln!(out, r#""/>"#)?;
            }
            let (label, [x, top]) = self.label(&cell);
            let (label, y, color) = (Escaped(&label), top + LETTER, hex(TEXT));
            writeln!(out, r#"<text x="{x}" y="{y}" fill="{color}">{label}</text></g>"#)?;
        }
        writeln!(out, "</svg>")
    }

    fn pitch(&self) -> [u32; 2] {
        [self.side + PADDING, self.side + PADDING + LETTER]
    }

    fn cells(&self) -> impl Iterator<Item = Cell<'a>> {
        let (Self { columns, side, .. }, [across, down]) = (*self, self.pitch());
        let frames = self.colliders.frames.iter().zip(&self.sheet.regions);
        frames.zip(0..).map(move |((frame, region), index)| {
            let fit = f64::from(side) / f64::from(region.size[0].max(region.size[1]).max(1));
            let corner = [PADDING + index % columns * across, PADDING + index / columns * down];
            // Whole zooms keep pixel art even.
            Cell { frame, region, corner, zoom: if fit >= 2.0 { fit.floor() } else { fit } }
        })
    }

    fn art(&self) -> Image {
        let (rows, [across, down]) =
            ((self.sheet.regions.len() as u32).div_ceil(self.columns), self.pitch());
        let mut canvas = Image::clear([PADDING + self.columns * across, PADDING + rows * down]);
        for y in 0..canvas.size()[1] {
            canvas.row_mut(y).fill(raster::opaque(GROUND));
        }
        for Cell { region, corner: [left, top], zoom, .. } in self.cells() {
            let page = &self.sheet.pages[region.page];
            let layers = [Some(&page.art), page.markers.as_ref()].into_iter().flatten();
            let windows: Vec<_> = layers.map(|layer| region.cut(layer)).collect();
            let [width, height] = region.size.map(|side| (f64::from(side) * zoom) as u32);
            let packed = |shown: u32, axis: usize| {
                let pixel = ((f64::from(shown) + 0.5) / zoom) as i32 - region.offset[axis];
                u32::try_from(pixel).ok().filter(|&pixel| pixel < region.trimmed[axis])
            };
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let shown = &mut canvas.row_mut(top + y)[(left + x) as usize];
                *shown = raster::opaque(CHECKS[((x / CHECK + y / CHECK) % 2) as usize]);
                let Some((column, row)) = packed(x, 0).zip(packed(y, 1)) else { continue };
                for [rgb @ .., alpha] in windows.iter().map(|w| w.row(row)[column as usize]) {
                    raster::blend(shown, rgb, f64::from(alpha) / 255.0);
                }
            }
        }
        canvas
    }

    fn drawings(&self, cell: &Cell<'_>) -> impl Iterator<Item = Drawing> {
        let Cell { frame, corner, zoom, .. } = *cell;
        let corner = DVec2::from(corner.map(f64::from));
        let place = |point: &[f32; 2]| corner + zoom * self.colliders.to_pixels(frame, *point);
        let path = |polygon: &[[f32; 2]]| polygon.iter().map(place).collect();

        let circle = frame.circle.map(|circle| {
            let radius = zoom * f64::from(circle.radius) / self.colliders.scale;
            let step = std::f64::consts::TAU / f64::from(CIRCLE_SEGMENTS);
            let spokes = (0..CIRCLE_SEGMENTS).map(|i| DVec2::from_angle(step * f64::from(i)));
            spokes.map(|spoke| place(&circle.center) + radius * spoke).collect()
        });
        let solids = frame.polygons.iter().chain(&frame.holes).map(|p| path(p)).chain(circle);
        let boxes = frame.boxes.iter().map(|named| path(&named.corners()));
        let origin = place(&[0.0; 2]);
        let cross =
            DVec2::AXES.map(|axis| vec![origin - ORIGIN_ARM * axis, origin + ORIGIN_ARM * axis]);
        let drawings = [
            Drawing { paths: solids.collect(), color: SOLID, is_tinted: true },
            Drawing { paths: boxes.collect(), color: NAMED_BOX, is_tinted: false },
            Drawing { paths: cross.to_vec(), color: ORIGIN, is_tinted: false },
        ];
        drawings.into_iter().filter(|drawing| !drawing.paths.is_empty())
    }

    /// As much of the name's end as fits, since that is where names differ, and its top left
    /// corner.
    fn label(&self, cell: &Cell<'_>) -> (String, [u32; 2]) {
        let name = cell.frame.name.chars();
        let excess = name.clone().count().saturating_sub((self.side / LETTER) as usize);
        let height = (f64::from(cell.region.size[1]) * cell.zoom) as u32;
        (name.skip(excess).collect(), [cell.corner[0], cell.corner[1] + height + PADDING / 4])
    }
}

/// Not generic, so that the encoder is optimised whoever calls.
fn encode(canvas: &Image, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = canvas.size();
    let encoded =
        PngEncoder::new(out).write_image(canvas.rgba(), width, height, ExtendedColorType::Rgba8);
    encoded.map_err(io::Error::other)
}
