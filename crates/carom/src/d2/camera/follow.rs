//! Following a target in the plane, within bounds and on whole pixels.

use glam::Vec2;

use super::Camera;
use super::dim::matrix;
use super::index::Aabb;
use super::smoothing::Smoothing;
use crate::base::error::{Result, finite, non_negative};

/// Moves a camera after a target. The motion is the same at any frame rate.
///
/// ```
/// use carom::d2::{Aabb, Camera, Follow};
///
/// let level = Aabb::new([0.0, 0.0], [2000.0, 400.0]);
/// let mut follow = Follow::default().dead_zone([16.0, 24.0]).look_ahead(0.3).bounds(level);
/// let mut camera = Camera::new([320.0, 180.0]);
/// camera = follow.update(camera, [24.0, 32.0], 1.0 / 60.0)?;
/// assert_eq!(camera.position().to_array(), [160.0, 90.0]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Follow {
    half_life: f32,
    dead_zone: Vec2,
    look_ahead: f32,
    bounds: Option<Aabb>,
    trail: Option<Trail>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Trail {
    /// The middle of the dead zone, which the target drags along.
    anchor: Vec2,
    /// The camera's offset from the anchor by smoothing.
    lag: Vec2,
    /// The offset of an unseen follower that is `look_ahead` seconds late. Turned round, it is a
    /// smooth lead that needs no velocity.
    echo: Vec2,
}

impl Default for Follow {
    fn default() -> Self {
        Self { half_life: 0.1, dead_zone: Vec2::ZERO, look_ahead: 0.0, bounds: None, trail: None }
    }
}

impl Follow {
    /// Seconds in which the camera closes half the gap; 0 is rigid. The default is 0.1.
    pub fn half_life(self, half_life: f32) -> Self {
        Self { half_life, ..self }
    }

    /// How far the target may stray before the camera follows, in world units along the camera's
    /// own axes. The default is not at all.
    pub fn dead_zone(self, half_extents: impl Into<[f32; 2]>) -> Self {
        Self { dead_zone: half_extents.into().into(), ..self }
    }

    /// Leads a moving target by the distance that it covers in this many seconds. The default is 0.
    pub fn look_ahead(self, seconds: f32) -> Self {
        Self { look_ahead: seconds, ..self }
    }

    /// Keeps the view inside a box: see [`Camera::confined`].
    pub fn bounds(self, bounds: Aabb) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Makes the next update jump to its target, as the first does. Call it after a teleport.
    pub fn reset(&mut self) {
        self.trail = None;
    }

    /// The camera, moved after `target` for a frame of `seconds`.
    pub fn update(
        &mut self,
        camera: Camera,
        target: impl Into<[f32; 2]>,
        seconds: f32,
    ) -> Result<Camera> {
        let target = Vec2::from(finite("target", target.into())?);
        finite("dead_zone", self.dead_zone.to_array())?;
        non_negative("dead_zone", self.dead_zone.min_element())?;
        let late = non_negative("look_ahead", self.look_ahead)? * std::f32::consts::LN_2;
        let Trail { anchor, lag, echo } =
            self.trail.unwrap_or(Trail { anchor: target, lag: Vec2::ZERO, echo: Vec2::ZERO });

        let strayed = camera.rotation().inverse() * (target - anchor);
        let allowed = strayed.clamp(-self.dead_zone, self.dead_zone);
        let dragged =
            if allowed == strayed { anchor } else { target - camera.rotation() * allowed };
        let trail = Trail {
            anchor: dragged,
            lag: Smoothing::new(self.half_life, seconds)?.lag(lag, dragged - anchor),
            echo: Smoothing::new(late, seconds)?.lag(echo, dragged - anchor),
        };
        let free = camera.at(trail.anchor + (trail.lag - trail.echo))?;
        let camera = self.bounds.map_or(Ok(free), |bounds| free.confined(bounds))?;
        self.trail = Some(trail);
        Ok(camera)
    }
}

/// A camera on whole pixels, and what the rounding left over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// It draws the world's origin at the corner of a pixel.
    pub camera: Camera,
    /// Shift its picture by this many of its pixels, at most a half each way, to get the picture
    /// of the camera that was not snapped.
    pub remainder: Vec2,
}

impl Camera {
    /// Moves it as little as keeps all of its view inside `bounds`, at any zoom and rotation. On
    /// an axis where the view is the larger, it is centred.
    pub fn confined(self, bounds: Aabb) -> Result<Self> {
        let reach =
            matrix(self.rotation()).abs() * (0.5 * self.viewport.size() * self.pixel_size());
        let center = bounds.checked("bounds")?.center();
        let (low, high) = ((bounds.min + reach).min(center), (bounds.max - reach).max(center));
        self.at(self.position().clamp(low, high))
    }

    /// Moves it onto whole pixels, so that pixel art does not shimmer. Draw with the result, and
    /// keep moving the original.
    pub fn snapped(&self) -> Snapped {
        let origin = self.viewport.center().as_dvec2() - self.linear() * self.position().as_dvec2();
        let remainder = (origin - origin.round()).as_vec2();
        match self.moved_by(self.offset_of(remainder)) {
            Ok(camera) => Snapped { camera, remainder },
            Err(_) => Snapped { camera: *self, remainder: Vec2::ZERO },
        }
    }
}
