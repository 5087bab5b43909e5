//! What a camera is in any dimension: a pose, a viewport and a mask.

use glam::Vec2;

use super::Camera;
use super::dim::{DIM, IntoRotation, Rotation, Vector};
use super::index::Frustum;
use super::math::Pose;
use super::turn::Turn;
use crate::base::error::{Result, finite};
use crate::base::screen::Viewport;

impl Camera {
    /// Moves it without turning it.
    pub fn at(self, position: impl Into<[f32; DIM]>) -> Result<Self> {
        self.with_pose(Pose::new(position, self.pose.rotation))
    }

    /// Turns it without moving it.
    pub fn with_rotation(self, rotation: impl IntoRotation) -> Result<Self> {
        self.with_pose(Pose::new(self.pose.position, rotation))
    }

    /// Moves and turns it.
    pub fn with_pose(self, pose: Pose) -> Result<Self> {
        Ok(self.placed(pose.checked()?))
    }

    /// Sets where it draws. Call it when the window is resized.
    pub fn with_viewport(self, viewport: impl Into<Viewport>) -> Self {
        Self { viewport: viewport.into(), ..self }
    }

    /// Lets it see and pick only the colliders that are on one of these layers.
    pub fn with_mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Where it is and how it is turned.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Where it is.
    pub fn position(&self) -> Vector {
        self.pose.position
    }

    /// How it is turned.
    pub fn rotation(&self) -> Rotation {
        self.pose.rotation
    }

    /// Where it draws.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The layers that it sees.
    pub fn mask(&self) -> u64 {
        self.mask
    }

    /// The camera that is `share` of the way from this one to `other`, from 0 to 1. It turns the
    /// short way, and magnifies at a steady rate. What cannot be mixed changes at a half.
    ///
    /// In 3D, the horizon of two level cameras stays level. Between a perspective lens and an
    /// orthographic one, the eye backs away as the lens narrows, so that the target stays framed.
    pub fn blend(&self, other: &Self, share: f32) -> Result<Self> {
        self.blend_by(Turn::new(self, other), other, share)
    }

    pub(super) fn blend_by(&self, turn: Turn, other: &Self, share: f32) -> Result<Self> {
        let share = match finite("share", [share])?[0] {
            ..=0.0 => return Ok(*self),
            1.0.. => return Ok(*other),
            share => share,
        };
        let (from, to) = (self.pose, other.pose);
        let pose = Pose {
            position: from.position + (to.position - from.position) * share,
            rotation: turn.rotation(self, share),
        };
        let nearer = if share < 0.5 { self } else { other };
        let viewport = self.viewport.blend(&other.viewport, share);
        Ok(nearer.with_viewport(viewport).with_pose(pose)?.with_optics_between(self, other, share))
    }

    /// The region that it sees.
    pub fn frustum(&self) -> Frustum {
        self.frustum_between(Vec2::MIN, Vec2::MAX)
    }

    /// The region that it sees in the rectangle between two pixels, given in any order.
    pub fn frustum_between(&self, a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Frustum {
        let rectangle = self.viewport.clipped(a.into().into(), b.into().into());
        rectangle.map_or(Frustum::EMPTY, |rectangle| self.frustum_of(rectangle))
    }
}
