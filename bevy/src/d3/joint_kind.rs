//! The kinds of joint in space.

use bevy_ecs::entity::Entity;
use bevy_math::{Quat, Vec3};
use bevy_reflect::Reflect;
use carom::BodyId;
use serde::{Deserialize, Serialize};

use super::{Joint, dim, engine};

/// What a [`Joint`] lets its second body do. Each has a constructor of the same name there.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Turn about the axis.
    Hinge,
    /// Travel along the axis.
    Slider,
    /// Keep a length, as on a rod, a rope or a spring.
    Distance,
    /// Turn any way.
    Ball {
        /// The half angle of the cone that the axis stays in.
        swing: Option<f32>,
        /// The least and the most angle about the axis.
        twist: Option<[f32; 2]>,
        /// The rotation that a motor or a spring drives to, in the first body's axes.
        aim: Option<Quat>,
    },
    /// Spin, and travel along the axis.
    Wheel {
        /// The world direction that it spins about, as the joint is made.
        axle: Vec3,
    },
    /// What its `dofs` allow.
    General,
    /// Be pulled softly toward the first anchor.
    Drag,
    /// Move `ratio` times as far as another joint.
    Gear,
    /// Hang on one rope with the first body, over two fixed wheels at these world points.
    Pulley([Vec3; 2]),
}

impl JointKind {
    pub(super) const WHEEL: Self = Self::Wheel { axle: Vec3::Z };

    /// carom's joint of this kind, with the options that only this kind has.
    pub(super) fn between(self, a: Option<BodyId>, b: BodyId) -> engine::Joint {
        use engine::JointKind as Kind;
        let new = |kind| engine::Joint::new(kind, a, b);
        match self {
            Self::Fixed => new(Kind::Fixed),
            Self::Hinge => new(Kind::Hinge),
            Self::Slider => new(Kind::Slider),
            Self::Distance => new(Kind::Distance),
            Self::Ball { swing, twist, aim } => {
                let joint = swing.into_iter().fold(new(Kind::Ball), engine::Joint::swing);
                let joint = twist.into_iter().fold(joint, |own, [low, high]| own.twist(low, high));
                aim.into_iter().fold(joint, engine::Joint::aim)
            }
            Self::Wheel { axle } => new(Kind::Wheel).axle(axle),
            Self::General => new(Kind::General),
            Self::Drag => new(Kind::Drag),
            Self::Gear => new(Kind::Gear),
            Self::Pulley(wheels) => {
                new(Kind::Pulley).absolute_wheels(wheels.map(|own| own.as_dvec3().to_array()))
            }
        }
    }

    /// The kind of a joint in a vehicle or a ragdoll.
    pub(super) fn of(joint: engine::JointRef<'_>) -> Self {
        let engine::JointSettings { swing, twist, aim, .. } = joint.settings();
        match joint.kind() {
            engine::JointKind::Hinge => Self::Hinge,
            engine::JointKind::Ball => Self::Ball { swing, twist, aim: aim.map(dim::rotation) },
            engine::JointKind::Wheel => Self::WHEEL,
            _ => Self::General,
        }
    }
}

impl Joint {
    /// A ball and socket at a point in the world, with no limits.
    pub fn ball(a: impl Into<Option<Entity>>, b: Entity, anchor: Vec3) -> Self {
        Self::new(JointKind::Ball { swing: None, twist: None, aim: None }, a, b, [anchor; 2])
    }
}
