//! The settings of a world.

use super::World;
use super::dim::{DIM, Vector};
use super::state::State;
use crate::base::error::{Error, Result, finite, positive};
use crate::base::tuning::Tuning;

/// Timesteps and units outside these ranges overflow or vanish in `f32`.
const TIMESTEPS: std::ops::RangeInclusive<f32> = 1e-6..=10.0;
const UNITS: std::ops::RangeInclusive<f32> = 1e-6..=1e6;
const MOST_SUBSTEPS: u32 = 64;

/// The settings of a world. [`World::builder`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WorldBuilder {
    gravity: Vector,
    units_per_meter: f32,
    timestep: f32,
    substeps: u32,
    sleep: bool,
    max_steps_per_frame: u32,
}

impl Default for WorldBuilder {
    fn default() -> Self {
        Self {
            gravity: Vector::ZERO,
            units_per_meter: 1.0,
            timestep: 1.0 / 60.0,
            substeps: 4,
            sleep: true,
            max_steps_per_frame: 8,
        }
    }
}

impl WorldBuilder {
    /// In world units a second squared. The default is none.
    pub fn gravity(self, gravity: impl Into<[f32; DIM]>) -> Self {
        Self { gravity: Vector::from_array(gravity.into()), ..self }
    }

    /// Scales the tolerances that are in metres: 16 for a game in pixels with 16 to the metre. The
    /// default is 1.
    pub fn units_per_meter(self, units_per_meter: f32) -> Self {
        Self { units_per_meter, ..self }
    }

    /// The length of a step in seconds. The default is 1/60.
    pub fn timestep(self, timestep: f32) -> Self {
        Self { timestep, ..self }
    }

    /// The fewest times that resting contacts are solved in a step. An island that needs more gets
    /// more, and tunnelling does not depend on it. The default is 4.
    pub fn substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    /// Whether bodies at rest may sleep, and then cost nothing. The default is true.
    pub fn sleep(self, sleep: bool) -> Self {
        Self { sleep, ..self }
    }

    /// The most steps that [`World::advance`] takes at once. The rest of a longer frame is
    /// dropped, so that a slow frame never makes the next one slower. The default is 8.
    pub fn max_steps_per_frame(self, max_steps_per_frame: u32) -> Self {
        Self { max_steps_per_frame, ..self }
    }

    /// An empty world with these settings.
    pub fn build(self) -> Result<World> {
        self.checked().map(Self::build_unchecked)
    }

    pub(super) fn checked(self) -> Result<Self> {
        finite("gravity", self.gravity.to_array())?;
        within("timestep", positive("timestep", self.timestep)?, TIMESTEPS)?;
        within("units_per_meter", positive("units_per_meter", self.units_per_meter)?, UNITS)?;
        within("substeps", self.substeps, 1..=MOST_SUBSTEPS)?;
        within("max_steps_per_frame", self.max_steps_per_frame, 1..=u32::MAX)?;
        Ok(self)
    }

    pub(super) fn tuning(self) -> Tuning {
        Tuning::new(self.timestep, self.substeps, self.units_per_meter)
    }

    pub(super) fn build_unchecked(self) -> World {
        World::from_state(
            State::new(self.tuning(), self.gravity, self.sleep),
            self.max_steps_per_frame,
        )
    }
}

fn within<T: PartialOrd + std::fmt::Display>(
    argument: &'static str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let problem = format_args!("must be from {} to {}, but is {value}", range.start(), range.end());
    Err(Error::invalid(argument, problem))
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world in metres, with no gravity and 60 steps a second.
    pub fn new() -> Self {
        WorldBuilder::default().build_unchecked()
    }

    /// Settings for a new world.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }
}
