//! Reading bodies and colliders.

use super::World;
use super::body::{BodyKind, BodyState, Collider, ColliderState, Detail, Presence};
use super::dim::{
    DIM, DVector, Inertia, Spin, Vector, integrate_rotation, narrow, turn_between, widen,
};
use super::math::{Aabb, DPose, Pose};
use super::query::Placed;
use super::shape::{MassProperties, Shape};
use crate::base::id::{BodyId, ColliderId};

/// A body in a world, to read.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(crate) world: &'a World,
    pub(crate) index: u32,
}

/// A collider in a world, to read.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a> {
    pub(crate) world: &'a World,
    pub(crate) index: u32,
}

impl World {
    /// A body, unless it has been removed.
    pub fn body(&self, body: BodyId) -> Option<BodyRef<'_>> {
        self.state.bodies.states.find(body.0).map(|index| BodyRef { world: self, index })
    }

    /// A collider, unless it has been removed.
    pub fn collider(&self, collider: ColliderId) -> Option<ColliderRef<'_>> {
        self.state.bodies.colliders.find(collider.0).map(|index| ColliderRef { world: self, index })
    }

    /// Every body, in the order added as long as none was removed.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.state.bodies.states.indices().map(|index| BodyRef { world: self, index })
    }

    /// The bodies that the last call to [`step`](Self::step) or [`advance`](Self::advance) may have
    /// moved: those that are awake, and those that it put to sleep. The others cost nothing.
    pub fn moved(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let awake = self.state.bodies.awake.iter().map(|&index| BodyRef { world: self, index });
        let slept = self.report.slept.iter().filter_map(|&id| self.body(id));
        awake.chain(slept.filter(|own| !own.state().is_awake()))
    }

    /// How many bodies there are.
    pub fn body_count(&self) -> usize {
        self.state.bodies.states.len()
    }
}

impl<'a> BodyRef<'a> {
    pub(crate) fn state(&self) -> &'a BodyState {
        &self.world.state.bodies.states[self.index]
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        BodyId(self.world.state.bodies.states.id(self.index))
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.state().kind
    }

    /// The number that the game gave it.
    pub fn user_data(&self) -> u64 {
        self.state().user_data
    }

    /// Its [place in the drawing order](super::body::Body::z_order).
    pub fn z_order(&self) -> f32 {
        self.state().z_order
    }

    /// The pose of its origin after the last step.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.world.state.bodies.pose(self.index).seen_from(self.world.origin)
    }

    /// The position of its origin after the last step.
    pub fn position(&self) -> Vector {
        self.pose().position
    }

    /// The pose at which to draw it: between the last two steps, by the frame time that
    /// [`World::advance`] has left over, or as [`World::set_blend`] says.
    pub fn smooth_pose(&self) -> Pose {
        let (from, to) = (self.state().previous, self.world.state.bodies.central_pose(self.index));
        let back = 1.0 - self.world.blend();
        let position = to.position + (from.position - to.position) * f64::from(back);
        let rotation =
            integrate_rotation(to.rotation, turn_between(to.rotation, from.rotation) * back);
        self.state().origin_of(DPose { position, rotation }).seen_from(self.world.origin)
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> Vector {
        self.state().velocity
    }

    /// Its spin, in radians a second.
    pub fn angular_velocity(&self) -> Spin {
        self.state().spin
    }

    /// The velocity of its material at a point in the world.
    pub fn velocity_at(&self, point: impl Into<[f32; DIM]>) -> Vector {
        self.state().velocity_at(self.arm_to(Vector::from_array(point.into())))
    }

    /// From its centre of mass to a point in the world.
    pub(super) fn arm_to(&self, point: Vector) -> Vector {
        // A centre that was read from it stands for the exact one.
        let is_center = point == self.center_of_mass();
        if is_center {
            Vector::ZERO
        } else {
            narrow(self.world.origin + widen(point) - self.absolute_center())
        }
    }

    /// Its mass; infinite unless it is dynamic or a character.
    pub fn mass(&self) -> f32 {
        self.unsettled_mass()
            .map_or(self.world.state.bodies.mass_of(self.index), |whole| whole.mass)
    }

    /// Its inertia about its centre of mass, in its own axes, if it is dynamic. Locking its
    /// rotation does not change this.
    pub fn inertia(&self) -> Option<Inertia> {
        self.world.current_mass(self.index).map(|whole| whole.inertia)
    }

    fn unsettled_mass(&self) -> Option<MassProperties> {
        self.world.unsettled.get(&self.index).and_then(|&body| self.world.current_mass(body))
    }

    /// The point in the world that it turns about. Unless it is dynamic, that is its origin.
    pub fn center_of_mass(&self) -> Vector {
        narrow(self.absolute_center() - self.world.origin)
    }

    pub(super) fn absolute_center(&self) -> DVector {
        let bodies = &self.world.state.bodies;
        let unsettled =
            self.unsettled_mass().map(|whole| bodies.pose(self.index).moved(whole.center));
        unsettled.unwrap_or(bodies.central_pose(self.index)).position
    }

    /// Whether it is a dynamic body that has come to rest and is left out of the step.
    pub fn is_asleep(&self) -> bool {
        self.state().is_dynamic() && !self.state().is_awake() && self.state().is_present()
    }

    /// Whether it was taken out of the simulation: see [`Event::Quarantined`](super::body::Event).
    pub fn is_quarantined(&self) -> bool {
        self.state().presence == Presence::Quarantined
    }

    /// Whether it is [switched on](super::BodyMut::set_enabled).
    pub fn is_enabled(&self) -> bool {
        self.state().presence != Presence::Disabled
    }

    /// A box that holds all of its colliders.
    pub fn bounds(&self) -> Aabb {
        self.colliders().fold(Aabb::EMPTY, |all, collider| all.union(collider.bounds()))
    }

    /// The collider that it was made with, or the oldest that it still has.
    pub fn collider(&self) -> Option<ColliderRef<'a>> {
        self.colliders().next()
    }

    /// Its colliders, in the order added.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a>> + use<'a> {
        let world = self.world;
        self.state().colliders.iter().map(move |&index| ColliderRef { world, index })
    }
}

