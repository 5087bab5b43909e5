//! Every tolerance of the step.
//!
//! A length is a share of the *thickness* of a pair, which is the least inner radius of its dynamic
//! colliders, up to a limit in metres that scales with the world's unit. Budgets are counts and
//! never wall time, so that results do not depend on the machine.

// The narrow phase.

/// Metres, and a share of the thickness: pairs closer than this are contacts.
const MARGIN: (f32, f32) = (0.02, 1.0);

/// Metres, and a share of the thickness: a separation up to this is a touch, and an overlap up to
/// this is a graze, which is how a box crosses a join that is not quite flush.
const SLOP: (f32, f32) = (0.002, 0.02);

/// A share of its radius: the graze of a ball, for which a graze of depth `d` is an error of
/// `sqrt(2 d / r)` in its normal. A cut of 89° is deeper.
const BALL_GRAZE: f32 = 2e-4;

/// A share of the coordinates: no tolerance is finer than positions are.
pub(crate) const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Steps: a bounce is dropped if what presses the pair together would end it sooner.
pub(crate) const SHORTEST_BOUNCE: f32 = 2.5;

/// A share of the slop: with nothing pressing, a bounce must travel this far in a step.
pub(crate) const SLOWEST_BOUNCE: f32 = 0.02;

/// Inside a crowd a restitution up to this, which returns 6% of the energy, counts as none.
pub(crate) const CROWD_RESTITUTION: f32 = 0.25;

/// Metres a second: overlap is pushed out no faster, so that spawning in overlap is no explosion.
const PUSH_SPEED: f32 = 3.0;

// The solver.

/// At the least effort a contact is a spring of this many hertz, or an eighth of the substep rate
/// if that is less.
pub(crate) const CONTACT_HERTZ: f32 = 30.0;

/// Its damping ratio: heavy, so that overlap eases out and never rings.
pub(crate) const CONTACT_DAMPING: f32 = 10.0;

/// Shares of the thickness by which a contact may sag: in a small calm island, and at most.
pub(crate) const CALM_SAG: f32 = 0.01;
pub(crate) const STIRRED_SAG: f32 = 0.3;

/// An island of more bodies may sag more, by the root of their number.
pub(crate) const SMALL_ISLAND: u32 = 64;

/// Each level of effort doubles the substeps, up to this many times.
pub(crate) const TOP_LEVEL: u8 = 5;

/// Sweeps need about as many rounds as the ratio of the masses, so above this a solve is direct.
pub(crate) const HIGH_MASS_RATIO: f32 = 16.0;

/// Multiplications for one factorisation, which is about a millisecond.
pub(crate) const FACTOR_BUDGET: usize = 2_000_000;

// Sleep.

/// Metres a second, and its own outer radii a second: a body in a crowd, where something always
/// trembles, is at rest while no point of it is faster.
const REST_SPEED: (f32, f32) = (0.05, 0.2);

/// The share of that for any other body. What it has, it has for a reason.
pub(crate) const LONE_REST: f32 = 0.01;

/// A body in a crowd sways while its spin is within this many times that speed, or what gravity
/// adds in a step, and turns round within this many seconds. It then loses spin at this rate a
/// swing.
pub(crate) const SWAY_SPEED: f32 = 4.0;
pub(crate) const SWAY_TIME: f32 = 0.75;
pub(crate) const SWAY_DAMPING: f32 = 3.0;

/// Steps: a body whose swings are shorter than this only trembles, and counts as at rest.
pub(crate) const TREMBLE: f32 = 6.5;

/// Seconds at rest before an island sleeps.
pub(crate) const REST_TIME: f32 = 0.5;

// Continuous collision detection.

/// How deep two pieces may overlap: this share of the inner radius of each that is dynamic, so that
/// nothing reaches its centre, and this share of the sum of both, so that the way out stays the way
/// in.
pub(crate) const ALLOWANCE: f32 = 0.8;
pub(crate) const PAIR_ALLOWANCE: f32 = 0.5;

/// The share of what is left of the allowance that one stretch of path may use.
pub(crate) const ROOM: f32 = 0.75;

/// A share of the allowance: inside a crowd, a new contact this shallow can wait for the solver.
pub(crate) const CROWD_GRAZE: f32 = 0.5;

/// Metres, and a share of the allowance: a small island that a kinematic body has pressed this
/// deep is being crushed, since the solver would carry any load with less.
const CRUSH_DEPTH: (f32, f32) = (0.04, 0.1);

/// Nothing leaves a wedge at more than this many times the speed of what closes it.
pub(crate) const SQUIRT: f32 = 4.0;

/// Times that a step may solve a crowd again with the hits that were found in it.
pub(crate) const CROWD_ROUNDS: usize = 3;

/// One impact in a crowd costs as much as solving and certifying this many manifolds.
pub(crate) const IMPACT_COST: u32 = 64;

/// Impacts in a row that a body may have without getting anywhere, before it joins an impact zone.
pub(crate) const CHATTER_BUDGET: u16 = 16;

/// The same once the impacts of its island have changed as many paths as the first of these, and
/// the second for each manifold. That bounds the work of a step by the size of its crowds.
pub(crate) const HURRIED_CHATTER_BUDGET: u16 = 3;
pub(crate) const ISLAND_BUDGET: (u32, f32) = (512, 0.125);

/// All impacts that a body may have in one step.
pub(crate) const IMPACT_BUDGET: u16 = 2048;

/// Advances for one pair of pieces, after which it raises an impact at the last proven time.
pub(crate) const ADVANCE_BUDGET: usize = 64;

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

    /// The tolerances of a pair whose largest coordinate is `far`.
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

/// A share of the margin: a contact is measured again once its bodies have shifted this far.
const DRIFT: f32 = 0.25;

/// The tolerances of one pair.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tolerance {
    pub(crate) margin: f32,
    pub(crate) slop: f32,
    pub(crate) graze: f32,
}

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
