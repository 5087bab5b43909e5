//! The kinds of joint in the plane.

use bevy_math::Vec2;
use bevy_reflect::Reflect;
use carom::BodyId;
use serde::{Deserialize, Serialize};

use super::engine;

/// What a [`Joint`](super::Joint) lets its second body do. Each has a constructor of the same name
/// there.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Turn about the anchor.
    Hinge,
    /// Travel along the axis.
    Slider,
    /// Keep a length, as on a rod, a rope or a spring.
    Distance,
    /// Spin, and travel along the axis.
    Wheel,
    /// What its `dofs` allow.
    General,
    /// Be pulled softly toward the first anchor.
    Drag,
    /// Move `ratio` times as far as another joint.
    Gear,
    /// Hang on one rope with the first body, over two fixed wheels at these world points.
    Pulley([Vec2; 2]),
}

impl JointKind {
    pub(super) const WHEEL: Self = Self::Wheel;

    /// carom's joint of this kind, with the options that only this kind has.
    pub(super) fn between(self, a: Option<BodyId>, b: BodyId) -> engine::Joint {
        use engine::JointKind as Kind;
        let kind = match self {
            Self::Fixed => Kind::Fixed,
            Self::Hinge => Kind::Hinge,
            Self::Slider => Kind::Slider,
            Self::Distance => Kind::Distance,
            Self::Wheel => Kind::Wheel,
            Self::General => Kind::General,
            Self::Drag => Kind::Drag,
            Self::Gear => Kind::Gear,
            Self::Pulley(wheels) => {
                let wheels = wheels.map(|own| own.as_dvec2().to_array());
                return engine::Joint::new(Kind::Pulley, a, b).absolute_wheels(wheels);
            }
        };
        engine::Joint::new(kind, a, b)
    }

    /// The kind of a joint in a vehicle or a ragdoll.
    pub(super) fn of(joint: engine::JointRef<'_>) -> Self {
        if joint.kind() == engine::JointKind::Wheel { Self::Wheel } else { Self::Hinge }
    }
}
