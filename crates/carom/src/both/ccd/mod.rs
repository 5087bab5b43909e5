//! Continuous collision detection: no path is followed until it is proven safe.
//!
//! The [`Sweep`] tries to prove every pair that may meet, and lists the hits where it cannot. Many
//! inelastic hits in one island go back to the solver, as speculative contacts ([`Crowds`]). The
//! rest are [`Impacts`], resolved one at a time in order of their time of impact, though other
//! threads work the next ones out ahead. A body that
//! spends its budget of those joins an impact zone, which needs no proof within itself.

mod ahead;
mod characters;
mod cluster;
mod crowds;
mod flush;
mod forecast;
mod impacts;
mod ledger;
mod leg_ends;
mod links;
mod mechanisms;
mod policy;
mod proof;
mod queue;
mod subject;
mod sweep;
#[cfg(test)]
mod tests;
mod zones;

use super::{
    angles, body, character, constraint, dim, joint, math, mechanism, narrow_phase, query, shape,
    solver, state,
};

pub(crate) use crowds::Crowds;
#[cfg(all(test, feature = "threads"))]
pub(crate) use forecast::USED as USED_FORECASTS;
pub(crate) use impacts::Impacts;
pub(crate) use sweep::Sweep;
