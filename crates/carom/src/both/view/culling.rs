//! The bodies that a camera sees.

use std::cmp::Ordering;

use super::camera::Camera;
use super::world::{BodyRef, World};
use crate::base::each::Each;
use crate::base::id::BodyId;

impl World {
    /// The bodies that a camera sees, in the order in which to draw them: by
    /// [`z_order`](super::body::Body::z_order), and then as they were added.
    ///
    /// It is [`cull`](Self::cull) and a sort, in a list of its own.
    pub fn visible<'a>(&'a self, camera: &Camera) -> impl Iterator<Item = BodyRef<'a>> + use<'a> {
        let mut seen = Vec::new();
        self.cull(camera, &mut seen);
        seen.sort_unstable_by(|&a, &b| self.drawing_order(a, b));
        seen.into_iter().map(|body| BodyRef { world: self, index: body.0.index })
    }

    /// Fills `seen` with the bodies that a camera sees, each once, in no particular order.
    ///
    /// It goes by the boxes of the colliders on the camera's layers, sensors included. It never
    /// leaves out a body that is in view at its pose or at its
    /// [`smooth_pose`](BodyRef::smooth_pose), and may keep one that is just out of view.
    pub fn cull(&self, camera: &Camera, seen: &mut Vec<BodyId>) {
        let (frustum, bodies, broad) = (camera.frustum(), &self.state.bodies, &self.state.broad);
        // Only a body with several colliders can come twice. Those are kept at the back.
        let mut single = 0;
        seen.clear();
        let mut note = |collider: u32| {
            let collider = &bodies.colliders[collider];
            if collider.given.layers & camera.mask() != 0 {
                let last = seen.len();
                seen.push(BodyId(bodies.states.id(collider.body)));
                if collider.is_only {
                    seen.swap(single, last);
                    single += 1;
                }
            }
        };
        broad.visit_seen(self.origin, &frustum, &mut |batch| {
            batch.iter().for_each(|&index| note(index))
        });
        self.visit_strays(|index, drawn| {
            if !broad.is_seen(index, self.origin, &frustum) && frustum.sees_box(drawn) {
                note(index);
            }
        });
        if single < seen.len() {
            seen[single..].sort_unstable();
            seen.dedup();
        }
    }

    /// `Less` if `a` is drawn under `b`.
    pub(super) fn drawing_order(&self, a: BodyId, b: BodyId) -> Ordering {
        let [a, b] = [a, b].each(|body| &self.state.bodies.states[body.0.index]);
        // Adding zero makes the two zeros one.
        (a.z_order + 0.0).total_cmp(&(b.z_order + 0.0)).then(a.serial.cmp(&b.serial))
    }
}
