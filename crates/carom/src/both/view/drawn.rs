//! Where colliders are drawn, which is between the last two steps.

use super::math::Aabb;
use super::math::Frame;
use super::shape::Shape;
use super::world::{ColliderRef, World};

impl World {
    /// A collider's shape at its smooth pose.
    #[inline]
    pub(crate) fn drawn(&self, index: u32) -> (&Shape, Frame) {
        if !self.is_drawn_behind(index) {
            return self.shape_and_frame(index);
        }
        let collider = ColliderRef { world: self, index };
        (collider.state().seen_shape(), collider.smooth_pose().into())
    }

    /// Visits the colliders that are drawn outside their box in the broad phase, with a box that
    /// holds them. A body that bounced is drawn on a short cut that it never took.
    pub(crate) fn visit_strays(&self, mut visit: impl FnMut(u32, Aabb)) {
        if self.blend() < 1.0 {
            self.state.broad.visit_diverted(|index| {
                if self.is_drawn_behind(index) {
                    let collider = ColliderRef { world: self, index };
                    let bounds = collider.state().shape.bounds(collider.smooth_pose());
                    if !self.state.broad.holds(index, self.origin, bounds) {
                        visit(index, bounds);
                    }
                }
            });
        }
    }

    #[inline]
    fn is_drawn_behind(&self, collider: u32) -> bool {
        let bodies = &self.state.bodies;
        let body = bodies.colliders[collider].body;
        self.blend() < 1.0 && bodies.states[body].previous != bodies.central_pose(body)
    }
}
