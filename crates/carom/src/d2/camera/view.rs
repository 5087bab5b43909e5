//! The camera of a plane: position, zoom and rotation.

use std::ops::RangeInclusive;

use glam::{Affine2, DAffine2, DMat2, DVec2, Mat2, Mat4, Vec2, Vec4};

use super::dim::{dmatrix, matrix};
use super::index::{Frustum, Plane};
use super::math::{Aabb, Pose};
use super::parts::{Hint, around, scale_between};
use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, finite, positive};
use crate::base::screen::{Clip, Viewport};

/// The pixel at which a camera is to draw the world's origin once it is snapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Snapping {
    Nearest,
    Chosen(DVec2),
    /// It is there already.
    Done,
}

/// Zooms whose products with accepted coordinates stay finite.
pub(super) const ZOOMS: RangeInclusive<f32> = 1.0 / LARGEST..=LARGEST;

/// A view of the plane. It is a small value that knows no world.
///
/// Its position is the point at the middle of the viewport. Pixels count from the top left of the
/// window, or of the texture that it draws to.
///
/// ```
/// use carom::d2::Camera;
///
/// let camera = Camera::new([1280.0, 720.0]).at([10.0, 0.0])?.with_zoom(4.0)?;
/// assert_eq!(camera.world_to_screen([11.0, 1.0]).to_array(), [644.0, 356.0]);
/// assert_eq!(camera.screen_to_world([640.0, 360.0]).to_array(), [10.0, 0.0]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    pub(super) pose: Pose,
    pub(super) viewport: Viewport,
    pub(super) mask: u64,
    pub(super) zoom: f32,
    pub(super) y_down: bool,
    pub(super) snap: Hint<Snapping>,
}

impl Camera {
    /// A camera at the origin with y up, on which a unit is a pixel. It sees every layer.
    pub fn new(viewport: impl Into<Viewport>) -> Self {
        let viewport = viewport.into();
        Self {
            pose: Pose::IDENTITY,
            viewport,
            mask: u64::MAX,
            zoom: 1.0,
            y_down: false,
            snap: Hint(Snapping::Nearest),
        }
    }

    /// Sets how many logical pixels a world unit covers.
    pub fn with_zoom(self, zoom: f32) -> Result<Self> {
        if !ZOOMS.contains(&positive("zoom", zoom)?) {
            let problem = format_args!("must be at least {:e}, but is {zoom:e}", ZOOMS.start());
            return Err(Error::invalid("zoom", problem));
        }
        Ok(Self { zoom, ..self })
    }

    /// Sets whether the world's y points down the screen.
    pub fn with_y_down(self, y_down: bool) -> Self {
        Self { y_down, ..self }
    }

    /// How many logical pixels a world unit covers.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Whether the world's y points down the screen.
    pub fn is_y_down(&self) -> bool {
        self.y_down
    }

    /// The pixel at which a world point is drawn.
    pub fn world_to_screen(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        self.exact_transform().transform_point2(Vec2::from(point.into()).as_dvec2()).as_vec2()
    }

    /// The world point that is drawn at a pixel.
    pub fn screen_to_world(&self, pixel: impl Into<[f32; 2]>) -> Vec2 {
        let offset = self.offset_of(Vec2::from(pixel.into()) - self.viewport.center());
        (self.pose.position.as_dvec2() + offset).as_vec2()
    }

    /// The map from world points to pixels, for a canvas or a sprite batch.
    pub fn transform(&self) -> Affine2 {
        self.exact_transform().as_affine2()
    }

    /// The map from the pixels of a sprite's image, counted from its top left, to the screen.
    ///
    /// The image's `pivot` lands on `pose`, and each of its pixels covers `scale` world units; a
    /// negative scale mirrors it. The image is upright whichever way the world's y points.
    pub fn sprite_transform(
        &self,
        pose: impl Into<Pose>,
        pivot: impl Into<[f32; 2]>,
        scale: impl Into<[f32; 2]>,
    ) -> Affine2 {
        let (pose, scale) = (pose.into(), Vec2::from(scale.into()) * self.flip());
        let to_world = matrix(pose.rotation) * Mat2::from_diagonal(scale);
        let linear = self.transform().matrix2 * to_world;
        let origin = self.world_to_screen(pose.position) - linear * Vec2::from(pivot.into());
        Affine2::from_mat2_translation(linear, origin)
    }

    /// The map from the world to clip space. A z from 1 (in front) to -1 fills the depth range.
    pub fn matrix(&self, clip: Clip) -> Mat4 {
        let to_clip = DVec2::new(1.0, (-clip.top).into()) / self.viewport.half_size().as_dvec2();
        let linear = DMat2::from_diagonal(to_clip) * self.linear();
        let origin = (linear * -self.pose.position.as_dvec2()).as_vec2();
        let (linear, [near, far]) = (linear.as_mat2(), clip.depths);
        Mat4::from_cols(
            (linear.x_axis, 0.0, 0.0).into(),
            (linear.y_axis, 0.0, 0.0).into(),
            Vec4::new(0.0, 0.0, 0.5 * (near - far), 0.0),
            (origin, 0.5 * (near + far), 1.0).into(),
        )
    }

