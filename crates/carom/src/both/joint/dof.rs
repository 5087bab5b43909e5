//! What one coordinate of a joint may do, and what drives it.

use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, amount, finite, non_negative};

/// As good as no bound on a force.
const STRONGEST: f32 = 1e30;

/// Drives a coordinate with a force, or a torque where it turns, up to a limit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motor(pub(crate) MotorSettings);

/// What a [`Motor`] was told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MotorSettings {
    /// The coordinate that it drives to, if it is a servo.
    pub position: Option<f32>,
    /// The speed that it drives to, or a servo's top speed.
    pub speed: f32,
    /// The most force or torque that it gives.
    pub max_force: f32,
    /// Seconds in which a servo closes most of what is left.
    pub response: f32,
}

impl Motor {
    /// Drives to a speed. At a speed of zero it is a brake.
    pub fn speed(speed: f32, max_force: f32) -> Self {
        let max_force = max_force.clamp(-STRONGEST, STRONGEST);
        Self(MotorSettings { position: None, speed, max_force, response: 0.0 })
    }

    /// A servo, which drives to a coordinate as quickly as it can stop there. On a ball joint, zero
    /// is the rotation that it aims for.
    pub fn position(position: f32, max_force: f32) -> Self {
        Self(MotorSettings { position: Some(position), ..Self::speed(LARGEST, max_force).0 })
    }

    /// A servo's top speed.
    pub fn max_speed(self, speed: f32) -> Self {
        Self(MotorSettings { speed: speed.clamp(-LARGEST, LARGEST), ..self.0 })
    }

    /// Softens a servo: its speed is at most the way that is left, over this many seconds.
    pub fn response(self, seconds: f32) -> Self {
        Self(MotorSettings { response: seconds, ..self.0 })
    }

    /// What it was told.
    pub fn settings(&self) -> MotorSettings {
        self.0
    }

    fn check(&self) -> Result<()> {
        let MotorSettings { position, speed, max_force, response } = self.0;
        finite("speed", [speed])?;
        if let Some(position) = position {
            finite("position", [position])?;
            non_negative("max_speed", speed)?;
        }
        non_negative("response", response)?;
        strength("max_force", max_force)
    }
}

/// Pulls a coordinate toward a target, and damps it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Spring(pub(crate) SpringSettings);

/// What a [`Spring`] was told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpringSettings {
    /// Whether the two numbers are hertz and a damping ratio.
    pub is_by_frequency: bool,
    /// Its stiffness, or its frequency.
    pub stiffness: f32,
    /// Its damping, or its damping ratio.
    pub damping: f32,
    /// The coordinate at which it is at rest.
    pub target: Option<f32>,
}

impl Spring {
    /// A spring on which the two bodies alone swing at this frequency, whatever their masses. A
    /// damping ratio of 1 is the least that does not overshoot.
    pub fn frequency(hertz: f32, damping_ratio: f32) -> Self {
        Self(SpringSettings { is_by_frequency: true, ..Self::stiffness(hertz, damping_ratio).0 })
    }

    /// A spring with this force for each unit of stretch, and this for each unit of speed.
    pub fn stiffness(stiffness: f32, damping: f32) -> Self {
        Self(SpringSettings { is_by_frequency: false, stiffness, damping, target: None })
    }

    /// The coordinate at which it is at rest. The default is zero, or a distance joint's length.
    pub fn target(self, coordinate: f32) -> Self {
        Self(SpringSettings { target: Some(coordinate), ..self.0 })
    }

    /// What it was told.
    pub fn settings(&self) -> SpringSettings {
        self.0
    }

    fn check(&self) -> Result<()> {
        let SpringSettings { is_by_frequency, stiffness, damping, target } = self.0;
        finite("target", [target.unwrap_or(0.0)])?;
        if is_by_frequency {
            return non_negative("frequency", stiffness)
                .and(non_negative("damping_ratio", damping))
                .map(drop);
        }
        strength("stiffness", stiffness).and(strength("damping", damping))
    }
}

/// A degree of freedom of a joint: free, locked or limited, and what drives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Dof(pub(crate) DofSettings);

/// What a [`Dof`] was told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DofSettings {
    /// The least and the most of its coordinate. They are equal where it is locked, and ±10⁹ where
    /// there is no limit.
    pub limits: [f32; 2],
    /// Its motor.
    pub motor: Option<Motor>,
    /// Its spring.
    pub spring: Option<Spring>,
    /// The force or torque that it takes to move.
    pub friction: f32,
}

impl Default for Dof {
    fn default() -> Self {
        Self::FREE
    }
}

impl Dof {
    /// It moves as it likes.
    pub const FREE: Self =
        Self(DofSettings { limits: [-LARGEST, LARGEST], motor: None, spring: None, friction: 0.0 });

    /// It stays at zero.
    pub const LOCKED: Self = Self(DofSettings { limits: [0.0; 2], ..Self::FREE.0 });

    /// It moves between two limits, of which either may be infinite. Angles count whole turns.
    pub fn limited(low: f32, high: f32) -> Self {
        Self::FREE.limits(low, high)
    }

    /// The same, with other limits.
    pub fn limits(self, low: f32, high: f32) -> Self {
        Self(DofSettings { limits: [low, high].each(|own| own.clamp(-LARGEST, LARGEST)), ..self.0 })
    }

    /// Gives it a motor, or takes that away.
    pub fn motor(self, motor: impl Into<Option<Motor>>) -> Self {
        Self(DofSettings { motor: motor.into(), ..self.0 })
    }

    /// Gives it a spring, or takes that away.
    pub fn spring(self, spring: impl Into<Option<Spring>>) -> Self {
        Self(DofSettings { spring: spring.into(), ..self.0 })
    }

    /// The force or torque that it takes to move.
    pub fn friction(self, friction: f32) -> Self {
        Self(DofSettings { friction, ..self.0 })
    }

    /// What it was told.
    pub fn settings(&self) -> DofSettings {
        self.0
    }

    #[inline(always)]
    pub(crate) fn is_locked(&self) -> bool {
        self.0.limits[0] == self.0.limits[1]
    }

    /// `name` is what the limits were given as.
    pub(super) fn check(&self, name: &'static str) -> Result<()> {
        let DofSettings { limits, motor, spring, friction } = self.0;
        let [low, high] = finite(name, limits)?;
        if low > high {
            let problem = format_args!("must go from low to high, but go from {low} to {high}");
            return Err(Error::invalid(name, problem));
        }
        motor.iter().try_for_each(Motor::check)?;
        spring.iter().try_for_each(Spring::check)?;
        strength("friction", friction)
    }
}

fn strength(argument: &'static str, value: f32) -> Result<()> {
    match amount(argument, [value])? {
        [value] if value >= 0.0 => Ok(()),
        _ => Err(Error::invalid(argument, format_args!("must not be negative, but is {value}"))),
    }
}
