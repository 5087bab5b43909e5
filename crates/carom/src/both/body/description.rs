//! A body as the user describes it.

use smallvec::SmallVec;

use super::angles::Axis;
use super::dim::{DIM, DVector, IntoRotation, IntoSpin, NO_SPIN, Spin, Vector, spin_to_array};
use super::math::Pose;
use super::{BodyKind, Collider, Detail, Gait, Gravity};
use crate::base::error::{Result, finite};
use crate::base::id::BodyId;

/// A body to add to a world. Its numbers are checked when it is added.
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(crate) kind: BodyKind,
    pub(crate) colliders: SmallVec<[Collider; 1]>,
    pub(crate) pose: Pose,
    /// It takes the place of the position in `pose`.
    pub(crate) absolute_position: Option<DVector>,
    pub(crate) velocity: Vector,
    pub(crate) spin: Spin,
    pub(crate) gravity: Option<Gravity>,
    pub(crate) gravity_scale: f32,
    pub(crate) damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) mass: Option<f32>,
    pub(crate) lock_rotation: bool,
    /// A bit for each axis.
    pub(crate) locked_axes: u8,
    pub(crate) unstoppable: bool,
    pub(crate) ignored: Vec<BodyId>,
    pub(crate) gait: Gait,
    pub(crate) walk: Vector,
    pub(crate) z_order: f32,
    pub(crate) user_data: u64,
    pub(crate) disabled: bool,
}

impl Body {
    /// A body of any kind, with its first collider or a bare shape.
    pub fn new(kind: BodyKind, collider: impl Into<Collider>) -> Self {
        Self::empty(kind).with(collider)
    }

    /// A body with no collider yet. A dynamic one falls as a point of unit mass until it gets one.
    pub fn empty(kind: BodyKind) -> Self {
        Self {
            kind,
            colliders: SmallVec::new(),
            pose: Pose::IDENTITY,
            absolute_position: None,
            velocity: Vector::ZERO,
            spin: NO_SPIN,
            gravity: None,
            gravity_scale: 1.0,
            damping: 0.0,
            angular_damping: 0.0,
            mass: None,
            lock_rotation: false,
            locked_axes: 0,
            unstoppable: false,
            ignored: Vec::new(),
            gait: Gait::default(),
            walk: Vector::ZERO,
            z_order: 0.0,
            user_data: 0,
            disabled: false,
        }
    }

    /// A [static](BodyKind::Static) body.
    pub fn fixed(collider: impl Into<Collider>) -> Self {
        Self::new(BodyKind::Static, collider)
    }

    /// A [kinematic](BodyKind::Kinematic) body.
    pub fn kinematic(collider: impl Into<Collider>) -> Self {
        Self::new(BodyKind::Kinematic, collider)
    }

    /// A [dynamic](BodyKind::Dynamic) body. Its solid colliders need a thickness.
    pub fn dynamic(collider: impl Into<Collider>) -> Self {
        Self::new(BodyKind::Dynamic, collider)
    }

