//! The options of a collider.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use serde::{Deserialize, Serialize};

use super::dim::Vector;
use super::engine;

/// How the colliders on and beneath an entity rub and bounce.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct PhysicsMaterial {
    /// Coulomb's coefficient. The default is 0.5.
    pub friction: f32,
    /// The share of the closing speed that a bounce gives back.
    pub restitution: f32,
    /// A torque against rolling: this, times the radius, times the normal force.
    pub rolling_resistance: f32,
    /// Makes it a conveyor belt that runs at this velocity, in the collider's axes.
    pub surface_velocity: Vector,
    /// How a pair combines friction. The default is the geometric mean.
    pub friction_rule: Option<Combine>,
    /// How a pair combines restitution. The default is the larger.
    pub restitution_rule: Option<Combine>,
}

impl Default for PhysicsMaterial {
    fn default() -> Self {
        Self::of(engine::Material::default())
    }
}

impl PhysicsMaterial {
    /// The numbers of a material that has no rules and stands still.
    pub(crate) fn of(material: engine::Material) -> Self {
        let engine::MaterialSettings { friction, restitution, rolling_resistance, .. } =
            material.settings();
        Self {
            friction,
            restitution,
            rolling_resistance,
            surface_velocity: Vector::ZERO,
            friction_rule: None,
            restitution_rule: None,
        }
    }

    pub(crate) fn describe(&self) -> engine::Material {
        let mut own = engine::Material::default()
            .friction(self.friction)
            .restitution(self.restitution)
            .rolling_resistance(self.rolling_resistance)
            .surface_velocity(self.surface_velocity);
        own = self.friction_rule.map_or(own, |rule| own.friction_rule(rule.describe()));
        self.restitution_rule.map_or(own, |rule| own.restitution_rule(rule.describe()))
    }
}

/// How two materials give one number. If both name a rule, the later in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Combine {
    /// The root of their product.
    GeometricMean,
    /// Half their sum.
    Average,
    /// The smaller.
    Min,
    /// Their product.
    Multiply,
    /// The larger.
    Max,
}

impl Combine {
    fn describe(self) -> engine::Combine {
        match self {
            Self::GeometricMean => engine::Combine::GeometricMean,
            Self::Average => engine::Combine::Average,
            Self::Min => engine::Combine::Min,
            Self::Multiply => engine::Combine::Multiply,
            Self::Max => engine::Combine::Max,
        }
    }
}

/// Mass for each unit of area or volume, of the colliders on and beneath an entity. The default is 1.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Density(pub f32);

/// What the colliders on and beneath an entity meet. Two meet when each is on a layer in the other's
/// mask.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollisionLayers {
    /// A bit for each layer that it is on. The default is 1.
    pub layers: u64,
    /// A bit for each layer that it meets. The default is all.
    pub mask: u64,
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self { layers: 1, mask: u64::MAX }
    }
}

/// Makes a collider report what enters and leaves it, and push nothing. On an entity with no
/// collider, it holds for those beneath.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Sensor;

/// Makes a collider solid only on the side that faces this way, in its own axes. On an entity with
/// no collider, it holds for those beneath.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct OneWay(pub Vector);
