//! How a character moves, and the move that it is in.

use super::dim::engine::{self, Gait, GaitSettings};
use super::dim::{DIM, Vector};
use crate::keys::{object, unless};

/// Has `$declare` declare an object that also has the options of a gait.
macro_rules! with_gait {
    ($declare:ident; $($object:tt)*) => { $declare! { $($object)*
        options apply_gait(Gait), record_gait(own: &GaitSettings) {
            /// A character's up. The default is against gravity.
            up: Vector => own.up.map(Vector::from),
            /// The steepest ground for a character, in radians. The default is 50 degrees.
            #[schema(range(min = 0))]
            max_slope: f32 => unless(own.max_slope, GaitSettings::default().max_slope),
            /// The highest step for a character.
            #[schema(range(min = 0))]
            step_height: f32 => own.step_height,
            /// How hard a character pushes, as an acceleration. The default is three times gravity.
            #[schema(range(min = 0))]
            strength: f32 => own.strength,
            /// How fast a character's knockback slows on the ground. The default is gravity.
            #[schema(range(min = 0))]
            braking: f32 => own.braking,
            /// Other bodies neither move this character nor feel its weight.
            immovable: bool = false => own.immovable,
            /// A character turns with the gravity of a field.
            upright: bool = true => own.upright,
            /// How fast a character takes up its walk on the ground. The default is at once.
            #[schema(range(min = 0))]
            acceleration: f32 => own.acceleration,
            /// The same in the air and in water.
            #[schema(range(min = 0))]
            air_acceleration: f32 => own.air_acceleration,
            /// A character's feet give it at most this times friction times gravity.
            #[schema(range(min = 0))]
            traction: f32 => own.traction,
            /// The fastest that gravity makes a character fall.
            #[schema(range(min = 0))]
            fall_speed: f32 => own.fall_speed,
            /// The same while it walks against a wall.
            #[schema(range(min = 0))]
            wall_slide_speed: f32 => own.wall_slide_speed,
            /// Seconds after leaving a ledge or a wall in which a character can still jump from it.
            #[schema(range(min = 0))]
            coyote_time: f32 = 0.0 => own.coyote_time,
            /// How far a character is moved aside to miss a corner.
            #[schema(range(min = 0))]
            corner_correction: f32 = 0.0 => own.corner_correction,
            /// The lift of water that covers a character, over its weight.
            #[schema(range(min = 0))]
            buoyancy: f32 => own.buoyancy,
        }
    }};
}

pub(super) use with_gait;

with_gait! { object;
    /// How a character moves from now on. A key that is left out takes its default.
    #[derive(Clone, Copy)]
    struct NewGait {}
}

object! {
    /// The move that a saved character is in the middle of.
    struct Stride {
        /// As much of its walk as it has taken up.
        pace: Option<Vector>,
        /// The part of its `velocity` that it has from its ground.
        carry: Option<Vector>,
        /// Seconds since it left the ground.
        #[schema(range(min = 0))]
        air_time: Option<f32>,
        /// It left by a jump.
        jumping: Option<bool>,
        /// The velocity at which it climbs.
        climb: Option<Vector>,
        /// Its friction with the ground that it has left.
        #[schema(range(min = 0))]
        friction: Option<f32>,
    }
}

impl Stride {
    pub(crate) fn of(own: engine::Stride) -> Option<Self> {
        unless(own, engine::Stride::default()).map(|own| Self {
            pace: unless(own.pace.into(), [0.0; DIM]),
            carry: unless(own.carry.into(), [0.0; DIM]),
            air_time: unless(own.air_time, 0.0),
            jumping: unless(own.jumping, false),
            climb: own.climb.map(Into::into),
            friction: own.friction,
        })
    }

    pub(crate) fn get(&self) -> engine::Stride {
        let mut own = engine::Stride::default();
        [own.pace, own.carry] = [self.pace, self.carry].map(|it| it.unwrap_or_default().into());
        (own.air_time, own.jumping) = (self.air_time.unwrap_or(0.0), self.jumping == Some(true));
        (own.climb, own.friction) = (self.climb.map(Into::into), self.friction);
        own
    }
}