    /// A [character](BodyKind::Character), usually a box or a capsule.
    ///
    /// ```
    /// use carom::d2::{Body, Shape, World};
    ///
    /// let mut world = World::builder().gravity([0.0, -10.0]).build()?;
    /// world.add(Body::fixed(Shape::tiles(["../####", "#######"], [1.0, 1.0])?))?;
    /// let hero = world.add(Body::character(Shape::cuboid([0.3, 0.8])?).at([0.5, 1.8]))?;
    ///
    /// world.body_mut(hero)?.walk([4.0, 0.0])?;
    /// (0..60).for_each(|_| _ = world.step());
    /// assert!(world.body(hero).is_some_and(|hero| hero.is_grounded() && hero.position().y > 2.8));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn character(collider: impl Into<Collider>) -> Self {
        Self::new(BodyKind::Character, collider)
    }

    /// How a character moves.
    pub fn gait(self, gait: Gait) -> Self {
        Self { gait, ..self }
    }

    /// The velocity that a character wants at first.
    pub fn walk(self, velocity: impl Into<[f32; DIM]>) -> Self {
        Self { walk: Vector::from_array(velocity.into()), ..self }
    }

    /// Adds one more collider.
    pub fn with(mut self, collider: impl Into<Collider>) -> Self {
        self.colliders.push(collider.into());
        self
    }

    /// Sets the [`Detail`] of every collider that it has so far.
    pub fn detail(mut self, detail: Detail) -> Self {
        self.colliders.iter_mut().for_each(|collider| collider.detail = detail);
        self
    }

    /// The position of its origin.
    pub fn at(mut self, position: impl Into<[f32; DIM]>) -> Self {
        self.pose.position = Vector::from_array(position.into());
        Self { absolute_position: None, ..self }
    }

    /// The same in `f64`, whatever the [world's origin](super::super::World::set_origin).
    pub fn at_absolute(self, position: impl Into<[f64; DIM]>) -> Self {
        Self { absolute_position: Some(DVector::from_array(position.into())), ..self }
    }

    /// Its orientation.
    pub fn rotation(mut self, rotation: impl IntoRotation) -> Self {
        self.pose.rotation = rotation.into_rotation();
        self
    }

    /// The velocity of its centre of mass, in units a second. For a character it is a jump or a
    /// throw, on top of its walk.
    pub fn velocity(self, velocity: impl Into<[f32; DIM]>) -> Self {
        Self { velocity: Vector::from_array(velocity.into()), ..self }
    }

    /// Its spin, in radians a second.
    pub fn angular_velocity(self, angular_velocity: impl IntoSpin) -> Self {
        Self { spin: angular_velocity.into_spin(), ..self }
    }

    /// A gravity of its own, in the world's axes, in place of the world's and that of any field.
    pub fn gravity(self, gravity: Gravity) -> Self {
        Self { gravity: Some(gravity), ..self }
    }

    /// The share of gravity that it feels. The default is 1.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Drag: in `t` seconds its velocity falls to `exp(-rate * t)` of itself. The default is 0.
    pub fn damping(self, rate: f32) -> Self {
        Self { damping: rate, ..self }
    }

    /// The same for its spin.
    pub fn angular_damping(self, rate: f32) -> Self {
        Self { angular_damping: rate, ..self }
    }

    /// Its whole mass, in place of what the densities give. They still set how it is spread.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// Keeps a dynamic body from turning.
    pub fn lock_rotation(self, lock_rotation: bool) -> Self {
        Self { lock_rotation, ..self }
    }

    /// Keeps a dynamic body's centre of mass from moving along some world axes, or keeps it from
    /// turning about them. For a 3D game in a plane, lock `Z`, `AboutX` and `AboutY`.
    pub fn lock_axes(self, axes: impl IntoIterator<Item = Axis>) -> Self {
        Self { locked_axes: axes.into_iter().fold(0, |mask, axis| mask | axis.bit()), ..self }
    }

    /// Lets a kinematic body go on when it crushes another, and so pass into it.
    pub fn unstoppable(self, unstoppable: bool) -> Self {
        Self { unstoppable, ..self }
    }

    /// Makes it pass through `other` with no events, as a bullet does through its shooter.
    pub fn ignoring(mut self, other: BodyId) -> Self {
        self.ignored.push(other);
        self
    }

    /// Its place in the drawing order, which 2D picking follows: the highest is on top, and among
    /// equals the one added last. The default is 0.
    pub fn z_order(self, z_order: f32) -> Self {
        Self { z_order, ..self }
    }

    /// With `false` it starts [switched off](super::super::BodyMut::set_enabled).
    pub fn enabled(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }

    /// A number for the game's own use, such as an entity.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }
}

pub(crate) fn checked_spin(argument: &'static str, spin: Spin) -> Result<Spin> {
    finite(argument, spin_to_array(spin)).map(|_| spin)
}
