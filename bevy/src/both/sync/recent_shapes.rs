//! Sharing the shapes of colliders that are alike.

use super::Collider;
use super::engine::Shape;
use crate::Result;

/// The last few shapes that were made. A crowd that is spawned alike shares one, which the step then
/// finds in the cache, and a dynamic mesh is cut into pieces once.
#[derive(Default)]
pub(super) struct RecentShapes(Vec<(Collider, Shape)>);

impl RecentShapes {
    const MOST: usize = 16;

    pub(super) fn get(&mut self, collider: &Collider) -> Result<Shape> {
        if let Collider::Shape(shared) = collider {
            return Ok(shared.shape().clone());
        }
        if let Some((_, shape)) = self.0.iter().find(|own| own.0 == *collider) {
            return Ok(shape.clone());
        }
        let shape = collider.shape()?;
        self.0.truncate(Self::MOST - 1);
        self.0.insert(0, (collider.clone(), shape.clone()));
        Ok(shape)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}