    /// The world points at the corners of the viewport, clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        let origin = self.viewport.origin();
        around([origin, origin + self.viewport.size()]).each(|pixel| self.screen_to_world(pixel))
    }

    /// Its corners, numbered with a bit for each axis.
    pub(crate) fn outline(&self) -> [Vec2; 4] {
        let [a, b, c, d] = self.corners();
        [a, b, d, c]
    }

    /// The world length that one physical pixel covers.
    pub fn pixel_size(&self) -> f32 {
        (self.zoom * self.viewport.dpi_scale()).recip()
    }

    /// Multiplies the zoom by `factor`, and keeps the point under `pixel` where it is.
    pub fn zoom_about(&mut self, pixel: impl Into<[f32; 2]>, factor: f32) -> Result<()> {
        let arm = Vec2::from(finite("pixel", pixel.into())?) - self.viewport.center();
        let zoom = self.zoom * positive("factor", factor)?;
        let zoomed = self.with_zoom(zoom.clamp(*ZOOMS.start(), *ZOOMS.end()))?;
        *self = zoomed.moved_by(self.offset_of(arm) - zoomed.offset_of(arm))?;
        Ok(())
    }

    /// Pans so that the world follows a cursor that has moved by `pixels`.
    pub fn drag(&mut self, pixels: impl Into<[f32; 2]>) -> Result<()> {
        *self = self.moved_by(-self.offset_of(finite("pixels", pixels.into())?.into()))?;
        Ok(())
    }

    /// Centres on a box and zooms until it just fits, at the present rotation. A box that is only
    /// a point, or an empty viewport, leaves the zoom as it is.
    pub fn fit(&mut self, bounds: Aabb) -> Result<()> {
        let half =
            matrix(self.pose.rotation.inverse()).abs() * bounds.checked("bounds")?.half_extents();
        let zoom = (self.viewport.half_size() / half).min_element() / self.viewport.dpi_scale();
        self.pose.position = bounds.center();
        if zoom.is_finite() && !self.viewport.is_empty() {
            self.zoom = zoom.clamp(*ZOOMS.start(), *ZOOMS.end());
        }
        Ok(())
    }

    pub(super) fn with_optics_between(self, from: &Self, to: &Self, share: f32) -> Self {
        Self { zoom: scale_between(from.zoom, to.zoom, share), ..self }
    }

    pub(super) fn placed(self, pose: Pose) -> Self {
        Self { pose, snap: Hint(Snapping::Nearest), ..self }
    }

    /// Moves it by the `offset` that a shake has at these amplitudes of distance and angle.
    pub(super) fn shaken(
        self,
        amplitudes: [f32; 2],
        offset: impl Fn([f32; 2]) -> Pose,
    ) -> Result<Self> {
        self.with_pose(self.pose * offset(amplitudes))
    }

    pub(super) fn moved_by(self, offset: DVec2) -> Result<Self> {
        self.at((self.pose.position.as_dvec2() + offset).as_vec2())
    }

    /// The point at a pixel, in the camera's own axes.
    pub(crate) fn screen_to_view(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.viewport.center()) * self.flip() * self.pixel_size()
    }

    /// The signs that turn the camera's own axes into the screen's, and back.
    fn flip(&self) -> Vec2 {
        Vec2::new(1.0, if self.y_down { 1.0 } else { -1.0 })
    }

    fn pixels_per_unit(&self) -> DVec2 {
        self.flip().as_dvec2() * f64::from(self.zoom) * f64::from(self.viewport.dpi_scale())
    }

    /// Takes an offset in the world to one on screen.
    pub(super) fn linear(&self) -> DMat2 {
        DMat2::from_diagonal(self.pixels_per_unit()) * dmatrix(self.pose.rotation).transpose()
    }

    /// Takes an offset on screen to one in the world.
    pub(super) fn offset_of(&self, pixels: Vec2) -> DVec2 {
        dmatrix(self.pose.rotation) * (pixels.as_dvec2() / self.pixels_per_unit())
    }

    /// The pixel at which the world's origin is drawn.
    pub(super) fn origin(&self) -> DVec2 {
        let offset = self.linear() * self.pose.position.as_dvec2();
        let origin = self.viewport.center().as_dvec2() - offset;
        // An `f32` position is on a whole pixel only to within its rounding, and that is enough to
        // tip a sprite that is half way between two.
        let rounding = f64::from(f32::EPSILON) * offset.length();
        let is_whole =
            self.snap.0 == Snapping::Done && origin.abs_diff_eq(origin.round(), rounding);
        if is_whole { origin.round() } else { origin }
    }

    fn exact_transform(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(self.linear(), self.origin())
    }

    pub(super) fn frustum_of(&self, rectangle: [Vec2; 2]) -> Frustum {
        let [low, high] = rectangle.each(|pixel| pixel - self.viewport.center());
        let side = |outward: Vec2, through: Vec2| Plane {
            normal: self.pose.rotation * (outward * self.flip()),
            offset: outward.dot(through) * self.pixel_size(),
        };
        let sides =
            [side(-Vec2::X, low), side(-Vec2::Y, low), side(Vec2::X, high), side(Vec2::Y, high)];
        let corners = around(rectangle).each(|pixel| self.screen_to_world(pixel));
        Frustum::new(self.pose.position, sides, &corners)
    }
}