impl<'a> ColliderRef<'a> {
    pub(crate) fn state(&self) -> &'a ColliderState {
        &self.world.state.bodies.colliders[self.index]
    }

    /// Its id.
    pub fn id(&self) -> ColliderId {
        ColliderId(self.world.state.bodies.colliders.id(self.index))
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyRef<'a> {
        BodyRef { world: self.world, index: self.state().body }
    }

    /// Its shape, as it was given.
    pub fn shape(&self) -> &'a Shape {
        &self.state().given.shape
    }

    /// The pose of its shape in the world.
    pub fn pose(&self) -> Pose {
        let path = self.world.state.bodies.path(self.state().body);
        DPose::new(path.center, path.offset_of(self.state())).seen_from(self.world.origin)
    }

    /// The pose at which to draw its shape: see [`BodyRef::smooth_pose`].
    pub fn smooth_pose(&self) -> Pose {
        self.body().smooth_pose() * self.state().given.pose
    }

    /// Its shape at its [`Detail`] and its pose, ready for pair queries. A sweep takes its slight
    /// overlap with what it rests on for a touch.
    pub fn placed(&self) -> Placed<'a> {
        let rest_limit = self.world.rest_limit(self.state().kind);
        Placed { rest_limit, ..self.state().seen_shape().at(self.pose()) }
    }

    /// A box that holds it.
    pub fn bounds(&self) -> Aabb {
        self.state().seen_shape().bounds(self.pose())
    }

    /// Whether it is its shape exactly, or a bounding volume.
    pub fn detail(&self) -> Detail {
        self.state().given.detail
    }

    /// Whether it only reports.
    pub fn is_sensor(&self) -> bool {
        self.state().given.sensor
    }

    /// The number that the game gave it.
    pub fn user_data(&self) -> u64 {
        self.state().given.user_data
    }

    /// The layers that it is on.
    pub fn layers(&self) -> u64 {
        self.state().given.layers
    }

    /// A description from which to make another like it.
    pub fn description(&self) -> Collider {
        self.state().given.clone()
    }
}

impl std::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BodyRef")
            .field("id", &self.id())
            .field("pose", &self.pose())
            .finish_non_exhaustive()
    }
}

impl std::fmt::Debug for ColliderRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ColliderRef")
            .field("id", &self.id())
            .field("shape", self.shape())
            .finish_non_exhaustive()
    }
}
