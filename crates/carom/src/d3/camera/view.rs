//! The camera of space: where it stands, where it looks, and its lens.

use std::f32::consts::{FRAC_PI_3, PI};

use glam::{DMat3, DQuat, DVec3, Vec2, Vec3};

use super::dim::rotate;
use super::index::{Frustum, Plane};
use super::math::{Aabb, Pose};
use super::parts::{Hint, around};
use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, finite, positive};
use crate::base::screen::Viewport;

/// The least near distance, height and angle of view: dividing by them leaves room in an `f32`.
pub(super) const SMALLEST: f32 = 1.0 / LARGEST;

/// The sine below which `up` counts as along the line of sight: what rounding leaves of zero.
const PARALLEL: f64 = 1e-6;

/// Where an infinite far plane is taken to be: beyond every accepted coordinate.
const BEYOND: f32 = 4.0 * LARGEST;

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// Far things look small.
    #[non_exhaustive]
    Perspective {
        /// The angle from the bottom of the view to its top, in radians.
        fov_y: f32,
    },
    /// Size does not depend on distance.
    #[non_exhaustive]
    Orthographic {
        /// The world distance from the bottom of the view to its top.
        height: f32,
    },
}

/// A view of space. It is a small value that knows no world.
///
/// It looks along its own -z, with +y up and +x to the right. Pixels count from the top left of
/// the window, or of the texture that it draws to.
///
/// ```
/// use carom::d3::Camera;
///
/// let camera = Camera::new([1280.0, 720.0])
///     .perspective(1.0, 0.1, f32::INFINITY)?
///     .looking([0.0, 0.0, 10.0], [0.0, 0.0, 0.0])?;
/// assert_eq!(camera.world_to_screen([0.0, 0.0, 0.0]), Some([640.0, 360.0].into()));
/// assert_eq!(camera.world_to_screen([0.0, 0.0, 20.0]), None); // behind the eye
/// let for_the_shader = camera.matrix(carom::Clip::WGPU.reversed());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    pub(super) pose: Pose,
    pub(super) viewport: Viewport,
    pub(super) mask: u64,
    pub(super) lens: Lens,
    pub(super) near: f32,
    pub(super) far: f32,
    /// How far ahead its target is.
    pub(super) focus: f32,
    /// Half the height of the view at depth zero, and what each unit of depth adds to that.
    pub(super) half_height: f32,
    pub(super) spread: f32,
    /// The world's unit up, as it was last given.
    pub(super) vertical: Hint<Vec3>,
    /// How far anything is from the eye and the near plane, if a boom has measured that.
    pub(super) clearance: Hint<Option<f32>>,
}

impl Camera {
    /// A camera at the origin that looks along -z, 60 degrees high, from 0.1 to 1000 units. It
    /// sees every layer.
    pub fn new(viewport: impl Into<Viewport>) -> Self {
        let lens = Lens::Perspective { fov_y: FRAC_PI_3 };
        let (pose, viewport, mask) = (Pose::IDENTITY, viewport.into(), u64::MAX);
        let (near, far, focus) = (0.1, 1000.0, 1.0);
        let (half_height, spread) = (0.0, 0.0);
        let (vertical, clearance) = (Hint(Vec3::Y), Hint(None));
        Self {
            pose,
            viewport,
            mask,
            lens,
            near,
            far,
            focus,
            half_height,
            spread,
            vertical,
            clearance,
        }
        .with_lens(lens)
    }

    /// Gives it a perspective lens `fov_y` radians high. `far` may be infinite.
    pub fn perspective(self, fov_y: f32, near: f32, far: f32) -> Result<Self> {
        if !(SMALLEST..PI).contains(&fov_y) {
            let problem = format_args!("must be radians between 0 and π, but is {fov_y}");
            return Err(Error::invalid("fov_y", problem));
        }
        if far != f32::INFINITY {
            finite("far", [far])?;
        }
        self.with_lens(Lens::Perspective { fov_y }).between(sizeable("near", near)?, far)
    }

    /// Gives it an orthographic lens `height` units high. `near` may be zero or negative.
    pub fn orthographic(self, height: f32, near: f32, far: f32) -> Result<Self> {
        let ([near], [far]) = (finite("near", [near])?, finite("far", [far])?);
        self.with_lens(Lens::Orthographic { height: sizeable("height", height)? })
            .between(near, far)
    }

