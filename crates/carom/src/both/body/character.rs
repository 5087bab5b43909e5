//! What a character can walk on, what it wants, and what it touches.

use arrayvec::ArrayVec;

use super::Part;
use super::dim::{DIM, DVector, Vector, narrow, widen};
use crate::base::error::{Error, Result, finite, non_negative};
use crate::base::id::BodyId;

/// In metres.
const STEP_HEIGHT: f32 = 0.3;

/// In metres a second squared: a character can push about three times its own weight.
const STRENGTH: f32 = 30.0;

/// What a character can walk on, and which way is up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Gait {
    pub(crate) up: Option<Vector>,
    pub(crate) max_slope: f32,
    pub(crate) step_height: Option<f32>,
    pub(crate) strength: Option<f32>,
}

impl Default for Gait {
    fn default() -> Self {
        Self { up: None, max_slope: 50_f32.to_radians(), step_height: None, strength: None }
    }
}

impl Gait {
    /// Which way is up. The default is against gravity. With a zero vector, or with no gravity, as
    /// in a game seen from above, it walks in any direction and every surface is a wall.
    pub fn up(self, up: impl Into<[f32; DIM]>) -> Self {
        Self { up: Some(Vector::from_array(up.into())), ..self }
    }

    /// The steepest ground, in radians below a right angle. The default is 50 degrees.
    pub fn max_slope(self, radians: f32) -> Self {
        Self { max_slope: radians, ..self }
    }

    /// The highest step that it walks up or down, in world units. The default is 0.3 m.
    pub fn step_height(self, height: f32) -> Self {
        Self { step_height: Some(height), ..self }
    }

    /// How hard it pushes dynamic bodies: the force is this acceleration times its own mass. The
    /// default is 30 m/s².
    pub fn strength(self, acceleration: f32) -> Self {
        Self { strength: Some(acceleration), ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        self.up.map(|up| finite("up", up.to_array())).transpose()?;
        self.step_height.map(|height| non_negative("step_height", height)).transpose()?;
        self.strength.map(|strength| non_negative("strength", strength)).transpose()?;
        if non_negative("max_slope", self.max_slope)? >= std::f32::consts::FRAC_PI_2 {
            let problem = format_args!("must be below π/2 radians, but is {}", self.max_slope);
            return Err(Error::invalid("max_slope", problem));
        }
        Ok(self)
    }

    /// A unit vector, or zero where there is no up.
    pub(crate) fn up_under(&self, gravity: Vector) -> Vector {
        narrow(widen(self.up.unwrap_or(-gravity)).normalize_or_zero())
    }

    pub(crate) fn step_height_at(&self, units_per_meter: f32) -> f32 {
        self.step_height.unwrap_or(STEP_HEIGHT * units_per_meter)
    }

    pub(crate) fn strength_at(&self, units_per_meter: f32) -> f32 {
        self.strength.unwrap_or(STRENGTH * units_per_meter)
    }
}

/// A surface that a character touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touched {
    /// What it belongs to.
    pub part: Part,
    /// A point at which they touch.
    pub point: Vector,
    /// The same, whatever the world's origin.
    pub absolute_point: DVector,
    /// The unit normal, toward the character.
    pub normal: Vector,
}

/// What a character touched in its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// What it stands on now.
    pub ground: Option<Touched>,
    /// The last wall, or slope that is too steep, that it touched on the way.
    pub wall: Option<Touched>,
    /// The last ceiling that it touched on the way.
    pub ceiling: Option<Touched>,
    /// Seconds since it left the ground; 0 while it stands.
    pub air_time: f32,
}

impl Footing {
    /// The same, with its points counted from `origin`.
    pub(crate) fn seen_from(self, origin: DVector) -> Self {
        let [ground, wall, ceiling] = [self.ground, self.wall, self.ceiling].map(|own| {
            own.map(|own| Touched { point: narrow(own.absolute_point - origin), ..own })
        });
        Self { ground, wall, ceiling, ..self }
    }
}

/// What a character keeps from one step to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Character {
    pub(crate) gait: Gait,
    pub(crate) walk: Vector,
    /// The rest of its velocity: that of its ground, or of its jump or fall.
    pub(crate) drift: Vector,
    pub(crate) footing: Footing,
    /// Whether it stands and has not jumped since, so that it follows the ground down.
    pub(crate) stands: bool,
    /// Whether it is to drop through the one-way platform that it stands on.
    pub(crate) drops: bool,
    /// The dynamic bodies that stood in its way as the last step ended, and the way into each.
    pub(crate) leaning: ArrayVec<(BodyId, Vector), 4>,
}

impl Character {
    /// Gives it a velocity on top of its walk, which lasts until it stands again.
    pub(crate) fn launch(&mut self, velocity: Vector) {
        (self.drift, self.stands) = (velocity, false);
    }
}
