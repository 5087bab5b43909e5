//! A rectangle of pixels that a camera draws to.

use glam::Vec2;

use super::Clip;
use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, finite};

/// The range of DPI scales, far wider than that of real screens.
const DPI_SCALES: std::ops::RangeInclusive<f32> = 1.0 / 64.0..=64.0;

/// What a camera draws to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The window.
    #[default]
    Window,
    /// A texture, by a number of your choice.
    Texture(u64),
}

/// A rectangle of a window or a texture, in its physical pixels from the top left.
///
/// A size, `[width, height]`, converts to a viewport that fills the window. A viewport with no
/// area, as of a minimised window, is harmless: it holds no pixel, its camera sees nothing, and
/// conversions take it to be one pixel across.
///
/// ```
/// let [left, right] = carom::Viewport::from([1280.0, 720.0]).split();
/// assert!(right.contains([640.0, 0.0]) && !left.contains([640.0, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Viewport {
    origin: Vec2,
    size: Vec2,
    dpi_scale: f32,
    target: Target,
    order: i32,
}

impl<T: Into<[f32; 2]>> From<T> for Viewport {
    /// A side that is negative or not a number counts as zero.
    fn from(size: T) -> Self {
        let size = size.into().each(|side| if side > 0.0 { side.min(LARGEST) } else { 0.0 }).into();
        Self { origin: Vec2::ZERO, size, dpi_scale: 1.0, target: Target::Window, order: 0 }
    }
}

impl Viewport {
    /// The rectangle of the window whose top left corner is `origin`.
    pub fn new(origin: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Result<Self> {
        let (origin, size) = (finite("origin", origin.into())?, finite("size", size.into())?);
        if size.iter().any(|&side| side < 0.0) {
            let problem = format_args!("must not be negative, but is {size:?}");
            return Err(Error::invalid("size", problem));
        }
        Ok(Self { origin: origin.into(), ..Self::from(size) })
    }

    /// Sets how many physical pixels make a logical one. Zoom and picking slack are in logical
    /// pixels, so that they look and feel the same on every screen.
    pub fn with_dpi_scale(self, dpi_scale: f32) -> Result<Self> {
        if !DPI_SCALES.contains(&dpi_scale) {
            let problem = format_args!("must be from 1/64 to 64, but is {dpi_scale}");
            return Err(Error::invalid("dpi_scale", problem));
        }
        Ok(Self { dpi_scale, ..self })
    }

    /// Sets what it is a rectangle of.
    pub fn with_target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Sets its place in the drawing order. The highest is drawn last, and so is on top.
    pub fn with_order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// Its top left corner.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.origin + 0.5 * self.size
    }

    /// Physical pixels for each logical one.
    pub fn dpi_scale(&self) -> f32 {
        self.dpi_scale
    }

    /// What it is a rectangle of.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Its place in the drawing order.
    pub fn order(&self) -> i32 {
        self.order
    }

    /// Whether it has no area.
    pub fn is_empty(&self) -> bool {
        self.size.min_element() == 0.0
    }

    /// Whether a pixel is in it. The right and bottom edges belong to its neighbours.
    pub fn contains(&self, pixel: impl Into<[f32; 2]>) -> bool {
        let pixel = Vec2::from(pixel.into());
        (self.origin.cmple(pixel) & pixel.cmplt(self.origin + self.size)).all()
    }

    /// The physical pixel of a cursor that the platform gave in logical pixels.
    pub fn logical_to_screen(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        Vec2::from(point.into()) * self.dpi_scale
    }

    /// The normalised device x and y of a pixel: -1 to 1 across the viewport.
    pub fn screen_to_ndc(&self, pixel: impl Into<[f32; 2]>, clip: Clip) -> Vec2 {
        (Vec2::from(pixel.into()) - self.center()) / self.half_size() * Vec2::new(1.0, -clip.top)
    }

    /// The pixel at a normalised device x and y.
    pub fn ndc_to_screen(&self, ndc: impl Into<[f32; 2]>, clip: Clip) -> Vec2 {
        self.center() + Vec2::from(ndc.into()) * Vec2::new(1.0, -clip.top) * self.half_size()
    }

    /// Shares it among `N` players: see [`Self::player`].
    pub fn split<const N: usize>(&self) -> [Self; N] {
        std::array::from_fn(|index| self.player(index, N))
    }

    /// The share of one player among `count`, in reading order. Two players sit side by side, or
    /// one above the other in a tall viewport; more get a grid whose last row is stretched to
    /// fill. Shares meet on whole pixels. A player beyond `count` gets an empty viewport.
    pub fn player(&self, index: usize, count: usize) -> Self {
        if index >= count {
            return Self { size: Vec2::ZERO, ..*self };
        }
        let long = (count - 1).isqrt() + 1;
        let columns = if self.size.x >= self.size.y { long } else { count.div_ceil(long) };
        let (row, rows) = (index / columns, count.div_ceil(columns));
        self.cell([index % columns, row], [columns.min(count - row * columns), rows])
    }

    /// The cell at `[column, row]` of a grid of `[columns, rows]`. Cells meet on whole pixels.
    /// One that is outside the grid is empty.
    pub fn cell(&self, cell: [usize; 2], grid: [usize; 2]) -> Self {
        let edge = |step: usize| {
            Vec2::from(std::array::from_fn(|axis| match cell[axis].saturating_add(step) {
                line if line >= grid[axis] => self.size[axis],
                line => (self.size[axis] * line as f32 / grid[axis] as f32).floor(),
            }))
        };
        Self { origin: self.origin + edge(0), size: edge(1) - edge(0), ..*self }
    }

    /// Half the size, never so small that dividing by it is unsafe.
    pub(crate) fn half_size(&self) -> Vec2 {
        0.5 * self.size.max(Vec2::ONE)
    }

    /// The part of the rectangle between two pixels that lies in the viewport, least corner first.
    pub(crate) fn clipped(&self, a: Vec2, b: Vec2) -> Option<[Vec2; 2]> {
        let (low, high) = (a.min(b).max(self.origin), a.max(b).min(self.origin + self.size));
        (!self.is_empty() && !a.is_nan() && !b.is_nan() && low.cmple(high).all())
            .then_some([low, high])
    }

    /// The rectangle that is `share` of the way to `other`'s, with the rest of the nearer one.
    pub(crate) fn blend(&self, other: &Self, share: f32) -> Self {
        let origin = self.origin + (other.origin - self.origin) * share;
        let size = (self.size + (other.size - self.size) * share).max(Vec2::ZERO);
        Self { origin, size, ..*if share < 0.5 { self } else { other } }
    }
}
