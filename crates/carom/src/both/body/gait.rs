//! How a character moves.

use super::dim::{DIM, Vector, narrow, widen};
use crate::base::digest::{mix, mix_numbers};
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite, non_negative};

/// How a character moves: what it can walk on, how strong it is, and how it feels to steer.
///
/// ```
/// use carom::d2::Gait;
///
/// let nimble = Gait::default().acceleration(60.0).air_acceleration(30.0).fall_speed(20.0);
/// let forgiving = nimble.coyote_time(0.1).corner_correction(0.2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Gait(pub(crate) GaitSettings);

/// What a [`Gait`] has been told. `None` stands for a default that is no single number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GaitSettings {
    /// Which way is up.
    pub up: Option<Vector>,
    /// The steepest ground, in radians.
    pub max_slope: f32,
    /// The highest step that it walks up or down.
    pub step_height: Option<f32>,
    /// How hard it pushes, as an acceleration.
    pub strength: Option<f32>,
    /// How fast a knockback slows on the ground.
    pub braking: Option<f32>,
    /// Whether other bodies neither move it nor feel its weight.
    pub immovable: bool,
    /// Whether it turns with the gravity of a field.
    pub upright: bool,
    /// How fast it takes up its walk on the ground.
    pub acceleration: Option<f32>,
    /// The same in the air.
    pub air_acceleration: Option<f32>,
    /// How many times the ground's friction its feet can use.
    pub traction: Option<f32>,
    /// The fastest that gravity makes it fall.
    pub fall_speed: Option<f32>,
    /// The same while it walks against a wall.
    pub wall_slide_speed: Option<f32>,
    /// Seconds after it has left the ground in which it can still jump.
    pub coyote_time: f32,
    /// How far it is moved aside to miss a corner.
    pub corner_correction: f32,
    /// The lift of water that covers it, over its weight.
    pub buoyancy: Option<f32>,
}

impl Default for Gait {
    fn default() -> Self {
        Self(GaitSettings {
            up: None,
            max_slope: 50_f32.to_radians(),
            step_height: None,
            strength: None,
            braking: None,
            immovable: false,
            upright: true,
            acceleration: None,
            air_acceleration: None,
            traction: None,
            fall_speed: None,
            wall_slide_speed: None,
            coyote_time: 0.0,
            corner_correction: 0.0,
            buoyancy: None,
        })
    }
}

impl Gait {
    /// Which way is up. The default is against the gravity where it is. With a zero vector, or with
    /// no gravity, as in a game seen from above, it walks in any direction and every surface is a
    /// wall.
    pub fn up(self, up: impl Into<[f32; DIM]>) -> Self {
        Self(GaitSettings { up: Some(Vector::from_array(up.into())), ..self.0 })
    }

    /// The steepest ground, in radians below a right angle. The default is 50 degrees.
    pub fn max_slope(self, radians: f32) -> Self {
        Self(GaitSettings { max_slope: radians, ..self.0 })
    }

    /// The highest step that it walks up or down, in world units. The default is 0.3 m.
    pub fn step_height(self, height: f32) -> Self {
        Self(GaitSettings { step_height: Some(height), ..self.0 })
    }

    /// How hard it pushes where it walks: the force is this acceleration times its mass. The
    /// default is three times gravity, or 30 m/s² where there is none.
    pub fn strength(self, acceleration: f32) -> Self {
        Self(GaitSettings { strength: Some(acceleration), ..self.0 })
    }

    /// How fast a knockback slows on the ground, and so how firmly it stands when it is pushed. The
    /// default is gravity, or 10 m/s² where there is none.
    pub fn braking(self, acceleration: f32) -> Self {
        Self(GaitSettings { braking: Some(acceleration), ..self.0 })
    }

    /// Makes it a wall to dynamic bodies, characters, joints and explosions: they never move it,
    /// and do not feel its weight. It still pushes dynamic bodies by its strength, and the game's
    /// own calls still act on it.
    pub fn immovable(self, immovable: bool) -> Self {
        Self(GaitSettings { immovable, ..self.0 })
    }

    /// Whether it turns to stay upright where a field, or its own gravity, changes which way is up.
    /// The default is true.
    pub fn upright(self, upright: bool) -> Self {
        Self(GaitSettings { upright, ..self.0 })
    }

