//! What a surface is made of, and how two surfaces act together.

use super::dim::{DIM, DMatrix, Vector, narrow, widen};
use crate::base::digest::{mix, mix_numbers};
use crate::base::each::Each;
use crate::base::error::{Result, finite, non_negative};

/// How the values of two materials become the value of their pair.
///
/// A rule that one material sets beats the default. If both set one, the later in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// The root of their product: the default for friction.
    GeometricMean,
    /// Half their sum.
    Average,
    /// The smaller.
    Min,
    /// Their product.
    Multiply,
    /// The larger: the default for restitution.
    Max,
}

impl Combine {
    #[inline(always)]
    fn of(self, a: f32, b: f32) -> f32 {
        match self {
            Self::GeometricMean => (a * b).sqrt(),
            Self::Average => 0.5 * (a + b),
            Self::Min => a.min(b),
            Self::Multiply => a * b,
            Self::Max => a.max(b),
        }
    }
}

/// How a surface rubs and bounces, in resting contact and in impacts alike.
///
/// ```
/// use carom::d2::{Collider, Combine, Material, Shape};
///
/// let ice = Material::default().friction(0.02).friction_rule(Combine::Min);
/// let road = Shape::polyline([[0.0, 0.0], [5.0, 0.0], [9.0, 0.0]])?;
/// let road = Collider::new(road).friction(0.9).piece_material(1, ice);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Material(pub(crate) MaterialSettings);

/// What a [`Material`] has been told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialSettings {
    /// The coefficient of friction.
    pub friction: f32,
    /// The share of the speed of approach that a bounce gives back.
    pub restitution: f32,
    /// The coefficient of the torque against rolling.
    pub rolling_resistance: f32,
    /// The coefficient of the torque against spin about the normal, if it has one of its own.
    pub spinning_resistance: Option<f32>,
    /// How fast the surface runs, in the collider's axes.
    pub surface_velocity: Vector,
    /// How a pair's friction is found, if not by default.
    pub friction_rule: Option<Combine>,
    /// How a pair's restitution is found, if not by default.
    pub restitution_rule: Option<Combine>,
}

impl Default for Material {
    fn default() -> Self {
        Self(MaterialSettings {
            friction: 0.5,
            restitution: 0.0,
            rolling_resistance: 0.0,
            spinning_resistance: None,
            surface_velocity: Vector::ZERO,
            friction_rule: None,
            restitution_rule: None,
        })
    }
}

impl Material {
    /// The coefficient of friction. The default is 0.5.
    pub fn friction(self, friction: f32) -> Self {
        Self(MaterialSettings { friction, ..self.0 })
    }

    /// The share of the speed of approach that a bounce gives back. Above 1 it adds speed, as a
    /// pinball bumper does. The default is 0.
    pub fn restitution(self, restitution: f32) -> Self {
        Self(MaterialSettings { restitution, ..self.0 })
    }

    /// A torque against rolling, of this times the rolling body's radius times the normal force. A
    /// pair uses the larger. The default is 0.
    pub fn rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self(MaterialSettings { rolling_resistance, ..self.0 })
    }

    /// The same against spin about the normal, which only 3D has. The default is the rolling
    /// resistance.
    pub fn spinning_resistance(self, spinning_resistance: f32) -> Self {
        Self(MaterialSettings { spinning_resistance: Some(spinning_resistance), ..self.0 })
    }

    /// Friction acts as if the surface ran at this velocity, in the collider's axes, as a
    /// conveyor belt does. The default is zero.
    pub fn surface_velocity(self, velocity: impl Into<[f32; DIM]>) -> Self {
        Self(MaterialSettings { surface_velocity: Vector::from_array(velocity.into()), ..self.0 })
    }

    /// How a pair's friction follows from its two materials. The default is the geometric mean.
    pub fn friction_rule(self, rule: Combine) -> Self {
        Self(MaterialSettings { friction_rule: Some(rule), ..self.0 })
    }

    /// How a pair's restitution follows from its two materials. The default is the larger.
    pub fn restitution_rule(self, rule: Combine) -> Self {
        Self(MaterialSettings { restitution_rule: Some(rule), ..self.0 })
    }

    /// What it has been told.
    pub fn settings(&self) -> MaterialSettings {
        self.0
    }

    pub(crate) fn check(&self) -> Result<()> {
        non_negative("friction", self.0.friction)?;
        non_negative("restitution", self.0.restitution)?;
        non_negative("rolling_resistance", self.0.rolling_resistance)?;
        non_negative("spinning_resistance", self.0.spinning_resistance.unwrap_or(0.0))?;
        finite("surface_velocity", self.0.surface_velocity.to_array()).map(drop)
    }

    /// The same on a piece that has been turned or mirrored.
    pub(super) fn turned(self, turn: DMatrix) -> Self {
        self.surface_velocity(narrow(turn * widen(self.0.surface_velocity)))
    }

    pub(crate) fn mixed_into(&self, hash: u64) -> u64 {
        let MaterialSettings {
            friction,
            restitution,
            rolling_resistance,
            spinning_resistance,
            surface_velocity,
            friction_rule,
            restitution_rule,
        } = self.0;
        let rules =
            [friction_rule, restitution_rule].each(|rule| rule.map_or(0, |rule| 1 + rule as u64));
        let numbers = [friction, restitution, rolling_resistance].into_iter();
        let hash = rules.into_iter().fold(hash, mix);
        let hash = mix_numbers(hash, numbers.chain(surface_velocity.to_array()));
        spinning_resistance.map_or(mix(hash, u64::MAX), |own| mix_numbers(hash, [own]))
    }

    #[inline(always)]
    pub(crate) fn friction_with(&self, Self(other): &Self) -> f32 {
        let rule = self.0.friction_rule.max(other.friction_rule);
        rule.unwrap_or(Combine::GeometricMean).of(self.0.friction, other.friction)
    }

    #[inline(always)]
    pub(crate) fn restitution_with(&self, Self(other): &Self) -> f32 {
        let rule = self.0.restitution_rule.max(other.restitution_rule);
        rule.unwrap_or(Combine::Max).of(self.0.restitution, other.restitution)
    }

    /// The coefficients against rolling and against spinning.
    #[inline(always)]
    pub(crate) fn resistances_with(&self, other: &Self) -> [f32; 2] {
        let [a, b] = [self.0, other.0].each(|own| {
            [own.rolling_resistance, own.spinning_resistance.unwrap_or(own.rolling_resistance)]
        });
        [a[0].max(b[0]), a[1].max(b[1])]
    }
}
