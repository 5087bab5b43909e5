//! What limits and drives one coordinate of a joint.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::engine;

/// Drives a coordinate with a force, or a torque where it turns, up to a limit.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub struct Motor {
    /// The coordinate that it drives to, if it is a servo.
    pub position: Option<f32>,
    /// The speed that it drives to, or a servo's top speed.
    pub speed: f32,
    /// The most force or torque that it gives.
    pub max_force: f32,
    /// Seconds in which a servo closes most of what is left. Zero is as quickly as it can.
    pub response: f32,
}

impl Motor {
    /// Drives to a speed. At zero it is a brake.
    pub fn speed(speed: f32, max_force: f32) -> Self {
        Self::of(engine::Motor::speed(speed, max_force))
    }

    /// A servo, which drives to a coordinate.
    pub fn position(position: f32, max_force: f32) -> Self {
        Self::of(engine::Motor::position(position, max_force))
    }

    fn of(motor: engine::Motor) -> Self {
        let engine::MotorSettings { position, speed, max_force, response, .. } = motor.settings();
        Self { position, speed, max_force, response }
    }

    pub(crate) fn describe(self) -> engine::Motor {
        let motor = match self.position {
            Some(goal) => engine::Motor::position(goal, self.max_force).max_speed(self.speed),
            None => engine::Motor::speed(self.speed, self.max_force),
        };
        motor.response(self.response)
    }
}

/// Pulls a coordinate toward a target, and damps it.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub struct Spring {
    /// Whether the next two are hertz and a damping ratio.
    pub is_by_frequency: bool,
    /// The force for each unit of stretch.
    pub stiffness: f32,
    /// The force for each unit of speed.
    pub damping: f32,
    /// The coordinate at which it rests. The default is zero, or a distance joint's length.
    pub target: Option<f32>,
}

impl Spring {
    /// A spring on which the two bodies alone swing at this frequency, whatever their masses.
    pub fn frequency(hertz: f32, damping_ratio: f32) -> Self {
        Self { is_by_frequency: true, ..Self::stiffness(hertz, damping_ratio) }
    }

    /// A spring with this force for each unit of stretch, and this for each unit of speed.
    pub fn stiffness(stiffness: f32, damping: f32) -> Self {
        Self { is_by_frequency: false, stiffness, damping, target: None }
    }

    fn of(spring: engine::Spring) -> Self {
        let engine::SpringSettings { is_by_frequency, stiffness, damping, target, .. } =
            spring.settings();
        Self { is_by_frequency, stiffness, damping, target }
    }

    pub(crate) fn describe(self) -> engine::Spring {
        let new = if self.is_by_frequency {
            engine::Spring::frequency
        } else {
            engine::Spring::stiffness
        };
        self.target.into_iter().fold(new(self.stiffness, self.damping), engine::Spring::target)
    }
}

/// A degree of freedom of a joint: what one axis of its frame may do.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub struct Dof {
    /// The least and the most of its coordinate. Where they are equal it is locked.
    pub limits: [f32; 2],
    /// Its motor.
    pub motor: Option<Motor>,
    /// Its spring.
    pub spring: Option<Spring>,
    /// The force or torque that it takes to move.
    pub friction: f32,
}

impl Dof {
    /// It moves as it likes.
    pub const FREE: Self = Self::limited(f32::MIN, f32::MAX);

    /// It moves between two limits.
    pub const fn limited(low: f32, high: f32) -> Self {
        Self { limits: [low, high], motor: None, spring: None, friction: 0.0 }
    }

    pub(crate) fn of(dof: engine::Dof) -> Self {
        let engine::DofSettings { limits, motor, spring, friction, .. } = dof.settings();
        Self { limits, motor: motor.map(Motor::of), spring: spring.map(Spring::of), friction }
    }

    pub(crate) fn describe(self) -> engine::Dof {
        engine::Dof::limited(self.limits[0], self.limits[1])
            .motor(self.motor.map(Motor::describe))
            .spring(self.spring.map(Spring::describe))
            .friction(self.friction)
    }
}
