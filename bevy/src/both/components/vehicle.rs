//! A chassis on real wheels.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use serde::{Deserialize, Serialize};

use super::body::RigidBody;
use super::dim::{FORWARD, Vector};

/// Puts wheels on a dynamic body, each a [child](super::super::RigPart) on a wheel joint. It is tuned to the
/// mass that the body then has, and driven by its [`Controls`].
///
/// In 3D, wheels in one line make a bike, which is balanced as a rider would.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigidBody, Controls)]
pub struct Vehicle {
    /// Its wheels.
    pub wheels: Vec<Wheel>,
    /// The chassis's own forward. The default is -z in 3D, and +x in 2D. Its up is +y.
    pub forward: Vector,
    /// The frequency and the damping ratio with which it bounces. The default is 1.8 and 0.6.
    pub suspension: Option<[f32; 2]>,
    /// How far a wheel can rise and drop. The default is half its radius.
    pub travel: Option<f32>,
    /// The acceleration of full throttle, and the top speed. The default is 5 m/s² up to 50 m/s.
    pub engine: Option<[f32; 2]>,
    /// The deceleration of the brakes. The default is 10 m/s².
    pub brakes: Option<f32>,
    /// The angle of full steering. The default is 0.6.
    pub steering: Option<f32>,
    /// The friction of its tyres. The default is 1.5.
    pub grip: Option<f32>,
}

impl Default for Vehicle {
    fn default() -> Self {
        Self::new([])
    }
}

impl Vehicle {
    /// With these wheels, and every default.
    pub fn new(wheels: impl IntoIterator<Item = Wheel>) -> Self {
        let (wheels, forward) = (wheels.into_iter().collect(), FORWARD);
        let (suspension, travel, engine, brakes, steering, grip) = Default::default();
        Self { wheels, forward, suspension, travel, engine, brakes, steering, grip }
    }
}

/// One wheel of a [`Vehicle`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub struct Wheel {
    /// Its place on the chassis, as the vehicle stands at rest.
    pub hub: Vector,
    /// Its radius.
    pub radius: f32,
    /// In 3D, makes it a cylinder of this width in place of a ball.
    pub width: Option<f32>,
    /// Whether the engine turns it. If no wheel is driven, all are.
    pub driven: bool,
    /// Whether the steering turns it, in 3D.
    pub steered: bool,
}

impl Wheel {
    /// A wheel that is not steered.
    pub fn new(hub: Vector, radius: f32) -> Self {
        Self { hub, radius, width: None, driven: false, steered: false }
    }
}

/// What the driver of a [`Vehicle`] does. Each number is cut back to its range.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// From -1, for reverse, to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From -1, for right, to 1.
    pub steer: f32,
}
