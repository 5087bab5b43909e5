//! What a volume does to the bodies inside it: it pulls them, floats them or carries them.

use std::collections::{BTreeMap, BTreeSet};

use super::dim::{DIM, DVector, Vector, narrow, widen};
use crate::base::digest::{mix, mix_numbers};
use crate::base::error::{Result, finite, non_negative, positive, positive_amount};

/// Gravity of a place or of one body, in place of the world's.
///
/// ```
/// use carom::d2::{Body, Collider, Gravity, Shape, World};
///
/// let mut world = World::new();
/// let pull = Gravity::toward([0.0, 0.0], 10.0).inverse_square(5.0);
/// let reach = Collider::new(Shape::ball(50.0)?).gravity_field(pull);
/// world.add(Body::fixed(Shape::ball(5.0)?).with(reach))?;
/// assert_eq!(world.gravity_at([10.0, 0.0])?, [-2.5, 0.0].into());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Gravity(pub(crate) GravitySettings);

/// What a [`Gravity`] has been told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GravitySettings {
    /// The acceleration, if it is the same everywhere.
    pub acceleration: Vector,
    /// Otherwise, the point that it pulls toward and how hard.
    pub toward: Option<(Vector, f32)>,
    /// The distance at which it is that hard, if it fades.
    pub inverse_square: Option<f32>,
    /// Among fields that overlap, only the highest count.
    pub priority: i32,
    /// Whether it comes on top of other gravity.
    pub additive: bool,
}

impl Gravity {
    /// The same acceleration everywhere. Zero is weightlessness.
    pub fn uniform(acceleration: impl Into<[f32; DIM]>) -> Self {
        Self(GravitySettings {
            acceleration: Vector::from_array(acceleration.into()),
            toward: None,
            inverse_square: None,
            priority: 0,
            additive: false,
        })
    }

    /// An acceleration of this `strength` toward a point, at any distance. A negative one repels.
    pub fn toward(point: impl Into<[f32; DIM]>, strength: f32) -> Self {
        let toward = Some((Vector::from_array(point.into()), strength));
        Self(GravitySettings { toward, ..Self::uniform(Vector::ZERO).0 })
    }

    /// Makes a pull toward a point that of a solid ball of this `radius`: full on its surface,
    /// fading with the square of the distance outside, and falling evenly to zero inside.
    pub fn inverse_square(self, radius: f32) -> Self {
        Self(GravitySettings { inverse_square: Some(radius), ..self.0 })
    }

    /// Where fields overlap, those of the highest priority add up and the rest are left out. The
    /// default is 0.
    pub fn priority(self, priority: i32) -> Self {
        Self(GravitySettings { priority, ..self.0 })
    }

    /// Makes it come on top of the gravity that would act without it, as an updraught or a magnet
    /// does.
    pub fn additive(self, additive: bool) -> Self {
        Self(GravitySettings { additive, ..self.0 })
    }

    /// What it has been told.
    pub fn settings(&self) -> GravitySettings {
        self.0
    }

    pub(crate) fn check(&self) -> Result<()> {
        finite("acceleration", self.0.acceleration.to_array())?;
        if let Some((point, strength)) = self.0.toward {
            finite("toward", point.to_array())?;
            finite("strength", [strength])?;
        }
        self.0.inverse_square.map(|radius| positive("inverse_square", radius)).transpose().map(drop)
    }

    /// The acceleration at a point, both in its own axes.
    pub(crate) fn at(&self, point: DVector) -> Vector {
        let Some((center, strength)) = self.0.toward else { return self.0.acceleration };
        let (inward, distance) = (widen(center) - point).normalize_and_length();
        let share = match self.0.inverse_square.map(|radius| distance / f64::from(radius)) {
            _ if distance == 0.0 => 0.0,
            Some(radii) => radii.min((radii * radii).recip()),
            None => 1.0,
        };
        narrow(inward * (share * f64::from(strength)))
    }

