//! Contact constraints, defined once for the solver and for impacts.
//!
//! A [`System`] is some solver bodies and the rows between them. Projected Gauss-Seidel solves it
//! when the masses are alike, and [`Newton`] when they are not. The wide solver keeps the same rows
//! in lanes, and shares the formulas of [`friction`] and [`Softness`].

mod coupled;
pub(crate) mod friction;
mod newton;
mod planes;
mod row;
mod skyline;
mod softness;
mod surface;
mod system;
#[cfg(test)]
mod tests;

#[cfg(test)]
use super::testing;
use super::{body, dim, query, shape};

pub(crate) use coupled::Coupled;
pub(crate) use newton::Newton;
pub(crate) use planes::{Plane, solve_planes};
pub(crate) use row::{SolverBody, levelling};
pub(crate) use softness::Softness;
pub(crate) use surface::Surface;
pub(crate) use system::{Anchor, System};
