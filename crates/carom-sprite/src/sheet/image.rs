//! Pixels in memory.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, require};
use crate::limits;

/// Red, green, blue and alpha.
pub(crate) type Pixel = [u8; 4];

/// A picture of 8-bit RGBA pixels, in rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    rgba: Vec<u8>,
}

impl Image {
    /// Takes four bytes for each pixel of `[width, height]`.
    pub fn from_rgba(size: [u32; 2], rgba: Vec<u8>) -> Result<Self> {
        limits::check_image(size)?;
        let ([width, height], wanted, given) = (size, 4 * limits::area(size), rgba.len() as u64);
        require!(given == wanted, "{width} by {height} pixels take {wanted} bytes, not {given}");
        Ok(Self { size, rgba })
    }

    pub(crate) fn clear(size: [u32; 2]) -> Self {
        Self { size, rgba: vec![0; 4 * limits::area(size) as usize] }
    }

    /// The width and the height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub(crate) fn row(&self, y: u32) -> &[Pixel] {
        let width = self.size[0] as usize;
        &self.rgba.as_chunks().0[y as usize * width..][..width]
    }

    pub(crate) fn row_mut(&mut self, y: u32) -> &mut [Pixel] {
        let width = self.size[0] as usize;
        &mut self.rgba.as_chunks_mut().0[y as usize * width..][..width]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}

/// A rectangle of an image.
pub(crate) struct Window<'a> {
    pub(crate) image: Cow<'a, Image>,
    pub(crate) corner: [u32; 2],
    pub(crate) size: [u32; 2],
}

impl Window<'_> {
    pub(crate) fn row(&self, y: u32) -> &[Pixel] {
        &self.image.row(self.corner[1] + y)[self.corner[0] as usize..][..self.size[0] as usize]
    }

    pub(crate) fn pixels(&self) -> impl Iterator<Item = Pixel> {
        (0..self.size[1]).flat_map(|y| self.row(y)).copied()
    }
}

/// Red, green and blue. As text it is `ff00ff` or `#ff00ff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl From<[u8; 3]> for Color {
    fn from(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        require!(
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()),
            "a colour is six hexadecimal digits, such as ff00ff, not {text:?}"
        );
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).map_err(Error::new)?.to_be_bytes();
        Ok(Self(rgb))
    }
}
