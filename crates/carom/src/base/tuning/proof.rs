//! How deep a pair may get.

/// How deep two pieces may overlap: this share of the inner radius of each that is dynamic, so that
/// nothing reaches its centre, and this share of the sum of both, so that the way out stays the way
/// in.
pub(crate) const ALLOWANCE: f32 = 0.8;
pub(crate) const PAIR_ALLOWANCE: f32 = 0.5;

/// The share of what is left of the allowance that one stretch of path may use.
pub(crate) const ROOM: f32 = 0.75;

/// The share of the allowance that is ever granted. The rest is kept for [`LEAST_ROOM`].
pub(crate) const USABLE: f32 = 0.99;

/// A share of the allowance: inside a crowd, a new contact this shallow can wait for the solver.
pub(crate) const CROWD_GRAZE: f32 = 0.5;

/// Metres, and a share of the allowance: a small island that a kinematic body has pressed this
/// deep is being crushed, since the solver would carry any load with less.
pub(super) const CRUSH_DEPTH: (f32, f32) = (0.04, 0.1);

/// Advances for one pair of pieces, after which it raises an impact at the last proven time.
pub(crate) const ADVANCE_BUDGET: usize = 64;

/// A pair with no allowance left may still lose this share of it: a proof needs room to round.
pub(crate) const LEAST_ROOM: f64 = 1e-4;

/// A pair that uses this share of its room has hit. The rest lets advancement finish.
pub(crate) const HIT: f32 = 0.75;
