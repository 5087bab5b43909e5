//! The chunks of an Aseprite file. Pixels stay compressed until they are painted.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bytes::Bytes;
use crate::colliders::{Animation, Direction};
use crate::error::{Error, Result, require};
use crate::limits::{ASEPRITE_RECORDS, REFERENCES};
use crate::read::atlas::position;
use crate::read::slices::Track;
use crate::sheet::{Pixel, Slice};

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

pub(super) type Palette = [Pixel; 256];

pub(super) struct Document<'a> {
    pub(super) size: [u32; 2],
    /// 4 for RGBA, 2 for grey and alpha, 1 for an index.
    pub(super) pixel_bytes: usize,
    pub(super) transparent_index: u8,
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) tilesets: FxHashMap<u32, Tileset<'a>>,
    pub(super) tags: Vec<Animation>,
    pub(super) slices: Vec<Track>,
    pub(super) warnings: Vec<String>,
    flags: u32,
    frame_count: usize,
    /// Once it has, the old kind of palette is only there for old programs.
    has_new_palette: bool,
    records: usize,
    tagged_frames: usize,
}

pub(super) struct Layer {
    pub(super) name: String,
    /// How many groups it is within.
    pub(super) depth: usize,
    /// Visible, and not a reference layer.
    pub(super) is_shown: bool,
    pub(super) is_background: bool,
    pub(super) opacity: u8,
    pub(super) tileset: u32,
}

pub(super) struct Frame<'a> {
    pub(super) duration_ms: u32,
    pub(super) palette: Rc<Palette>,
    /// By layer.
    pub(super) cels: Vec<Cel<'a>>,
}

pub(super) struct Cel<'a> {
    pub(super) layer: usize,
    pub(super) position: [i64; 2],
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    pub(super) content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Raw {
        size: [u32; 2],
        pixels: &'a [u8],
    },
    Compressed {
        size: [u32; 2],
        pixels: &'a [u8],
    },
    Linked {
        frame: usize,
    },
    /// The masks pick a tile's id, and its flips in x, in y and about the diagonal.
    Tilemap {
        size: [u32; 2],
        masks: [u32; 4],
        tiles: &'a [u8],
    },
}

pub(super) struct Tileset<'a> {
    pub(super) count: u32,
    pub(super) tile_size: [u32; 2],
    /// `None` if they are in another file.
    pub(super) pixels: Option<&'a [u8]>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(file: &'a [u8]) -> Result<Self> {
        let mut file = Bytes::new(file);
        let mut header = file.take(HEADER_BYTES)?;
        let frame_count = header.skip(6)?.u16()?.into();
        let (size, depth, flags) = (header.size()?, header.u16()?, header.u32()?);
        let (speed_ms, transparent_index) = (header.u16()?, header.skip(8)?.u8()?);
        require!(matches!(depth, 8 | 16 | 32), "its pixels have {depth} bits, not 8, 16 or 32");
        require!(frame_count > 0, "it has no frames");
        let mut document = Self {
            size,
            pixel_bytes: usize::from(depth / 8),
            transparent_index,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: FxHashMap::default(),
            tags: Vec::new(),
            slices: Vec::new(),
            warnings: Vec::new(),
            flags,
            frame_count,
            has_new_palette: false,
            records: 0,
            tagged_frames: 0,
        };
        let mut palette = Rc::new([[0, 0, 0, u8::MAX]; 256]);
        for index in 0..frame_count {
            let mut body = file.sized()?;
            require!(body.u16()? == FRAME_MAGIC, "frame {index} of the Aseprite file is damaged");
            let (old_count, duration_ms, count) = (body.u16()?, body.u16()?, body.skip(2)?.u32()?);
            let duration_ms = if duration_ms == 0 { speed_ms } else { duration_ms }.into();
            let mut frame = Frame { duration_ms, palette, cels: Vec::new() };
            for _ in 0..if count == 0 { old_count.into() } else { count } {
                document.chunk(body.sized()?, &mut frame)?;
            }
            frame.cels.sort_by_key(|cel| cel.layer);
            palette = Rc::clone(&frame.palette);
            document.frames.push(frame);
        }
        Ok(document)
    }

    fn count_record(&mut self) -> Result<()> {
        self.records += 1;
        require!(
            self.records <= ASEPRITE_RECORDS,
            "it has more chunks, tags and slice keys than the limit of {ASEPRITE_RECORDS}"
        );
        Ok(())
    }

    fn chunk(&mut self, mut chunk: Bytes<'a>, frame: &mut Frame<'a>) -> Result<()> {
        self.count_record()?;
        match chunk.u16()? {
            LAYER => self.layers.push(layer(chunk, self.flags)?),
            CEL => frame.cels.push(cel(chunk)?),
            TAGS => self.read_tags(chunk)?,
            SLICE => self.read_slice(chunk)?,
            TILESET => self.tilesets.extend([tileset(chunk)?]),
            PALETTE => {
                self.has_new_palette = true;
                palette(chunk, Rc::make_mut(&mut frame.palette))?;
            }
            kind @ (OLD_PALETTE | SIX_BIT_PALETTE) if !self.has_new_palette => {
                old_palette(chunk, kind == SIX_BIT_PALETTE, Rc::make_mut(&mut frame.palette))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Bytes<'_>) -> Result<()> {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        for _ in 0..count {
            self.count_record()?;
            let frames = chunk.u16()?.into()..=chunk.u16()?.into();
            let direction = match chunk.u8()? {
                1 => Direction::Reverse,
                2 => Direction::Pingpong,
                3 => Direction::PingpongReverse,
                _ => Direction::Forward,
            };
            let repeat = Some(chunk.u16()?.into()).filter(|&passes| passes > 0);
            match Animation::run(&chunk.skip(10)?.text()?, frames, self.frame_count) {
                Ok(run) => {
                    self.tagged_frames += run.frames.len();
                    self.tags.push(Animation { direction, repeat, ..run });
                }
                Err(error) => self.warnings.push(format!("{error}; it is left out")),
            }
            require!(
                self.tagged_frames <= REFERENCES,
                "the tags cover more than {REFERENCES} frames in all"
            );
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Bytes<'_>) -> Result<()> {
        let (count, flags, name) = (chunk.u32()?, chunk.u32()?, chunk.skip(4)?.text()?);
        let (is_nine_patch, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
        let pair = |chunk: &mut Bytes<'_>| -> Result<[f64; 2]> {
            Ok([
                position("a slice", chunk.i32()?.into())?,
                position("a slice", chunk.i32()?.into())?,
            ])
        };
        let mut keys = Vec::new();
        for _ in 0..count {
            self.count_record()?;
            let (frame, corner, size) =
                (chunk.u32()? as usize, pair(&mut chunk)?, pair(&mut chunk)?);
            chunk.skip(if is_nine_patch { 16 } else { 0 })?;
            let pivot = has_pivot.then(|| pair(&mut chunk)).transpose()?;
            let pivot = pivot.map(|[x, y]| [corner[0] + x, corner[1] + y]);
            keys.push((frame, Slice { name: String::new(), corner, size, pivot }));
        }
        self.slices.push(Track { name, keys });
        Ok(())
    }
}

fn layer(mut chunk: Bytes<'_>, file_flags: u32) -> Result<Layer> {
    const VISIBLE: u16 = 1;
    const BACKGROUND: u16 = 8;
    const REFERENCE: u16 = 64;
    const GROUP: u16 = 1;
    const TILEMAP: u16 = 2;
    let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, chunk.u16()?.into());
    let (opacity, name) = (chunk.skip(6)?.u8()?, chunk.skip(3)?.text()?);
    // Older files have the field, but nothing in it.
    let has_opacity = file_flags & if kind == GROUP { 2 } else { 1 } != 0;
    Ok(Layer {
        name,
        depth,
        is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE,
        is_background: flags & BACKGROUND != 0,
        opacity: if has_opacity { opacity } else { u8::MAX },
        tileset: if kind == TILEMAP { chunk.u32()? } else { 0 },
    })
}

