//! Changing a small part of a large static shape, without waking all that sleeps on the rest.

use smallvec::SmallVec;

use super::World;
use super::body::{BodyKind, ColliderState};
use super::index::Aabb;
use super::shape::Shape;
use crate::base::error::Result;
use crate::base::id::ColliderId;

impl World {
    /// [`set_shape`](Self::set_shape), for a shape whose pieces keep their numbers and differ only
    /// within `changed`, in its own axes.
    #[allow(dead_code, reason = "only 2D has tiles")]
    pub(crate) fn set_shape_within(
        &mut self,
        collider: ColliderId,
        shape: Shape,
        changed: Aabb,
    ) -> Result<()> {
        let (index, bodies) = (self.collider_index(collider)?, &self.state.bodies);
        let old = &bodies.colliders[index];
        if old.kind != BodyKind::Static {
            return self.set_shape(collider, &shape);
        }
        let (body, enabled) = (old.body, old.enabled);
        let new = ColliderState::new(old.given.clone().shape(shape), old.kind)?;
        let region = changed.at(bodies.path(body).pose_of(old)).grown(self.state.tuning.margin);
        let mut near = SmallVec::<[u32; 16]>::new();
        self.state
            .broad
            .visit_overlaps(region, &mut |other| near.push(bodies.colliders[other].body));
        near.into_iter().for_each(|body| self.state.wake(body));
        self.state.bodies.colliders[index] = ColliderState { body, enabled, ..new };
        self.state.bodies.set_mass(body, None);
        self.place(body);
        Ok(())
    }
}
