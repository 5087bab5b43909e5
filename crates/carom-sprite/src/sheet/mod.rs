//! Art, cut into frames.

mod image;
mod region;

use std::ops::RangeInclusive;
use std::path::PathBuf;

pub use self::image::{Color, Image};
pub(crate) use self::image::{Pixel, Window};
#[cfg(feature = "images")]
pub(crate) use self::region::Slice;
pub(crate) use self::region::{Page, Region, Turn};
use crate::colliders::Animation;
use crate::error::{Result, require};
use crate::limits::{self, REFERENCES, VISITED_PIXELS};

/// How a sheet of equal cells is laid out, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    cell: [u32; 2],
    margin: u32,
    spacing: u32,
}

impl Grid {
    /// Cells of `[width, height]` with nothing around or between them.
    pub fn new(cell: [u32; 2]) -> Self {
        Self { cell, margin: 0, spacing: 0 }
    }

    /// The border around the whole sheet. It may be missing at the right and at the bottom.
    #[must_use]
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// The gap between two cells.
    #[must_use]
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// The whole cells of a page, row by row, each named by its number.
    pub(crate) fn regions(self, page: [u32; 2]) -> Result<Vec<Region>> {
        let Self { cell: [width, height], margin, spacing } = self;
        require!(width > 0 && height > 0, "a cell cannot be {width} by {height} pixels");
        let pitch = self.cell.map(|side| u64::from(side) + u64::from(spacing));
        // Many sheets have no margin after their last cell. One that lies wholly in it is no cell.
        let [columns, rows] = [0, 1].map(|i| {
            let room = page[i].saturating_sub(margin);
            let whole = (u64::from(room) + u64::from(spacing)) / pitch[i];
            whole.min(u64::from(room.saturating_sub(margin)).div_ceil(pitch[i]))
        });
        require!(
            columns * rows > 0,
            "no cell of {width} by {height} pixels with a margin of {margin} fits in {} by {}",
            page[0],
            page[1]
        );
        limits::check_frames((columns * rows) as usize)?;
        let region = |index: u64| {
            let steps = [index % columns * pitch[0], index / columns * pitch[1]];
            let corner = steps.map(|step| margin + step as u32);
            Region::untrimmed(index.to_string(), 0, corner, self.cell)
        };
        Ok((0..columns * rows).map(region).collect())
    }
}

/// Art that is cut into named frames, with its animations.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) pages: Vec<Page>,
    pub(crate) regions: Vec<Region>,
    pub(crate) animations: Vec<Animation>,
    /// What it was opened from, to be named in errors.
    pub(crate) file: Option<PathBuf>,
    /// Every file that was opened, but for the pages of atlases.
    #[cfg_attr(not(feature = "images"), allow(dead_code, reason = "no file is opened"))]
    pub(crate) sources: Vec<PathBuf>,
    /// About the files, to be passed on by a trace.
    pub(crate) warnings: Vec<String>,
}

impl Sheet {
    /// One frame for each image, with its name.
    pub fn from_images(
        frames: impl IntoIterator<Item = (impl Into<String>, Image)>,
    ) -> Result<Self> {
        let parts = frames.into_iter().enumerate().map(|(page, (name, art))| {
            let region = Region::untrimmed(name.into(), page, [0, 0], art.size());
            (Page::new(PathBuf::new(), art), region)
        });
        let (pages, regions) = parts.unzip();
        Self::new(pages, regions, Vec::new())
    }

    /// One frame for each whole cell, row by row, named `0`, `1` and so on. Empty cells count.
    pub fn grid(image: Image, grid: Grid) -> Result<Self> {
        let regions = grid.regions(image.size())?;
        Self::new(vec![Page::new(PathBuf::new(), image)], regions, Vec::new())
    }

    pub(crate) fn new(
        pages: Vec<Page>,
        regions: Vec<Region>,
        animations: Vec<Animation>,
    ) -> Result<Self> {
        limits::check_frames(regions.len())?;
        for region in &regions {
            region.check(&pages[region.page])?;
        }
        require!(
            regions.iter().map(Region::cost).sum::<u64>() <= VISITED_PIXELS,
            "the frames add up to more than the limit of {VISITED_PIXELS} pixels"
        );
        Ok(Self {
            pages,
            regions,
            animations,
            file: None,
            sources: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// Names a run of frames, in place of any animation of that name.
    pub fn with_animation(mut self, name: &str, frames: RangeInclusive<usize>) -> Result<Self> {
        self.animations.retain(|animation| animation.name != name);
        self.animations.push(Animation::run(name, frames, self.regions.len())?);
        require!(
            self.animations.iter().map(|a| a.frames.len()).sum::<usize>() <= REFERENCES,
            "the animations name more frames than the limit of {REFERENCES}"
        );
        Ok(self)
    }

    /// Adds an image of marker dots that is laid out as the sheet's one page is. A [`Tracer`] then
    /// follows the dots instead of the art.
    ///
    /// [`Tracer`]: crate::Tracer
    pub fn with_markers(mut self, markers: Image) -> Result<Self> {
        let count = self.pages.len();
        require!(count == 1, "a marker image goes with one page, but this has {count}");
        let ([width, height], art) = (markers.size(), self.pages[0].art.size());
        require!(
            [width, height] == art,
            "the marker image is {width} by {height} pixels, but the art is {} by {}",
            art[0],
            art[1]
        );
        self.pages[0].markers = Some(markers);
        Ok(self)
    }

    /// The art of a frame, upright and as it was trimmed, to be drawn. It comes with the place of
    /// its top left corner in the untrimmed frame.
    pub fn frame_image(&self, frame: usize) -> Option<(Image, [i32; 2])> {
        let region = self.regions.get(frame)?;
        let art = region.cut(&self.pages[region.page].art);
        Some((Image::from_rgba(art.size, art.pixels().flatten().collect()).ok()?, region.offset))
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.regions.len()
    }
}
