//! Where a frame's pixels lie on a page, and how they were packed.

use std::borrow::Cow;
use std::path::PathBuf;

use carom::glam::DVec2;

use super::image::{Image, Window};
use crate::error::{Result, require};
use crate::limits::{self, SIDE};

/// One image of a sheet.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    /// The path that it was read from, or the name that an atlas gives it. Empty if it has none.
    pub(crate) file: PathBuf,
    pub(crate) art: Image,
    /// Laid out as the art is.
    pub(crate) markers: Option<Image>,
}

impl Page {
    pub(crate) fn new(file: PathBuf, art: Image) -> Self {
        Self { file, art, markers: None }
    }
}

/// How a packer turned the pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "images"), allow(dead_code, reason = "only atlases turn pixels"))]
pub(crate) enum Turn {
    #[default]
    None,
    Clockwise,
    Half,
    CounterClockwise,
}

/// A named rectangle, in the pixels of the untrimmed frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slice {
    pub(crate) name: String,
    pub(crate) corner: [f64; 2],
    pub(crate) size: [f64; 2],
    /// From the frame's top left, as `corner` is.
    pub(crate) pivot: Option<[f64; 2]>,
}

/// One frame of a sheet. Every position is in pixels from a top left corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Region {
    pub(crate) name: String,
    pub(crate) page: usize,
    /// On the page.
    pub(crate) corner: [u32; 2],
    /// The size of the packed pixels when upright.
    pub(crate) trimmed: [u32; 2],
    pub(crate) turn: Turn,
    /// Where the packed pixels go in the untrimmed frame.
    pub(crate) offset: [i32; 2],
    /// Untrimmed.
    pub(crate) size: [u32; 2],
    pub(crate) pivot: Option<[f64; 2]>,
    pub(crate) duration_ms: Option<u32>,
    pub(crate) slices: Vec<Slice>,
    /// With polygon packing, the triangles of the page that are this frame's.
    pub(crate) mesh: Vec<[[f64; 2]; 3]>,
}

impl Region {
    pub(crate) fn untrimmed(name: String, page: usize, corner: [u32; 2], size: [u32; 2]) -> Self {
        Self { name, page, corner, trimmed: size, size, ..Self::default() }
    }

    /// The size of its rectangle on the page.
    pub(crate) fn stored(&self) -> [u32; 2] {
        match self.turn {
            Turn::None | Turn::Half => self.trimmed,
            Turn::Clockwise | Turn::CounterClockwise => [self.trimmed[1], self.trimmed[0]],
        }
    }

    /// How many pixels `cut` looks at.
    pub(crate) fn cost(&self) -> u64 {
        let triangles = self.mesh.iter().map(|triangle| {
            let [min, max] = self.span(triangle);
            limits::area([max[0] - min[0], max[1] - min[1]])
        });
        limits::area(self.trimmed) + triangles.sum::<u64>()
    }

    pub(crate) fn check(&self, page: &Page) -> Result<()> {
        let (name, page_size) = (&self.name, page.art.size());
        let page_name = page.file.file_name().unwrap_or("the image".as_ref()).display();
        for (i, (axis, extent)) in [("x", "wide"), ("y", "high")].into_iter().enumerate() {
            let (reach, room) =
                (u64::from(self.corner[i]) + u64::from(self.stored()[i]), page_size[i]);
            require!(
                reach <= room.into(),
                "frame {name:?} reaches {axis} = {reach}, but {page_name} is {room} {extent}"
            );
            require!(
                self.size[i].max(self.offset[i].unsigned_abs()) <= SIDE,
                "frame {name:?} is more than the limit of {SIDE} pixels {extent}"
            );
        }
        Ok(())
    }

    /// The packed pixels, upright. The region must have been checked against the page.
    pub(crate) fn cut<'a>(&self, page: &'a Image) -> Window<'a> {
        let mut stored =
            Window { image: Cow::Borrowed(page), corner: self.corner, size: self.stored() };
        if !self.mesh.is_empty() {
            stored = whole(self.within_mesh(&stored));
        }
        let [width, height] = self.trimmed;
        let source: fn([u32; 2], [u32; 2]) -> [u32; 2] = match self.turn {
            Turn::None => return stored,
            Turn::Clockwise => |[x, y], [_, height]| [height - 1 - y, x],
            Turn::Half => |[x, y], [width, height]| [width - 1 - x, height - 1 - y],
            Turn::CounterClockwise => |[x, y], [width, _]| [y, width - 1 - x],
        };
        let mut upright = Image::clear(self.trimmed);
        for y in 0..height {
            for (x, pixel) in (0..width).zip(upright.row_mut(y)) {
                let [column, row] = source([x, y], self.trimmed);
                *pixel = stored.row(row)[column as usize];
            }
        }
        whole(upright)
    }

    /// Where a point of the untrimmed frame lies in the rectangle on the page.
    pub(crate) fn to_stored(&self, point: DVec2) -> DVec2 {
        let DVec2 { x, y } = point - DVec2::from(self.offset.map(f64::from));
        let [width, height] = self.trimmed.map(f64::from);
        match self.turn {
            Turn::None => DVec2::new(x, y),
            Turn::Clockwise => DVec2::new(height - y, x),
            Turn::Half => DVec2::new(width - x, height - y),
            Turn::CounterClockwise => DVec2::new(y, width - x),
        }
    }

    /// Leaves out the neighbours that reach into the rectangle.
    fn within_mesh(&self, stored: &Window<'_>) -> Image {
        let mut own = Image::clear(stored.size);
        let corner = DVec2::from(self.corner.map(f64::from));
        for triangle in &self.mesh {
            let [a, b, c] = triangle.map(|point| DVec2::from(point) - corner);
            let [min, max] = self.span(triangle);
            for (x, y) in (min[1]..max[1]).flat_map(|y| (min[0]..max[0]).map(move |x| (x, y))) {
                let center = DVec2::new(x.into(), y.into()) + 0.5;
                let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).perp_dot(center - p));
                if sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0) {
                    own.row_mut(y)[x as usize] = stored.row(y)[x as usize];
                }
            }
        }
        own
    }

    /// The part of the stored rectangle that a triangle can cover.
    fn span(&self, triangle: &[[f64; 2]; 3]) -> [[u32; 2]; 2] {
        let [a, b, c] = triangle.map(DVec2::from);
        [a.min(b).min(c).floor(), a.max(b).max(c).ceil()].map(|point| {
            [0, 1].map(|i| (point[i] as u32).saturating_sub(self.corner[i]).min(self.stored()[i]))
        })
    }
}

fn whole(image: Image) -> Window<'static> {
    Window { corner: [0, 0], size: image.size(), image: Cow::Owned(image) }
}
