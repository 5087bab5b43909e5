//! What is refused, so that no file can exhaust the memory or take minutes.

use std::path::Path;

use crate::error::{Error, Result, require};

/// Bytes in an image or an Aseprite file.
#[cfg(feature = "images")]
pub(crate) const IMAGE_BYTES: usize = 256 << 20;
/// Bytes in an atlas file.
#[cfg(feature = "images")]
pub(crate) const ATLAS_BYTES: usize = 64 << 20;
/// Bytes in a collider file.
pub(crate) const COLLIDER_BYTES: usize = 128 << 20;
/// Objects in a JSON file.
pub(crate) const JSON_OBJECTS: usize = 1 << 21;
/// Lists in a JSON file.
pub(crate) const JSON_LISTS: usize = 1 << 23;
/// Values in a JSON file.
pub(crate) const JSON_VALUES: usize = 1 << 24;
/// Pixels along one side of an image or a frame.
pub(crate) const SIDE: u32 = 1 << 15;
/// Pixels in one image: 8192 by 8192.
pub(crate) const IMAGE_PIXELS: u64 = 1 << 26;
/// Pixels in all the images of one sheet, which are held together at four bytes each.
#[cfg(feature = "images")]
pub(crate) const SHEET_PIXELS: u64 = 1 << 27;
/// Pixels that are visited for one sheet. Frames and layers may use the same ones many times.
pub(crate) const VISITED_PIXELS: u64 = 1 << 29;
/// Frames in a sheet or a collider file.
pub(crate) const FRAMES: usize = 1 << 18;
/// Pages of an atlas.
#[cfg(feature = "images")]
pub(crate) const PAGES: usize = 1 << 12;
/// Chunks, tags and slice keys in an Aseprite file.
#[cfg(feature = "images")]
pub(crate) const ASEPRITE_RECORDS: usize = 1 << 20;
/// Translucent groups around one Aseprite layer. Each takes a canvas.
#[cfg(feature = "images")]
pub(crate) const TRANSLUCENT_GROUPS: usize = 16;
/// Frames named by all animations together. Named boxes on all frames have the same limit.
pub(crate) const REFERENCES: usize = 1 << 20;
/// Bytes in a name that is repeated on many frames.
#[cfg(feature = "images")]
pub(crate) const NAME_BYTES: usize = 255;
/// Corners of one frame's pixel outlines, or its marker dots.
pub(crate) const FRAME_CORNERS: usize = 1 << 18;
/// Corners of the pixel outlines of all frames, which is what the time of a trace depends on.
pub(crate) const SHEET_CORNERS: u64 = 1 << 21;
/// Vertices of all the polygons of a sheet or a collider file.
pub(crate) const VERTICES: usize = 1 << 22;

pub(crate) fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    carom_text::read_file(path, limit)
        .map_err(|error| Error::new(format_args!("cannot be read: {error}")).in_file(path))
}

/// Gives the bytes of a file in place of the disk, if there is such a file.
pub(crate) type Fetch<'a> = &'a dyn Fn(&Path) -> Option<Vec<u8>>;

pub(crate) fn fetch_file(fetch: Fetch<'_>, path: &Path, limit: usize) -> Result<Vec<u8>> {
    let problem = match fetch(path) {
        Some(bytes) if bytes.len() <= limit => return Ok(bytes),
        Some(_) => format!("it is longer than the limit of {} MiB", limit >> 20),
        None => "it is not among the files that were given".into(),
    };
    Err(Error::new(format_args!("cannot be read: {problem}")).in_file(path))
}

pub(crate) fn check_image([width, height]: [u32; 2]) -> Result<()> {
    require!(
        width.max(height) <= SIDE && area([width, height]) <= IMAGE_PIXELS,
        "the image is {width} by {height} pixels, but the limit is {IMAGE_PIXELS} pixels \
         (8192 by 8192) and {SIDE} on a side"
    );
    Ok(())
}

pub(crate) fn check_frames(count: usize) -> Result<()> {
    require!(count <= FRAMES, "there are more frames than the limit of {FRAMES}");
    Ok(())
}

pub(crate) fn area(size: [u32; 2]) -> u64 {
    u64::from(size[0]) * u64::from(size[1])
}
