//! Bounces, friction and the direct solve, for the solver and for impacts alike.

/// Steps: a bounce is dropped if what presses the pair together would end it sooner.
pub(crate) const SHORTEST_BOUNCE: f32 = 2.5;

/// A share of the slop: with nothing pressing, a bounce must travel this far in a step.
pub(crate) const SLOWEST_BOUNCE: f32 = 0.02;

/// Inside a crowd a restitution up to this, which returns 6% of the energy, counts as none.
pub(crate) const CROWD_RESTITUTION: f32 = 0.25;

/// Sweeps need about as many rounds as the ratio of the masses, so above this a solve is direct.
pub(crate) const HIGH_MASS_RATIO: f32 = 16.0;

/// Multiplications for one factorisation, which is about a millisecond.
pub(crate) const FACTOR_BUDGET: usize = 2_000_000;

/// A point that is still apart has this much say in where friction acts.
pub(crate) const LEAST_WEIGHT: f32 = 1e-3;

/// Planes whose normals span less than this sine leave no room between them.
pub(crate) const WEDGED: f32 = 0.02;

/// A row's penalty acts as this many times the mass of the whole system.
pub(crate) const PENALTY: f64 = 100.0;

/// A body counts as no lighter than the whole over this, which keeps the Hessian within `f64`.
pub(crate) const MOST_MASS_RATIO: f64 = 1e6;

/// Updates of the impulses, and Newton steps beyond one for each body, for one solve.
pub(crate) const NEWTON_ROUNDS: usize = 6;
pub(crate) const NEWTON_ITERATIONS: usize = 48;

/// A solve may cost this many of the largest factorisations.
pub(crate) const NEWTON_FACTORS: usize = 6;

/// Points tried along one Newton step.
pub(crate) const LINE_SEARCH_TRIALS: usize = 24;

/// Friction has settled once its limits change by less than this share.
pub(crate) const FRICTION_SETTLED: f64 = 0.01;