    pub(crate) fn digest(&self, hash: u64) -> u64 {
        let GravitySettings { acceleration, toward, inverse_square, priority, additive } = self.0;
        let (point, strength) = toward.unwrap_or_default();
        let vectors = acceleration.to_array().into_iter().chain(point.to_array());
        let hash = mix_numbers(hash, vectors.chain([strength, inverse_square.unwrap_or(0.0)]));
        mix(hash, u64::from(priority.cast_unsigned()) << 1 | u64::from(additive))
    }
}

/// A liquid that fills a collider.
///
/// ```
/// use carom::d2::{Body, Collider, Shape, Water, World};
///
/// let mut world = World::builder().gravity([0.0, -10.0]).build()?;
/// let sea = Collider::new(Shape::half_space([0.0, 1.0])?).water(Water::new(1000.0));
/// world.add(Body::fixed(sea))?;
/// let raft = world.add(Body::dynamic(Collider::new(Shape::cuboid([2.0, 0.2])?).density(250.0)))?;
/// (0..600).for_each(|_| _ = world.step());
/// assert!((world.body(raft).unwrap().immersion() - 0.25).abs() < 1e-3);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Water(pub(crate) WaterSettings);

/// What a [`Water`] has been told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaterSettings {
    /// Mass for each unit of area or volume.
    pub density: f32,
    /// The rate at which a floating body loses velocity.
    pub drag: f32,
    /// The rate at which it loses spin.
    pub angular_drag: f32,
    /// How it flows, in the collider's axes.
    pub current: Vector,
}

impl Water {
    /// Still water, in the units of a [collider's density](super::Collider::density).
    pub fn new(density: f32) -> Self {
        Self(WaterSettings { density, drag: 3.0, angular_drag: 3.0, current: Vector::ZERO })
    }

    /// The force against a body is this rate times the mass that it displaces times its velocity
    /// through the water. The default is 3 a second.
    pub fn drag(self, rate: f32) -> Self {
        Self(WaterSettings { drag: rate, ..self.0 })
    }

    /// The same against its spin.
    pub fn angular_drag(self, rate: f32) -> Self {
        Self(WaterSettings { angular_drag: rate, ..self.0 })
    }

    /// How it flows, in the collider's axes. The default is zero.
    pub fn current(self, velocity: impl Into<[f32; DIM]>) -> Self {
        Self(WaterSettings { current: Vector::from_array(velocity.into()), ..self.0 })
    }

    /// What it has been told.
    pub fn settings(&self) -> WaterSettings {
        self.0
    }

    fn check(&self) -> Result<()> {
        positive_amount("density", self.0.density)?;
        non_negative("drag", self.0.drag)?;
        non_negative("angular_drag", self.0.angular_drag)?;
        finite("current", self.0.current.to_array()).map(drop)
    }

    fn digest(&self, hash: u64) -> u64 {
        let WaterSettings { density, drag, angular_drag, current } = self.0;
        mix_numbers(hash, [density, drag, angular_drag].into_iter().chain(current.to_array()))
    }
}

/// All that one collider does to what is inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Field {
    pub(crate) gravity: Option<Gravity>,
    pub(crate) water: Option<Water>,
    pub(crate) carries: bool,
}

impl Field {
    pub(crate) fn check(&self) -> Result<()> {
        self.gravity.iter().try_for_each(Gravity::check)?;
        self.water.iter().try_for_each(Water::check)
    }

    pub(crate) fn digest(&self, hash: u64) -> u64 {
        let hash = self.gravity.map_or(mix(hash, 0), |own| own.digest(hash));
        mix(self.water.map_or(mix(hash, 0), |own| own.digest(hash)), self.carries.into())
    }
}

/// Where a world's fields are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    /// The colliders that have one, and some that had one when the last step began.
    pub(crate) colliders: BTreeSet<u32>,
    /// The bodies with a gravity of their own, each with the absolute position that it counts from.
    pub(crate) own_gravity: BTreeMap<u32, (Gravity, DVector)>,
    /// Whether there were any in the last step, so that a body may still remember one.
    pub(crate) had_any: bool,
}
