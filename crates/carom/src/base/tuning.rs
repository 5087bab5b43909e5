//! Every tolerance of the step. Lengths and speeds are in metres, and scale with the world's unit.

/// Pairs closer than this are contacts. A wider margin would stop bodies at what they only pass.
const MARGIN: f32 = 0.02;

/// Overlap up to this is a graze, and a gap up to this is a touch.
const SLOP: f32 = 0.002;

/// Slower impacts do not bounce, so that bouncing ends.
const BOUNCE_SPEED: f32 = 0.5;

/// Overlap is pushed out no faster than this, so that spawning in overlap is no explosion.
const PUSH_SPEED: f32 = 3.0;

/// A supported body is at rest while no point of it is faster than this.
const REST_SPEED: f32 = 0.05;

/// A kinematic body that is this deep in another is crushing it, not carrying it.
const CRUSH_DEPTH: f32 = 0.04;

/// Seconds at rest before an island sleeps.
pub(crate) const REST_TIME: f32 = 0.5;

/// A contact is a spring of this many hertz, or an eighth of the substep rate if that is less.
pub(crate) const CONTACT_HERTZ: f32 = 30.0;

/// Its damping ratio: heavy, so that overlap eases out and never rings.
pub(crate) const CONTACT_DAMPING: f32 = 10.0;

/// Impacts in a row that a body may have without getting anywhere, before it is held.
pub(crate) const CHATTER_BUDGET: u16 = 16;

/// The same where a kinematic body drives it, since holding it would stop that body too.
pub(crate) const DRIVEN_CHATTER_BUDGET: u16 = 48;

/// All impacts that a body may have in one step.
pub(crate) const IMPACT_BUDGET: u16 = 2048;

/// Advances for one pair of pieces, after which it raises an impact at the last proven time.
pub(crate) const ADVANCE_BUDGET: usize = 64;

/// The tolerances in world units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub(crate) timestep: f32,
    pub(crate) substeps: u32,
    pub(crate) units_per_meter: f32,
    pub(crate) margin: f32,
    pub(crate) slop: f32,
    pub(crate) bounce_speed: f32,
    pub(crate) push_speed: f32,
    pub(crate) rest_speed: f32,
    pub(crate) crush_depth: f32,
}

impl Tuning {
    pub(crate) fn new(timestep: f32, substeps: u32, units_per_meter: f32, gravity: f32) -> Self {
        Self {
            timestep,
            substeps,
            units_per_meter,
            margin: MARGIN * units_per_meter,
            slop: SLOP * units_per_meter,
            // What one step of gravity adds must never count as a bounce.
            bounce_speed: (BOUNCE_SPEED * units_per_meter).max(2.0 * gravity * timestep),
            push_speed: PUSH_SPEED * units_per_meter,
            rest_speed: REST_SPEED * units_per_meter,
            crush_depth: CRUSH_DEPTH * units_per_meter,
        }
    }

    /// A contact is measured again once its bodies have shifted this far against each other.
    pub(crate) fn drift(&self) -> f32 {
        0.25 * self.margin
    }

    /// Pieces with no contact between them are surely this far apart.
    pub(crate) fn clearance(&self) -> f32 {
        self.margin - self.drift()
    }

    /// A touch ends at this gap, which is above the one at which it begins so as not to flicker.
    pub(crate) fn parting(&self) -> f32 {
        0.5 * self.margin
    }
}
