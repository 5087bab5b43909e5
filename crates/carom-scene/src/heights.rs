//! Height maps: grey PNG images, and the raw squares that terrain tools export.

use std::io::Cursor;
use std::path::Path;

use png::{BitDepth, Decoder, Transformations};

use crate::error::{Error, Result};
use crate::{limits, text};

/// The samples of a height map, with all of their bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeightMap {
    /// Samples in a row.
    pub columns: usize,
    /// Row by row from the top, from 0 for black to 65,535 for white.
    pub samples: Vec<u16>,
}

impl HeightMap {
    /// Reads a grey PNG image of any depth. A file that ends in `.r16` or `.raw` is a square of
    /// 16-bit samples, each with its low byte first.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed, has colours, or is too large or too small.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let map = text::read_file(path).and_then(|bytes| Self::parse(&bytes, &extension));
        map.map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a file that has this `extension`, such as `"png"`.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn parse(bytes: &[u8], extension: &str) -> Result<Self> {
        let is_raw = ["r16", "raw"].iter().any(|raw| raw.eq_ignore_ascii_case(extension));
        if is_raw { Self::from_raw(bytes) } else { Self::from_png(bytes) }
    }

    /// The rows of heights, where white is `height_scale`.
    pub fn heights(&self, height_scale: f32) -> impl Iterator<Item = impl Iterator<Item = f32>> {
        let height = move |&sample| (f64::from(height_scale) * f64::from(sample) / 65535.0) as f32;
        self.samples.chunks(self.columns.max(1)).map(move |row| row.iter().map(height))
    }

    fn from_raw(bytes: &[u8]) -> Result<Self> {
        let columns = (bytes.len() / 2).isqrt();
        if 2 * columns * columns != bytes.len() {
            let length = bytes.len();
            return Err(Error::new(format_args!("{length} bytes are no square of 16-bit samples")));
        }
        check_size(columns, columns)?;
        Ok(Self {
            columns,
            samples: bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect(),
        })
    }

    fn from_png(bytes: &[u8]) -> Result<Self> {
        let damaged = |error| Error::new(format_args!("cannot be read as a PNG image: {error}"));
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (columns, rows) = (reader.info().width as usize, reader.info().height as usize);
        check_size(columns, rows)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
        let width = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
        let channels = frame.color_type.samples();
        let colors = if channels < 3 { 1 } else { 3 };
        // An 8-bit sample stands for both bytes, so that its white is white.
        let samples = pixels.chunks_exact(width * channels).enumerate().map(|(index, pixel)| {
            let grey = &pixel[..width];
            if pixel.chunks(width).take(colors).any(|channel| channel != grey) {
                let (x, y) = (index % columns, index / columns);
                return Err(Error::new(format_args!(
                    "a height map is grey, but pixel {x}, {y} has a colour"
                )));
            }
            Ok(u16::from_be_bytes([grey[0], grey[width - 1]]))
        });
        Ok(Self { columns, samples: samples.collect::<Result<_>>()? })
    }
}

fn check_size(columns: usize, rows: usize) -> Result<()> {
    if columns.min(rows) < 2 {
        return Err(Error::new(format_args!("has {columns} by {rows} samples, but needs 2 by 2")));
    }
    limits::check(columns.saturating_mul(rows), limits::HEIGHTS, "samples")
}
