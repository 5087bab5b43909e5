//! Every tolerance of the step, in a file for each stage.
//!
//! A length is a share of the *thickness* of a pair, which is the least inner radius of its dynamic
//! colliders, up to a limit in metres that scales with the world's unit. Budgets are counts and
//! never wall time, so that results do not depend on the machine.

mod character;
mod constraint;
mod depenetration;
mod impacts;
mod joints;
mod narrow_phase;
mod proof;
mod rigs;
mod sleep;
mod solver;

pub(crate) use character::*;
pub(crate) use constraint::*;
pub(crate) use depenetration::*;
pub(crate) use impacts::*;
pub(crate) use joints::*;
pub(crate) use narrow_phase::*;
pub(crate) use proof::*;
pub(crate) use rigs::*;
pub(crate) use sleep::*;
pub(crate) use solver::*;

/// A world's settings, and the limits of its tolerances in its own units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub(crate) timestep: f32,
    pub(crate) substeps: u32,
    pub(crate) units_per_meter: f32,
    pub(crate) margin: f32,
    pub(crate) slop: f32,
    pub(crate) push_speed: f32,
    pub(crate) rest_speed: f32,
}

impl Tuning {
    pub(crate) fn new(timestep: f32, substeps: u32, units_per_meter: f32) -> Self {
        Self {
            timestep,
            substeps,
            units_per_meter,
            margin: MARGIN.0 * units_per_meter,
            slop: SLOP.0 * units_per_meter,
            push_speed: PUSH_SPEED * units_per_meter,
            rest_speed: REST_SPEED.0 * units_per_meter,
        }
    }

    #[inline(always)]
    pub(crate) fn margin_at(&self, thickness: f32) -> f32 {
        self.margin.min(MARGIN.1 * thickness)
    }

    /// Pieces with no contact between them are surely this far apart.
    #[inline(always)]
    pub(crate) fn clearance_at(&self, thickness: f32) -> f32 {
        (1.0 - DRIFT) * self.margin_at(thickness)
    }

    /// The tolerances of a pair whose centres are `far` apart on one axis.
    #[inline(always)]
    pub(crate) fn tolerance(&self, thickness: f32, has_ball: bool, far: f32) -> Tolerance {
        let margin = self.margin_at(thickness);
        let finest = (ROUNDING * far).min(self.slop).min(DRIFT * margin);
        let slop = (SLOP.1 * thickness).max(finest).min(self.slop);
        let graze = if has_ball { (BALL_GRAZE * thickness).max(finest).min(slop) } else { slop };
        Tolerance { margin, slop, graze }
    }

    #[inline(always)]
    pub(crate) fn rest_speed_at(&self, outer_radius: f32) -> f32 {
        self.rest_speed.min(REST_SPEED.1 * outer_radius)
    }

    #[inline(always)]
    pub(crate) fn crush_depth(&self, allowance: f32) -> f32 {
        (CRUSH_DEPTH.0 * self.units_per_meter).min(CRUSH_DEPTH.1 * allowance)
    }
}

/// The tolerances of one pair.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tolerance {
    pub(crate) margin: f32,
    pub(crate) slop: f32,
    pub(crate) graze: f32,
}

crate::base::codec::plain!(Tolerance { margin, slop, graze });

impl Tolerance {
    #[inline(always)]
    pub(crate) fn drift(&self) -> f32 {
        DRIFT * self.margin
    }

    /// A touch ends at this separation, which is above the slop so that it does not flicker.
    #[inline(always)]
    pub(crate) fn parting(&self) -> f32 {
        0.5 * self.margin
    }
}
