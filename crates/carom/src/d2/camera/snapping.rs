//! Putting a camera on whole pixels.

use glam::{DVec2, Vec2};

use super::Camera;
use super::parts::Hint;
use super::view::Snapping;
use crate::base::each::Each;

/// Pixels by which a snapped camera may be off. It is short of one, so that a camera that is on a
/// whole pixel but for rounding, as at the edge of a level, snaps to that one.
const LEEWAY: f64 = 0.999;

/// A camera on whole pixels, and what the rounding left over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// It draws the world's origin at the corner of a pixel.
    pub camera: Camera,
    /// Shift its picture by this many of its pixels to get the picture of the camera that was not
    /// snapped. It is at most a half each way, or less than one after a [`Follow`](super::Follow).
    pub remainder: Vec2,
}

impl Camera {
    /// Moves it onto whole pixels, so that pixel art does not shimmer. Draw with the result, and
    /// keep moving the original.
    ///
    /// A camera that comes from a [`Follow`](super::Follow) steps from pixel to pixel together with
    /// its target, so a target at a steady speed keeps its nearest pixel on screen.
    pub fn snapped(&self) -> Snapped {
        let origin = self.origin();
        let chosen =
            if let Snapping::Chosen(chosen) = self.snap.0 { chosen } else { origin.round() };
        let is_near = (chosen - origin).abs().cmplt(DVec2::ONE);
        let remainder = (origin - DVec2::select(is_near, chosen, origin.round())).as_vec2();
        match self.moved_by(self.offset_of(remainder)) {
            Ok(moved) => {
                Snapped { camera: Self { snap: Hint(Snapping::Done), ..moved }, remainder }
            }
            Err(_) => Snapped { camera: *self, remainder: Vec2::ZERO },
        }
    }
}

/// How a following camera was snapped in one frame. Were it and its target rounded apart, they
/// would step at different times, and the target would flicker between two pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Snap {
    /// Where the world's origin is drawn, before and after snapping.
    exact: DVec2,
    origin: DVec2,
    /// The pixel at which the target is then drawn.
    target: DVec2,
}

impl Snap {
    pub(super) fn after(last: Option<Self>, camera: &Camera, target: Vec2) -> Self {
        let exact = camera.origin();
        let at = |origin: DVec2| {
            let snapped =
                Camera { snap: Hint(Snapping::Chosen(origin)), ..*camera }.snapped().camera;
            let target = (snapped.world_to_screen(target).as_dvec2() + 0.5).floor();
            Self { exact, origin, target }
        };
        let Some(last) = last else { return at(exact.round()) };
        // It keeps the target's pixel if it can, but never scrolls against the true camera.
        let (way, sides) =
            (exact - last.exact, [(exact - LEEWAY).ceil(), (exact + LEEWAY).floor()]);
        let [low, high] = sides.each(at);
        let miss = |side: Self| (side.target - last.target).abs();
        let step =
            DVec2::select(miss(low).cmple(miss(high)), low.origin, high.origin) - last.origin;
        let step = DVec2::select((step * way).cmpgt(DVec2::ZERO), step, DVec2::ZERO);
        at((last.origin + step).max(low.origin).min(high.origin))
    }

    pub(super) fn marked(&self, camera: Camera) -> Camera {
        Camera { snap: Hint(Snapping::Chosen(self.origin)), ..camera }
    }
}
