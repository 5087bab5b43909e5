//! Questions about two shapes, with no world.
//!
//! Shapes store `f32` and search their vertices in `f32` lanes, but the few points that a query
//! combines are widened to `f64`. Scalar doubles cost the same as floats, and they keep a
//! centimetre exact beside a kilometre.

mod advance;
mod batch;
mod boxes;
mod cells;
mod closed_form;
pub(super) mod difference;
mod gap;
mod gjk;
mod limits;
mod manifold;
mod penetration;
mod pieces;
mod placed;
mod ray;
mod reach;
mod shortcut;
mod simplex;
mod sweep;
mod way_out;

#[cfg(test)]
use super::testing;
use super::{dim, index, kernels, math, shape};

pub(crate) use advance::{Approach, Depths, Probe};
pub(crate) use difference::Difference;
pub(crate) use difference::Gap;
pub use gap::{PointHit, Separation};
pub(crate) use gap::{overlaps, project, separation};
pub(crate) use gjk::Accuracy;
pub use limits::Limits;
pub use manifold::{ContactPoint, Manifold};
pub(crate) use manifold::{MOST_POINTS, Patch};
pub(crate) use pieces::{PiecePair, near_pairs, swept_pairs};
pub use placed::Placed;
pub use ray::RayHit;
pub(crate) use ray::{cast_ray, visit_crossings};
pub(crate) use shortcut::{Landing, Shortcut, Slide};
pub use sweep::SweepHit;
pub(crate) use sweep::{resting_depth, sweep, sweep_sunk};
pub(crate) use way_out::Burial;

#[cfg(test)]
mod tests;
