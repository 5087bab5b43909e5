//! The point that `f32` positions count from, and the `f64` calls that need none.

use super::body::Event;
use super::dim::{DIM, DVector, IntoRotation, Vector, checked_rotation, narrow};
use super::math::{DPose, checked_position};
use super::{BodyMut, BodyRef, Call, World};
use crate::base::error::Result;

impl World {
    /// The absolute position that every `f32` position counts from. It is zero at first.
    pub fn origin(&self) -> DVector {
        self.origin
    }

    /// Makes every `f32` position count from a new absolute one: in poses, events, queries, picking
    /// and cameras. Keep it near the player, and those are as exact anywhere as they are at zero.
    ///
    /// Bodies are kept in `f64` and the step never reads the origin, so this changes no result,
    /// wakes nothing and costs the same for any number of bodies. Returns what to add to the `f32`
    /// positions that the game holds, and to pass to the `shift` of its camera rigs.
    ///
    /// ```
    /// use carom::d2::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let probe = Body::dynamic(Shape::ball(0.1)?).at_absolute([1e7, 0.0]).velocity([0.06, 0.0]);
    /// let probe = world.add(probe)?;
    /// world.step();
    /// world.set_origin([1e7, 0.0])?;
    /// assert!((world.body(probe).unwrap().position().x - 0.001).abs() < 1e-8);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_origin(&mut self, origin: impl Into<[f64; DIM]>) -> Result<Vector> {
        let origin = checked_position("origin", origin)?;
        self.note(|| Call::SetOrigin(origin));
        count_from(origin, &mut self.report.events);
        count_from(origin, &mut self.step_events);
        Ok(narrow(std::mem::replace(&mut self.origin, origin) - origin))
    }
}

/// Counts the points of events from `origin`.
pub(super) fn count_from(origin: DVector, events: &mut [Event]) {
    for event in events {
        if let Event::Begin(hit) = event {
            hit.point = narrow(hit.absolute_point - origin);
        }
    }
}

impl BodyRef<'_> {
    /// Its [`position`](Self::position) in `f64`, whatever the [world's origin](World::set_origin).
    pub fn absolute_position(&self) -> DVector {
        self.world.state.bodies.pose(self.index).position
    }
}

impl BodyMut<'_> {
    /// [`set_position`](Self::set_position) in `f64`, whatever the
    /// [world's origin](World::set_origin).
    pub fn set_absolute_position(&mut self, position: impl Into<[f64; DIM]>) -> Result<()> {
        self.set_absolute_pose(position, self.view().pose().rotation)
    }

    /// The same for [`set_pose`](Self::set_pose).
    pub fn set_absolute_pose(
        &mut self,
        position: impl Into<[f64; DIM]>,
        rotation: impl IntoRotation,
    ) -> Result<()> {
        self.teleport(checked_pose(position, rotation)?);
        Ok(())
    }

    /// The same for [`steer_to`](Self::steer_to).
    pub fn steer_to_absolute(
        &mut self,
        position: impl Into<[f64; DIM]>,
        rotation: impl IntoRotation,
    ) -> Result<()> {
        self.steer(checked_pose(position, rotation)?)
    }
}

fn checked_pose(position: impl Into<[f64; DIM]>, rotation: impl IntoRotation) -> Result<DPose> {
    let position = checked_position("position", position)?;
    Ok(DPose { position, rotation: checked_rotation(rotation.into_rotation())? })
}