fn cel(mut chunk: Bytes<'_>) -> Result<Cel<'_>> {
    let (layer, position) = (chunk.u16()?.into(), [chunk.i16()?.into(), chunk.i16()?.into()]);
    let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
    chunk.skip(5)?;
    let content = match kind {
        0 => Content::Raw { size: chunk.size()?, pixels: chunk.rest },
        1 => Content::Linked { frame: chunk.u16()?.into() },
        2 => Content::Compressed { size: chunk.size()?, pixels: chunk.rest },
        3 => {
            let (size, bits) = (chunk.size()?, chunk.u16()?);
            require!(bits == 32, "a tile map has {bits} bits for each tile, but only 32 are read");
            let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
            Content::Tilemap { size, masks, tiles: chunk.skip(10)?.rest }
        }
        _ => return Err(Error::new(format_args!("a cel is of the unknown type {kind}"))),
    };
    Ok(Cel { layer, position, opacity, z_index, content })
}

/// With its id.
fn tileset(mut chunk: Bytes<'_>) -> Result<(u32, Tileset<'_>)> {
    let (id, flags, count, tile_size) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.size()?);
    let (is_linked, is_included) = (flags & 1 != 0, flags & 2 != 0);
    chunk.skip(16)?.text()?;
    chunk.skip(if is_linked { 8 } else { 0 })?;
    let pixels = if is_included { Some(chunk.skip(4)?.rest) } else { None };
    Ok((id, Tileset { count, tile_size, pixels }))
}

fn palette(mut chunk: Bytes<'_>, palette: &mut Palette) -> Result<()> {
    let (first, last) = (chunk.skip(4)?.u32()? as usize, chunk.u32()? as usize);
    chunk.skip(8)?;
    for color in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let has_name = chunk.u16()? & 1 != 0;
        *color = chunk.array()?;
        if has_name {
            chunk.text()?;
        }
    }
    Ok(())
}

fn old_palette(mut chunk: Bytes<'_>, is_six_bit: bool, palette: &mut Palette) -> Result<()> {
    let mut index = 0;
    for _ in 0..chunk.u16()? {
        index += usize::from(chunk.u8()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(|v| if is_six_bit { v << 2 | v >> 4 } else { v });
            if let Some(color) = palette.get_mut(index) {
                *color = [r, g, b, u8::MAX];
            }
            index += 1;
        }
    }
    Ok(())
}