    /// How fast it speeds up, stops and turns on the ground. The default is at once.
    pub fn acceleration(self, acceleration: f32) -> Self {
        Self(GaitSettings { acceleration: Some(acceleration), ..self.0 })
    }

    /// The same in the air and in water. Zero is no control there. The default is what it had on
    /// the ground that it has left.
    pub fn air_acceleration(self, acceleration: f32) -> Self {
        Self(GaitSettings { air_acceleration: Some(acceleration), ..self.0 })
    }

    /// Makes ice slippery: its feet give it no more acceleration than this, times its friction with
    /// the ground, times gravity. 1 is as a crate slides. By default friction plays no part.
    pub fn traction(self, factor: f32) -> Self {
        Self(GaitSettings { traction: Some(factor), ..self.0 })
    }

    /// The fastest that gravity makes it fall. The default is no limit.
    pub fn fall_speed(self, speed: f32) -> Self {
        Self(GaitSettings { fall_speed: Some(speed), ..self.0 })
    }

    /// The fastest that it falls while it walks against a wall. The default is no limit.
    pub fn wall_slide_speed(self, speed: f32) -> Self {
        Self(GaitSettings { wall_slide_speed: Some(speed), ..self.0 })
    }

    /// Seconds after it has run off a ledge, or left a wall, in which it can still
    /// [jump](super::super::BodyMut::try_jump) from it. The default is 0.
    pub fn coyote_time(self, seconds: f32) -> Self {
        Self(GaitSettings { coyote_time: seconds, ..self.0 })
    }

    /// How far it is moved aside where a jump would only clip the corner of a ceiling, or, seen from
    /// above, where its walk would clip a door post. The default is 0.
    pub fn corner_correction(self, distance: f32) -> Self {
        Self(GaitSettings { corner_correction: distance, ..self.0 })
    }

    /// The lift of any water that covers it, over its weight: at 1.25 it floats with a fifth above
    /// the surface, and below 1 it sinks. The default follows its mass and the water's density.
    pub fn buoyancy(self, ratio: f32) -> Self {
        Self(GaitSettings { buoyancy: Some(ratio), ..self.0 })
    }

    /// What it has been told.
    pub fn settings(&self) -> GaitSettings {
        self.0
    }

    /// Its numbers, each with its name.
    fn amounts(&self) -> [(&'static str, Option<f32>); 12] {
        let own = &self.0;
        [
            ("max_slope", Some(own.max_slope)),
            ("step_height", own.step_height),
            ("strength", own.strength),
            ("braking", own.braking),
            ("acceleration", own.acceleration),
            ("air_acceleration", own.air_acceleration),
            ("traction", own.traction),
            ("fall_speed", own.fall_speed),
            ("wall_slide_speed", own.wall_slide_speed),
            ("coyote_time", Some(own.coyote_time)),
            ("corner_correction", Some(own.corner_correction)),
            ("buoyancy", own.buoyancy),
        ]
    }

    pub(crate) fn checked(self) -> Result<GaitSettings> {
        self.0.up.map(|up| finite("up", up.to_array())).transpose()?;
        for (name, amount) in self.amounts() {
            amount.map(|amount| non_negative(name, amount)).transpose()?;
        }
        if self.0.max_slope >= std::f32::consts::FRAC_PI_2 {
            let problem = format_args!("must be below π/2 radians, but is {}", self.0.max_slope);
            return Err(Error::invalid("max_slope", problem));
        }
        Ok(self.0)
    }

    pub(crate) fn digest(&self, hash: u64) -> u64 {
        let flags = [self.0.up.is_some(), self.0.immovable, self.0.upright].each(u64::from);
        let hash = mix_numbers(hash, self.0.up.unwrap_or_default().to_array());
        let amounts = self.amounts().map(|(_, amount)| amount.unwrap_or(-1.0));
        mix_numbers(flags.into_iter().fold(hash, mix), amounts)
    }
}

impl Default for GaitSettings {
    fn default() -> Self {
        Gait::default().0
    }
}

impl From<GaitSettings> for Gait {
    fn from(settings: GaitSettings) -> Self {
        Self(settings)
    }
}

impl GaitSettings {
    /// A unit vector, or zero where there is no up.
    pub(crate) fn up_under(&self, gravity: Vector) -> Vector {
        narrow(widen(self.up.unwrap_or(-gravity)).normalize_or_zero())
    }
}
