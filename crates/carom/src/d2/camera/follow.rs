//! Following a target in the plane, within bounds.

use glam::{BVec2, Vec2};

use super::Camera;
use super::dim::matrix;
use super::math::Aabb;
use super::smoothing::Smoothing;
use super::snapping::Snap;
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Trail {
    /// The middle of the dead zone, which the target drags along.
    anchor: Vec2,
    /// Where the camera is heading, and the axes on which the bounds hold that back.
    goal: Vec2,
    is_held: BVec2,
    /// The camera's offset from its goal by smoothing.
    lag: Vec2,
    /// The offset of an unseen follower that is `look_ahead` seconds late. Turned round, it is a
    /// smooth lead that needs no velocity.
    echo: Vec2,
    snap: Option<Snap>,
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

    /// Keeps the view inside a box: see [`Camera::confined`]. The box may change between updates.
    pub fn bounds(self, bounds: Aabb) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Makes the next update jump to its target, as the first does. Call it after a teleport.
    pub fn reset(&mut self) {
        self.trail = None;
    }

    /// Moves it and its bounds by what [`World::set_origin`](crate::d2::World::set_origin) returned,
    /// so that nothing jumps.
    pub fn shift(&mut self, shift: impl Into<[f32; 2]>) -> Result<()> {
        let shift = Vec2::from(finite("shift", shift.into())?);
        self.bounds = self.bounds.map(|own| Aabb::new(own.min + shift, own.max + shift));
        if let Some(trail) = &mut self.trail {
            (trail.anchor, trail.goal, trail.snap) =
                (trail.anchor + shift, trail.goal + shift, None);
        }
        Ok(())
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
        let confined = |position: Vec2| {
            let free = camera.at(position)?;
            self.bounds.map_or(Ok(free), |bounds| free.confined(bounds))
        };
        let first =
            Trail { anchor: target, goal: confined(target)?.position(), ..Trail::default() };
        let last = self.trail.unwrap_or(first);

        let strayed = camera.rotation().inverse() * (target - last.anchor);
        let allowed = strayed.clamp(-self.dead_zone, self.dead_zone);
        let anchor =
            if allowed == strayed { last.anchor } else { target - camera.rotation() * allowed };
        let echo = Smoothing::new(late, seconds)?.lag(last.echo, anchor - last.anchor);

        // Neither the lead nor the lag may build up beyond the bounds, or the camera would stand
        // still while it ran down again (integrator windup).
        let goal = confined(anchor - echo)?.position();
        let is_held = goal.cmpne(anchor - echo);
        let usable = (anchor - goal).clamp(echo.min(Vec2::ZERO), echo.max(Vec2::ZERO));
        let moved = Vec2::select(is_held | last.is_held, goal - last.goal, anchor - last.anchor);
        let lag = Smoothing::new(self.half_life, seconds)?.lag(last.lag, moved);
        let camera = confined(goal + lag)?;
        let lag = Vec2::select(camera.position().cmpeq(goal + lag), lag, camera.position() - goal);

        let snap = Snap::after(last.snap, &camera, target);
        let echo = Vec2::select(is_held, usable, echo);
        self.trail = Some(Trail { anchor, goal, is_held, lag, echo, snap: Some(snap) });
        Ok(snap.marked(camera))
    }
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
}