    /// Puts it at `position`, facing `target`, with +y up.
    pub fn looking(
        self,
        position: impl Into<[f32; 3]>,
        target: impl Into<[f32; 3]>,
    ) -> Result<Self> {
        self.at(position)?.facing(target, Vec3::Y)
    }

    /// Turns it toward `target`, with the top of the picture toward `up`. When it looks straight
    /// along `up` or against it, the world's +x is to the right, or +y if `up` is along x.
    pub fn facing(self, target: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>) -> Result<Self> {
        let widened = |name, vector| finite(name, vector).map(|it| Vec3::from(it).as_dvec3());
        let sight = widened("target", target.into())? - self.pose.position.as_dvec3();
        let forward = sight.try_normalize().ok_or_else(|| {
            Error::invalid("target", "is at the camera's own position, so it gives no direction")
        })?;
        let up = widened("up", up.into())?.try_normalize();
        let up = up.ok_or_else(|| Error::invalid("up", "must not be zero"))?;
        let mut right = forward.cross(up);
        if right.length() < PARALLEL {
            right = if forward.x.abs() < 0.9 { DVec3::X } else { DVec3::Y }.reject_from(forward);
        }
        let right = right.normalize();
        let axes = DMat3::from_cols(right, right.cross(forward), -forward);
        let (focus, vertical) = (sight.length() as f32, Hint(up.as_vec3()));
        Self { focus, vertical, ..self }.with_rotation(DQuat::from_mat3(&axes).as_quat())
    }

    /// Its lens.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// The depth of its near plane.
    pub fn near(&self) -> f32 {
        self.near
    }

    /// The depth of its far plane, which may be infinite.
    pub fn far(&self) -> f32 {
        self.far
    }

    /// The unit direction in which it looks.
    pub fn forward(&self) -> Vec3 {
        rotate(self.pose.rotation, Vec3::NEG_Z)
    }

    /// The unit direction toward the right of its picture.
    pub fn right(&self) -> Vec3 {
        rotate(self.pose.rotation, Vec3::X)
    }

    /// The unit direction toward the top of its picture.
    pub fn up(&self) -> Vec3 {
        rotate(self.pose.rotation, Vec3::Y)
    }

    /// The point that it looks at: straight ahead, as far as the last target that it was given.
    pub fn target(&self) -> Vec3 {
        self.pose.position + self.forward() * self.focus
    }

    /// The world length that one physical pixel covers at a depth.
    pub fn pixel_size(&self, depth: f32) -> f32 {
        (self.half_height + self.spread * depth) / self.viewport.half_size().y
    }

    /// The world points at the corners of the viewport at a depth, clockwise from the top left.
    pub fn corners(&self, depth: f32) -> [Vec3; 4] {
        let origin = self.viewport.origin();
        around([origin, origin + self.viewport.size()])
            .each(|pixel| self.screen_to_world(pixel, depth))
    }

    /// The corners of its frustum, numbered with a bit for each axis.
    pub(crate) fn outline(&self) -> [Vec3; 8] {
        let [[a, b, c, d], [e, f, g, h]] = [self.near, self.reach()].each(|at| self.corners(at));
        [a, b, d, c, e, f, h, g]
    }

    /// Frames a box without turning: it faces the box's centre from as close as shows all of it.
    /// An orthographic lens is resized, and the far plane moves out if it must.
    pub fn fit(&mut self, bounds: Aabb) -> Result<()> {
        let half = bounds.checked("bounds")?.half_extents();
        let aspect = self.viewport.half_size() / self.viewport.half_size().y;
        let (mut fitted, mut height, mut distance, mut behind) = (*self, 0.0_f32, 0.0_f32, 0.0_f32);
        for index in 0..8 {
            let signs = [1, 2, 4].each(|bit| if index & bit == 0 { -1.0 } else { 1.0 });
            let corner = rotate(self.pose.rotation.inverse(), half * Vec3::from(signs));
            let needed = (corner.truncate().abs() / aspect).max_element();
            let depth = if self.spread > 0.0 { needed / self.spread } else { half.length() };
            height = height.max(2.0 * needed);
            distance = distance.max(corner.z + depth.max(self.near.max(0.0)));
            behind = behind.max(corner.z);
        }
        if self.spread == 0.0 && height >= SMALLEST {
            fitted = fitted.with_lens(Lens::Orthographic { height: height.min(LARGEST) });
        }
        fitted.focus = distance;
        fitted.far = self.far.max((distance + 2.0 * behind).min(LARGEST));
        *self = fitted.at(bounds.center() - self.forward() * distance)?;
        Ok(())
    }

