//! Paints the cels of a frame onto one canvas.
//!
//! Every layer is blended as a normal one. The other modes change colours, but not coverage.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::ZlibDecoder;

use super::document::{Cel, Content, Document, Layer, Palette};
use crate::error::{Error, Result, require};
use crate::limits::{self, IMAGE_PIXELS, VISITED_PIXELS};
use crate::sheet::{Image, Pixel};

pub(super) struct Painter<'a> {
    document: &'a Document<'a>,
    visited_pixels: u64,
    /// The pixels of the tileset that was used last, and its id.
    tiles: Option<(u32, Vec<u8>)>,
}

/// How a layer or a group shows.
pub(super) struct Showing {
    /// Its own, or 0 if it or a group around it is hidden.
    pub(super) opacity: u8,
    /// The translucent groups around it, from the outermost.
    pub(super) groups: Vec<usize>,
}

/// How the bytes of one cel become pixels on the canvas.
struct Brush<'a> {
    palette: &'a Palette,
    transparent_index: Option<u8>,
    pixel_bytes: usize,
    opacity: u8,
}

impl<'a> Painter<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self { document, visited_pixels: 0, tiles: None }
    }

    /// `showings` has one for each layer.
    pub(super) fn frame(&mut self, index: usize, showings: &[Showing]) -> Result<Image> {
        let frame = &self.document.frames[index];
        let last = frame.cels.last().map(|cel| cel.layer).filter(|&layer| layer >= showings.len());
        if let Some(layer) = last {
            return Err(Error::new(format_args!("a cel is on layer {layer}, which is absent")));
        }
        let shows = |cel: &&Cel| product(cel.opacity, showings[cel.layer].opacity) > 0;
        let mut cels: Vec<_> = frame.cels.iter().filter(shows).collect();
        self.flatten(&mut cels, 0, showings, &frame.palette)
    }

    /// Paints cels that share their first `depth` translucent groups. A group's opacity applies
    /// once, to all of it, so each further one is flattened by itself.
    fn flatten(
        &mut self,
        cels: &mut [&Cel<'a>],
        depth: usize,
        showings: &[Showing],
        palette: &Palette,
    ) -> Result<Image> {
        let Document { size, pixel_bytes, transparent_index, layers, .. } = self.document;
        require!(
            depth as u64 * limits::area(*size) <= IMAGE_PIXELS,
            "its translucent groups take more pixels than the limit of {IMAGE_PIXELS}"
        );
        let mut canvas = Image::clear(*size);
        let group = |cel: &Cel| showings[cel.layer].groups.get(depth).copied();
        for run in cels.chunk_by_mut(|a, b| group(a) == group(b)) {
            if let Some(group) = group(run[0]) {
                self.visit(limits::area(*size))?;
                let flat = self.flatten(run, depth + 1, showings, palette)?;
                let opacity = showings[group].opacity;
                let brush = Brush { palette, transparent_index: None, pixel_bytes: 4, opacity };
                brush.paint(&mut canvas, [0, 0], *size, flat.rgba(), Some);
                continue;
            }
            run.sort_by_key(|cel| (cel.layer as i64 + i64::from(cel.z_index), cel.z_index));
            for cel in run {
                let layer = &layers[cel.layer];
                let brush = Brush {
                    palette,
                    transparent_index: (!layer.is_background).then_some(*transparent_index),
                    pixel_bytes: *pixel_bytes,
                    opacity: product(cel.opacity, showings[cel.layer].opacity),
                };
                self.cel(cel, layer, &brush, &mut canvas)?;
            }
        }
        Ok(canvas)
    }

    fn cel(
        &mut self,
        cel: &Cel<'a>,
        layer: &Layer,
        brush: &Brush,
        canvas: &mut Image,
    ) -> Result<()> {
        let (size, pixels) = match self.content_of(cel) {
            Content::Raw { size, pixels } => {
                let length = self.visit(limits::area(size))? * brush.pixel_bytes;
                (size, Cow::Borrowed(pixels.get(..length).ok_or_else(damaged)?))
            }
            Content::Compressed { size, pixels } => {
                let length = self.visit(limits::area(size))? * brush.pixel_bytes;
                (size, Cow::Owned(inflate(pixels, length)?))
            }
            Content::Tilemap { size, masks, tiles } => {
                let tiles = inflate(tiles, 4 * self.visit(limits::area(size))?)?;
                let placed = tiles.as_chunks().0.iter().zip(0..).map(|(tile, index)| {
                    let bits = u32::from_le_bytes(*tile);
                    ([index % size[0], index / size[0]], masks.map(|mask| bits & mask))
                });
                return self.tilemap(placed, cel.position, layer, brush, canvas);
            }
            Content::Linked { frame } => {
                let problem = format_args!("a cel is linked to frame {frame}, which has no pixels");
                return Err(Error::new(problem));
            }
        };
        brush.paint(canvas, cel.position, size, &pixels, Some);
        Ok(())
    }

    /// Follows one link, since Aseprite always links to the pixels themselves.
    fn content_of(&self, cel: &Cel<'a>) -> Content<'a> {
        let Content::Linked { frame } = cel.content else { return cel.content };
        let cels = self.document.frames.get(frame).map_or(&[][..], |frame| &frame.cels);
        let found = cels.binary_search_by_key(&cel.layer, |other| other.layer);
        found.map_or(cel.content, |index| cels[index].content)
    }

    /// Each tile comes as its column and row, and its id and three flips.
    fn tilemap(
        &mut self,
        placed: impl Iterator<Item = ([u32; 2], [u32; 4])>,
        position: [i64; 2],
        layer: &Layer,
        brush: &Brush,
        canvas: &mut Image,
    ) -> Result<()> {
        let tileset = self.document.tilesets.get(&layer.tileset);
        let Some((tileset, compressed)) = tileset.and_then(|set| Some((set, set.pixels?))) else {
            let name = &layer.name;
            return Err(Error::new(format_args!(
                "the tiles of layer {name:?} are not in this file"
            )));
        };
        let (size, area) = (tileset.tile_size, limits::area(tileset.tile_size));
        let pixels = match self.tiles.take() {
            Some((id, pixels)) if id == layer.tileset => pixels,
            _ => inflate(
                compressed,
                self.visit(area * u64::from(tileset.count))? * brush.pixel_bytes,
            )?,
        };
        for (cell, [id, flip_x, flip_y, diagonal]) in
            placed.filter(|(_, tile)| tile[0] < tileset.count)
        {
            let length = self.visit(area)? * brush.pixel_bytes;
            let corner = [0, 1].map(|i| position[i] + i64::from(cell[i]) * i64::from(size[i]));
            let source = |[x, y]: [u32; 2]| {
                let x = if flip_x == 0 { x } else { size[0] - 1 - x };
                let y = if flip_y == 0 { y } else { size[1] - 1 - y };
                let [x, y] = if diagonal == 0 { [x, y] } else { [y, x] };
                (x < size[0] && y < size[1]).then_some([x, y])
            };
            brush.paint(canvas, corner, size, &pixels[id as usize * length..], source);
        }
        self.tiles = Some((layer.tileset, pixels));
        Ok(())
    }

    /// Counts pixels against the limits before they are decoded or painted.
    fn visit(&mut self, pixels: u64) -> Result<usize> {
        require!(pixels <= IMAGE_PIXELS, "a cel has more pixels than the limit of {IMAGE_PIXELS}");
        self.visited_pixels += pixels;
        require!(
            self.visited_pixels <= VISITED_PIXELS,
            "the cels add up to more than the limit of {VISITED_PIXELS} pixels"
        );
        Ok(pixels as usize)
    }
}

impl Brush<'_> {
    /// Paints a rectangle, clipped to the canvas. `source` says where each of its pixels is stored.
    fn paint(
        &self,
        canvas: &mut Image,
        corner: [i64; 2],
        size: [u32; 2],
        pixels: &[u8],
        source: impl Fn([u32; 2]) -> Option<[u32; 2]>,
    ) {
        let [columns, rows] = [0, 1].map(|i| {
            corner[i].max(0)..(corner[i] + i64::from(size[i])).min(canvas.size()[i].into())
        });
        for row in rows {
            let line = canvas.row_mut(row as u32);
            for column in columns.clone() {
                let within = [column - corner[0], row - corner[1]].map(|value| value as u32);
                let Some([x, y]) = source(within) else { continue };
                let start = (y * size[0] + x) as usize * self.pixel_bytes;
                let pixel = self.color(&pixels[start..][..self.pixel_bytes]);
                line[column as usize] = over(pixel, self.opacity, line[column as usize]);
            }
        }
    }

    fn color(&self, bytes: &[u8]) -> Pixel {
        match *bytes {
            [r, g, b, alpha] => [r, g, b, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if Some(index) != self.transparent_index => self.palette[usize::from(index)],
            _ => [0; 4],
        }
    }
}

/// Of two fractions of 255, rounded.
fn product(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

fn over(mut top: Pixel, opacity: u8, bottom: Pixel) -> Pixel {
    top[3] = product(top[3], opacity);
    match (top[3], bottom[3]) {
        (0, _) => bottom,
        (u8::MAX, _) | (_, 0) => top,
        (above, below) => {
            let alpha = above + (below - product(above, below));
            let mix = |i: usize| {
                let change = i32::from(top[i]) - i32::from(bottom[i]);
                (i32::from(bottom[i]) + change * i32::from(above) / i32::from(alpha)) as u8
            };
            [mix(0), mix(1), mix(2), alpha]
        }
    }
}

fn inflate(compressed: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    ZlibDecoder::new(compressed).read_exact(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}

fn damaged() -> Error {
    Error::new("the pixels of a cel are damaged or cut short")
}
