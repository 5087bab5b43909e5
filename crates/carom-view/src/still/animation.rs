//! A GIF that is written a frame at a time. It has one palette, so that nothing flickers, and
//! each frame holds only the pixels that changed.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use tiny_skia::Pixmap;

use crate::color::{Color, MIST, NIGHT, WHITE};

/// GIF counts hundredths of a second.
pub(super) const FRAMES_PER_SECOND: f64 = 25.0;
/// The place in the palette that stands for "as before".
const UNCHANGED: u8 = u8::MAX;

pub(super) struct Animation<W: Write> {
    /// Until the first frame gives the size and the palette.
    out: Option<W>,
    encoder: Option<gif::Encoder<W>>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 4], u8>,
    shown: Vec<u8>,
}

impl<W: Write> Animation<W> {
    pub fn new(out: W) -> Self {
        let (encoder, palette, nearest, shown) = Default::default();
        Self { out: Some(out), encoder, palette, nearest, shown }
    }

    pub fn add(&mut self, picture: Pixmap) -> io::Result<()> {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let (pixels, _) = picture.data().as_chunks::<4>();
        if let Some(out) = self.out.take() {
            (self.palette, self.shown) = (palette(&picture), vec![UNCHANGED; pixels.len()]);
            let encoder = gif::Encoder::new(out, width, height, self.palette.as_flattened());
            let encoder = self.encoder.insert(encoder.map_err(io::Error::other)?);
            encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        }
        let changes = pixels.iter().zip(&mut self.shown).map(|(pixel, shown)| {
            let index =
                *self.nearest.entry(*pixel).or_insert_with(|| nearest(&self.palette, pixel));
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        });
        let frame = gif::Frame {
            delay: (100.0 / FRAMES_PER_SECOND) as u16,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_indexed_pixels(
                width,
                height,
                Vec::from_iter(changes),
                Some(UNCHANGED),
            )
        };
        self.encoder.iter_mut().try_for_each(|to| to.write_frame(&frame)).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.map(gif::Encoder::into_inner).transpose().map(drop).map_err(io::Error::other)
    }
}

/// The viewer's own colours, for what appears later, and then those that suit the first picture.
fn palette(first: &Pixmap) -> Vec<[u8; 3]> {
    let hues = (0..6).map(Color::bright).chain([MIST, WHITE]);
    let shades = hues.flat_map(|hue| (0..8).map(move |dark| hue.mix(NIGHT, dark as f32 / 9.0)));
    let own = shades.chain((0..17).map(|step| Color::heat(step as f32 / 16.0))).chain([NIGHT]);
    let mut palette: Vec<_> = own.map(|Color([red, green, blue, _])| [red, green, blue]).collect();
    let learnt = NeuQuant::new(3, usize::from(UNCHANGED) - palette.len(), first.data());
    palette.extend(learnt.color_map_rgb().as_chunks::<3>().0);
    palette
}

fn nearest(palette: &[[u8; 3]], pixel: &[u8; 4]) -> u8 {
    let error = |color: &[u8; 3]| -> u32 {
        color.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
    };
    (0..UNCHANGED).zip(palette).min_by_key(|(_, color)| error(color)).map_or(0, |(index, _)| index)
}