    pub(super) fn placed(self, pose: Pose) -> Self {
        Self { pose, clearance: Hint(None), ..self }
    }

    /// The same camera as a rig has turned it, with +y up.
    pub(super) fn leveled(self, pose: Pose) -> Self {
        Self { vertical: Hint(Vec3::Y), ..self.placed(pose) }
    }

    pub(crate) fn with_clearance(self, clearance: f32) -> Self {
        Self { clearance: Hint(Some(clearance).filter(|room| room.is_finite())), ..self }
    }

    /// The corners of the near plane, in view space.
    pub(crate) fn near_corners(&self) -> [Vec3; 4] {
        let pixels =
            around([self.viewport.origin(), self.viewport.origin() + self.viewport.size()]);
        pixels.each(|pixel| self.sight(pixel)).each(|[at, slope]| at + slope * self.near)
    }

    /// Moves it by the `offset` that a shake has at these amplitudes of distance and angle, or at
    /// smaller ones that fit its clearance. Turning shows the most for the room that it takes.
    pub(super) fn shaken(
        self,
        [distance, angle]: [f32; 2],
        offset: impl Fn([f32; 2]) -> Pose,
    ) -> Result<Self> {
        // Shaken on three axes, no point within `reach` moves over √3 (distance + angle reach).
        // Two in place of √3 leaves room for rounding.
        let (room, reach) =
            (0.5 * self.clearance.0.unwrap_or(f32::INFINITY), self.near_corners()[0].length());
        let angle = angle.min(room / reach);
        let distance = distance.min(room - angle * reach).max(0.0);
        let left = 2.0 * (room - angle * reach - distance).max(0.0);
        Ok(self.with_pose(self.pose * offset([distance, angle]))?.with_clearance(left))
    }

    pub(super) fn with_lens(self, lens: Lens) -> Self {
        let (half_height, spread) = match lens {
            Lens::Perspective { fov_y } => (0.0, libm::tanf(0.5 * fov_y)),
            Lens::Orthographic { height } => (0.5 * height, 0.0),
        };
        Self { lens, half_height, spread, ..self }
    }

    pub(super) fn between(self, near: f32, far: f32) -> Result<Self> {
        if far - near < SMALLEST {
            let problem = format_args!("must be beyond `near`, which is {near}, but is {far}");
            return Err(Error::invalid("far", problem));
        }
        Ok(Self { near, far, ..self })
    }

    /// The depth of the far plane, as a finite number.
    pub(crate) fn reach(&self) -> f32 {
        self.far.min(BEYOND)
    }

    /// The line of sight through a pixel, in view space: its point at depth zero, and its change
    /// for each unit of depth.
    pub(crate) fn sight(&self, pixel: Vec2) -> [Vec3; 2] {
        let aside = (pixel - self.viewport.center()) / self.viewport.half_size().y;
        let aside = Vec2::new(aside.x, -aside.y);
        [(aside * self.half_height).extend(0.0), (aside * self.spread).extend(-1.0)]
    }

    pub(super) fn frustum_of(&self, rectangle: [Vec2; 2]) -> Frustum {
        let [low, high] = rectangle.each(|pixel| self.sight(pixel));
        let side = |outward: Vec3, [start, slope]: [Vec3; 2]| {
            let normal = (outward + Vec3::Z * outward.dot(slope)).normalize();
            Plane { normal: rotate(self.pose.rotation, normal), offset: normal.dot(start) }
        };
        let sides = [
            side(Vec3::NEG_X, low),
            side(Vec3::X, high),
            side(Vec3::Y, low),
            side(Vec3::NEG_Y, high),
            Plane { normal: -self.forward(), offset: -self.near },
            Plane { normal: self.forward(), offset: self.reach() },
        ];
        let corners = [self.near, self.reach()]
            .each(|depth| around(rectangle).each(|pixel| self.screen_to_world(pixel, depth)));
        Frustum::new(self.pose.position, sides, corners.as_flattened())
    }
}

fn sizeable(argument: &'static str, value: f32) -> Result<f32> {
    if positive(argument, value)? < SMALLEST {
        let problem = format_args!("must be at least {SMALLEST:e}, but is {value:e}");
        return Err(Error::invalid(argument, problem));
    }
    Ok(value)
}
