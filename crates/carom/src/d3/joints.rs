//! The joints and their options that only space has.

use super::angles::{SWING, TWIST};
use super::dim::{DIM, IntoRotation, Vector};
use super::joint::{Dof, Joint, JointKind};
use super::world::JointRef;
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::id::BodyId;

impl Joint {
    /// A ball and socket at `anchor`, which lets `b` turn any way. A [`motor`](Self::motor), a
    /// [`spring`](Self::spring) and [`friction`](Self::friction) act about all three axes.
    pub fn ball(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<[f32; 3]>) -> Self {
        Self::new(JointKind::Ball, a, b).anchor(anchor)
    }

    /// Keeps a ball joint's [`axis`](Self::axis), as `b` carries it, in a cone of this half angle.
    pub fn swing(self, half_angle: f32) -> Self {
        self.ball_limits("swing", SWING, [-LARGEST, half_angle])
    }

    /// Limits how far a ball joint's `b` turns about its [`axis`](Self::axis).
    pub fn twist(self, low: f32, high: f32) -> Self {
        self.ball_limits("twist", TWIST, [low, high])
    }

    fn ball_limits(mut self, name: &'static str, angle: usize, [low, high]: [f32; 2]) -> Self {
        self.dofs[DIM + angle] = Dof::limited(low, high);
        self.only(name, &[JointKind::Ball])
    }

    /// The rotation that a ball joint's motor or spring drives `b` to, in the axes of `a`: for a
    /// bone, its local rotation in an animation. The default is the one that it was joined at.
    pub fn aim(self, rotation: impl IntoRotation) -> Self {
        Self { aim: Some(rotation.into_rotation()), ..self }.only("aim", &[JointKind::Ball])
    }

    /// The world direction that a wheel turns about. The default is +z.
    pub fn axle(self, direction: impl Into<[f32; 3]>) -> Self {
        let axle = Some(Vector::from_array(direction.into()));
        Self { axle, rotations: None, ..self }.only("axle", &[JointKind::Wheel])
    }

    /// Turns a wheel about its suspension to this angle, with as much torque as that takes.
    pub fn steer(mut self, angle: f32) -> Self {
        self.dofs[DIM + 1] = Dof::limited(angle, angle);
        self.only("steer", &[JointKind::Wheel])
    }
}

impl JointRef<'_> {
    /// The angle by which a ball joint's axis has swung, and by which `b` has twisted about it.
    /// Both are zero for any other joint.
    pub fn swing_and_twist(&self) -> [f32; 2] {
        [SWING, TWIST].each(|angle| self.read(DIM + angle).0)
    }
}
