//! Gravity by place or by body, and how deep a body is in water.

use super::body::Gravity;
use super::body_mut::vector;
use super::calls::BodyCall;
use super::dim::{DIM, Vector, narrow, widen};
use super::{BodyMut, BodyRef, World, field};
use crate::base::error::Result;

impl World {
    /// The gravity at a point: the world's, or that of the
    /// [fields](super::body::Collider::gravity_field) there.
    pub fn gravity_at(&self, point: impl Into<[f32; DIM]>) -> Result<Vector> {
        Ok(field::gravity_at(&self.state, self.origin + widen(vector("point", point)?)))
    }
}

impl BodyRef<'_> {
    /// The gravity on it where it is, before its [scale](super::body::Body::gravity_scale).
    pub fn gravity(&self) -> Vector {
        field::gravity_on(&self.world.state, self.index)
    }

    /// The share of its volume that was under water in the last step.
    pub fn immersion(&self) -> f32 {
        self.state().history.immersion
    }

    /// The gravity that it was given, with its point counted from the world's origin.
    pub(super) fn own_gravity(&self) -> Option<Gravity> {
        let &(mut gravity, origin) = self.world.state.bodies.fields.own_gravity.get(&self.index)?;
        if let Some((point, _)) = &mut gravity.0.toward {
            *point = narrow(origin - self.world.origin + widen(*point));
        }
        Some(gravity)
    }
}

impl BodyMut<'_> {
    /// Gives it a [gravity of its own](super::body::Body::gravity), or takes that away.
    pub fn set_gravity(&mut self, gravity: impl Into<Option<Gravity>>) -> Result<()> {
        let gravity = gravity.into();
        gravity.iter().try_for_each(Gravity::check)?;
        self.note(BodyCall::SetGravity(gravity));
        if gravity != self.view().own_gravity() {
            let all = &mut self.world.state.bodies.fields.own_gravity;
            match gravity {
                Some(gravity) => all.insert(self.index, (gravity, self.world.origin)),
                None => all.remove(&self.index),
            };
            self.rouse();
        }
        Ok(())
    }
}
