//! A joint between two bodies.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use serde::{Deserialize, Serialize};

use super::dim::{Rotation, Vector};
use super::{Dof, DofAxis, JointKind, Motor, Spring};

/// Joins two bodies. It may be on any entity, also one of theirs.
///
/// The constructors take points and directions in the world, with the bodies as they lie, and there
/// every coordinate is zero but a length. The plugin then rewrites them in the bodies' own axes, so
/// the component stays true as they move.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    /// What `b` may do.
    pub kind: JointKind,
    /// The first body, or `None` for the world. For a gear it is a joint.
    #[entities]
    pub a: Option<Entity>,
    /// The second.
    #[entities]
    pub b: Entity,
    /// Where it holds each.
    pub anchors: [Vector; 2],
    /// What a hinge turns about, a slider or a wheel travels along, or a cone opens toward.
    pub axis: Option<Vector>,
    /// Whether each anchor is in the axes of its entity, and `axis` in those of `a`.
    pub is_local: bool,
    /// With no `axis`, the rotation of its frame on each body.
    pub rotations: Option<[Rotation; 2]>,
    /// The least and the most of its angle, travel or length.
    pub limits: Option<[f32; 2]>,
    /// What drives that, or a wheel's spin.
    pub motor: Option<Motor>,
    /// What pulls it back.
    pub spring: Option<Spring>,
    /// The force or torque that it takes to move.
    pub friction: f32,
    /// What single axes of its frame may do, in place of what its kind gives.
    pub dofs: Vec<(DofAxis, Dof)>,
    /// The ratio of a gear or a pulley.
    pub ratio: f32,
    /// The mean force over a step at which it breaks. The component is then removed.
    pub break_force: Option<f32>,
    /// The same for torque.
    pub break_torque: Option<f32>,
    /// Whether its two bodies collide.
    pub collide: bool,
}

impl Joint {
    /// A joint of any kind, with an anchor in the world for each body.
    pub fn new(
        kind: JointKind,
        a: impl Into<Option<Entity>>,
        b: Entity,
        anchors: [Vector; 2],
    ) -> Self {
        Self {
            kind,
            a: a.into(),
            b,
            anchors,
            axis: None,
            is_local: false,
            rotations: None,
            limits: None,
            motor: None,
            spring: None,
            friction: 0.0,
            dofs: Vec::new(),
            ratio: 1.0,
            break_force: None,
            break_torque: None,
            collide: matches!(kind, JointKind::Gear | JointKind::Pulley(_)),
        }
    }

    /// Welds `b` to `a`.
    pub fn fixed(a: impl Into<Option<Entity>>, b: Entity, anchor: Vector) -> Self {
        Self::new(JointKind::Fixed, a, b, [anchor; 2])
    }

    /// Lets `b` turn about `anchor`: in 3D about its [`axis`](Self::axis()), by default +y.
    pub fn hinge(a: impl Into<Option<Entity>>, b: Entity, anchor: Vector) -> Self {
        Self::new(JointKind::Hinge, a, b, [anchor; 2])
    }

    /// Lets `b` travel along `axis`, and not turn.
    pub fn slider(a: impl Into<Option<Entity>>, b: Entity, anchor: Vector, axis: Vector) -> Self {
        Self::new(JointKind::Slider, a, b, [anchor; 2]).axis(axis)
    }

    /// A rod between a point of each body. With limits from zero it is a rope.
    pub fn distance(a: impl Into<Option<Entity>>, b: Entity, on_a: Vector, on_b: Vector) -> Self {
        Self::new(JointKind::Distance, a, b, [on_a, on_b])
    }

    /// Lets the wheel `b` spin about its hub, and travel along `suspension`.
    pub fn wheel(a: impl Into<Option<Entity>>, b: Entity, hub: Vector, suspension: Vector) -> Self {
        Self::new(JointKind::WHEEL, a, b, [hub; 2]).axis(suspension)
    }

    /// A joint with every axis locked, until it is given another [`dof`](Self::dof).
    pub fn general(a: impl Into<Option<Entity>>, b: Entity, anchor: Vector) -> Self {
        Self::new(JointKind::General, a, b, [anchor; 2])
    }

    /// Pulls a point of a body softly toward `anchors[0]`, which stays in world axes.
    pub fn drag(body: Entity, point: Vector) -> Self {
        Self::new(JointKind::Drag, None, body, [point; 2])
    }

    /// Makes the hinge, slider or wheel on `second` move `ratio` times as far as that on `first`.
    pub fn gear(first: Entity, second: Entity, ratio: f32) -> Self {
        Self { ratio, ..Self::new(JointKind::Gear, first, second, [Vector::ZERO; 2]) }
    }

    /// A rope from a point of `a` over two fixed wheels to a point of `b`.
    pub fn pulley(a: Entity, b: Entity, anchors: [Vector; 2], wheels: [Vector; 2]) -> Self {
        Self::new(JointKind::Pulley(wheels), a, b, anchors)
    }

    /// Gives each anchor in the axes of its own entity.
    pub fn local_anchors(self, on_a: Vector, on_b: Vector) -> Self {
        Self { anchors: [on_a, on_b], is_local: true, ..self }
    }

    /// Sets its [`axis`](field@Self::axis).
    pub fn axis(self, axis: Vector) -> Self {
        Self { axis: Some(axis), ..self }
    }

    /// Sets its [`limits`](field@Self::limits).
    pub fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: Some([low, high]), ..self }
    }

    /// Sets its [`motor`](field@Self::motor).
    pub fn motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// Sets its [`spring`](field@Self::spring).
    pub fn spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// Sets what one axis of its frame may do.
    pub fn dof(mut self, axis: DofAxis, dof: Dof) -> Self {
        self.dofs.push((axis, dof));
        self
    }
}
