//! Materials.

use super::*;

/// How a surface rubs and bounces. Start from `material_default`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Material {
    pub friction: f32,
    /// The share of the speed of approach that a bounce gives back.
    pub restitution: f32,
    pub rolling_resistance: f32,
    /// Against spin about the normal, in 3D. `DEFAULT` is the rolling resistance.
    pub spinning_resistance: f32,
    /// How fast the surface runs, as a conveyor belt does, in the collider's axes.
    pub surface_velocity: Vector,
    pub friction_rule: Combine,
    pub restitution_rule: Combine,
}

const RULES: Choices<Option<engine::Combine>> = Choices(&[
    (COMBINE_DEFAULT, None),
    (COMBINE_GEOMETRIC_MEAN, Some(engine::Combine::GeometricMean)),
    (COMBINE_AVERAGE, Some(engine::Combine::Average)),
    (COMBINE_MIN, Some(engine::Combine::Min)),
    (COMBINE_MULTIPLY, Some(engine::Combine::Multiply)),
    (COMBINE_MAX, Some(engine::Combine::Max)),
]);

impl Material {
    pub(super) fn get(self) -> Result<engine::Material> {
        type Own = engine::Material;
        Ok(Own::default()
            .friction(self.friction)
            .restitution(self.restitution)
            .rolling_resistance(self.rolling_resistance)
            .surface_velocity(self.surface_velocity)
            .maybe(unless_default(self.spinning_resistance), Own::spinning_resistance)
            .maybe(RULES.one("friction_rule", self.friction_rule)?, Own::friction_rule)
            .maybe(RULES.one("restitution_rule", self.restitution_rule)?, Own::restitution_rule))
    }
}

impl From<engine::Material> for Material {
    fn from(material: engine::Material) -> Self {
        let own = material.settings();
        Self {
            friction: own.friction,
            restitution: own.restitution,
            rolling_resistance: own.rolling_resistance,
            spinning_resistance: own.spinning_resistance.unwrap_or(DEFAULT),
            surface_velocity: own.surface_velocity.into(),
            friction_rule: RULES.code(own.friction_rule),
            restitution_rule: RULES.code(own.restitution_rule),
        }
    }
}

export!(
    /// A friction of 0.5, and no bounce.
    fn material_default() -> Material {
        engine::Material::default().into()
    }
);
