//! What to trace, how closely, and in which coordinates.

use super::weld::BOX2D_WELD;
use crate::colliders::{Winding, YAxis};
use crate::error::{Result, require};
use crate::sheet::Color;

/// The most vertices of a polygon in Box2D.
const BOX2D_VERTICES: usize = 8;
/// The largest limit on vertices. Beyond it the search for pieces gets slow, and gains nothing.
const MOST_VERTICES: usize = 4096;
/// The range of the scale, and the bound of an origin in pixels: all coordinates then fit a shape.
const SCALES: [f64; 2] = [1e-6, 1e3];
const FARTHEST_ORIGIN: f64 = 1e5;

/// What the solid pixels of a frame become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Convex polygons that together follow every island and hole, and do not overlap.
    #[default]
    Pieces,
    /// One convex polygon around everything.
    Hull,
    /// A polygon around each island and each hole, which may be concave.
    Outline,
    /// The smallest upright rectangle around everything.
    Box,
    /// The smallest circle around everything.
    Circle,
}

/// The point of an untrimmed frame from which its geometry is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Origin {
    /// The middle.
    #[default]
    Center,
    /// The top left corner.
    TopLeft,
    /// The frame's own pivot, or the middle if it has none.
    Pivot,
    /// So many pixels right of and below the top left corner.
    Point([f32; 2]),
}

/// Turns a [`Sheet`](crate::Sheet) into [`Colliders`](crate::Colliders).
///
/// ```
/// use carom_sprite::{Form, Image, Origin, Sheet, Tracer};
///
/// let sheet = Sheet::from_images([("crate", Image::from_rgba([16, 16], vec![255; 1024])?)])?;
/// let at_its_feet = Tracer::new().form(Form::Box).origin(Origin::Point([8.0, 16.0]));
/// let colliders = at_its_feet.scale(1.0 / 16.0).trace(&sheet)?;
/// assert_eq!(colliders.frames[0].polygons, [[[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]]]);
/// # Ok::<(), carom_sprite::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tracer {
    pub(super) form: Form,
    pub(super) alpha: u8,
    pub(super) key: Option<Color>,
    pub(super) markers: bool,
    pub(super) marker_color: Option<Color>,
    pub(super) tolerance: Option<f64>,
    pub(super) min_area: Option<f64>,
    pub(super) max_vertices: Option<usize>,
    pub(super) for_box2d: bool,
    pub(super) scale: f64,
    pub(super) origin: Origin,
    pub(super) y_axis: YAxis,
    pub(super) winding: Winding,
}

impl Default for Tracer {
    fn default() -> Self {
        Self {
            form: Form::default(),
            alpha: 128,
            key: None,
            markers: false,
            marker_color: None,
            tolerance: None,
            min_area: None,
            max_vertices: None,
            for_box2d: false,
            scale: 1.0,
            origin: Origin::default(),
            y_axis: YAxis::default(),
            winding: Winding::default(),
        }
    }
}

impl Tracer {
    /// Convex pieces of the pixels that are at least half opaque, in pixels from the frame's
    /// centre, with y up and counter-clockwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the solid pixels become. Marker dots always become their hull.
    pub fn form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    /// The least alpha of a solid pixel. The default is 128.
    pub fn alpha(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }

    /// A colour that is never solid.
    pub fn key(self, key: impl Into<Color>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Takes the sheet as marker dots on a clear or plain background. Each frame gets the hull of
    /// its dots, and a dot of several pixels stands at their mean.
    pub fn markers(self) -> Self {
        Self { markers: true, ..self }
    }

    /// As [`markers`](Self::markers), where only pixels of this colour are dots.
    pub fn marker_color(self, color: impl Into<Color>) -> Self {
        Self { marker_color: Some(color.into()), ..self.markers() }
    }

    /// How many pixels an edge may stray from the art. With 0, pieces cover the solid pixels
    /// exactly.
    ///
    /// By default each frame gets a tolerance that suits its size, and slivers are left out.
    pub fn tolerance(self, pixels: f32) -> Self {
        Self { tolerance: Some(pixels.into()), ..self }
    }

    /// Islands of fewer pixels are dropped, and such holes are filled. The default is four times
    /// the square of the tolerance, but keeps the largest island.
    pub fn min_area(self, pixels: f32) -> Self {
        Self { min_area: Some(pixels.into()), ..self }
    }

    /// The most vertices of a polygon. By default a piece has 8, and other polygons have no limit.
    pub fn max_vertices(self, count: usize) -> Self {
        Self { max_vertices: Some(count), ..self }
    }

    /// Makes every convex polygon one that Box2D takes unchanged at this scale, whatever the
    /// tolerance: 8 vertices at most, and none that it would weld.
    pub fn for_box2d(self) -> Self {
        Self { for_box2d: true, ..self }
    }

    /// World units for each pixel. The default is 1.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// The point that the geometry is measured from.
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Which way y grows.
    pub fn y_axis(self, y_axis: YAxis) -> Self {
        Self { y_axis, ..self }
    }

    /// The order of each polygon's vertices.
    pub fn winding(self, winding: Winding) -> Self {
        Self { winding, ..self }
    }

    /// Refuses options that are out of range. Tracing does this first.
    pub fn check(&self) -> Result<()> {
        for (name, value) in [("tolerance", self.tolerance), ("least area", self.min_area)] {
            let value = value.unwrap_or_default() as f32;
            require!(
                value.is_finite() && value >= 0.0,
                "the {name} must be 0 or more, not {value}"
            );
        }
        let ([least, most], scale) = (SCALES, self.scale);
        require!(
            (least..=most).contains(&scale),
            "the scale must be from {least} to {most}, not {scale}"
        );
        let is_chain = self.form == Form::Outline && !self.markers;
        let (most, reason) = match self.for_box2d && !is_chain {
            true => (BOX2D_VERTICES, " for Box2D"),
            false => (MOST_VERTICES, ""),
        };
        let least = if self.form == Form::Box { 4 } else { 3 };
        let count = self.max_vertices.unwrap_or(least);
        require!(
            (least..=most).contains(&count),
            "the limit on vertices must be from {least} to {most}{reason}, not {count}"
        );
        if let Origin::Point(point) = self.origin {
            require!(
                point.iter().all(|&value| f64::from(value).abs() <= FARTHEST_ORIGIN),
                "the origin must be within {FARTHEST_ORIGIN} pixels, not {point:?}"
            );
        }
        Ok(())
    }

    /// For a hull or a marker polygon.
    pub(super) fn vertex_budget(&self) -> Option<usize> {
        self.max_vertices.or(self.for_box2d.then_some(BOX2D_VERTICES))
    }

    /// In pixels.
    pub(super) fn box2d_weld(&self) -> f64 {
        BOX2D_WELD / self.scale
    }
}
