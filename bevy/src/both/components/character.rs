//! A body that walks.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use serde::{Deserialize, Serialize};

use super::dim::Vector;
use super::{RigidBody, engine};

/// Makes a body a character, whatever its [`RigidBody`] says. It stays upright, slides along walls,
/// climbs steps and rides platforms. It jumps through [`Physics`](super::super::Physics::try_jump).
///
/// `None` is a default that follows the world's gravity and unit of length, or no limit.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigidBody, Footing)]
pub struct Character {
    /// The velocity that it wants.
    pub walk: Vector,
    /// Which way is up. With zero it walks in any direction, as in a game seen from above.
    pub up: Option<Vector>,
    /// The steepest ground, in radians. The default is 50 degrees.
    pub max_slope: f32,
    /// The highest step that it walks up or down. The default is 0.3 m.
    pub step_height: Option<f32>,
    /// How hard it pushes, as an acceleration. The default is three times gravity.
    pub strength: Option<f32>,
    /// How fast a knockback slows on the ground. The default is gravity.
    pub braking: Option<f32>,
    /// Whether other bodies neither move it nor feel its weight.
    pub immovable: bool,
    /// How fast it speeds up, stops and turns on the ground.
    pub acceleration: Option<f32>,
    /// The same in the air.
    pub air_acceleration: Option<f32>,
    /// Makes ice slippery: how many times the ground's friction its feet can use.
    pub traction: Option<f32>,
    /// The fastest that gravity makes it fall.
    pub fall_speed: Option<f32>,
    /// The same while it walks against a wall.
    pub wall_slide_speed: Option<f32>,
    /// Seconds after it has run off a ledge in which it can still jump.
    pub coyote_time: f32,
    /// How far it is moved aside where a jump would only clip a ceiling.
    pub corner_correction: f32,
}

/// Copies the options that have the same name and type on both sides.
macro_rules! options {
    ($($field:ident),*) => {
        impl Default for Character {
            fn default() -> Self {
                let gait = engine::GaitSettings::default();
                Self { walk: Vector::ZERO, up: None, $($field: gait.$field),* }
            }
        }

        impl Character {
            pub(crate) fn gait(&self) -> engine::Gait {
                let mut gait = engine::GaitSettings::default();
                $(gait.$field = self.$field;)*
                self.up.into_iter().fold(gait.into(), engine::Gait::up)
            }
        }
    };
}

options! {
    max_slope, step_height, strength, braking, immovable, acceleration, air_acceleration, traction,
    fall_speed, wall_slide_speed, coyote_time, corner_correction
}

/// What a character touched in the last step. The plugin writes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Footing {
    /// What it stands on.
    pub ground: Option<Touch>,
    /// What it walks against.
    pub wall: Option<Touch>,
    /// What its head has met.
    pub ceiling: Option<Touch>,
    /// Seconds since it last stood.
    pub air_time: f32,
}

impl Footing {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }
}

/// A surface that a character touches.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Touch {
    /// The entity of its collider.
    pub collider: Entity,
    /// The entity of its body.
    pub body: Entity,
    /// Where they touch.
    pub point: Vector,
    /// The unit normal of the surface.
    pub normal: Vector,
}
