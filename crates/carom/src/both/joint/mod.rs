//! Joints: how users describe them, how they are stored, and how they are measured.
//!
//! There is one type. It is a frame on each of two bodies, and for each coordinate of the second
//! frame in the first a [`Dof`]: free, locked or limited, with an optional motor, spring and
//! friction. The named joints are constructors.

mod description;
mod digest;
mod dof;
mod gauge;
mod placing;
mod store;
mod stored;

use super::{angles, body, dim, math};

pub(crate) use description::{Ends, Point, RowKind};
pub use description::{Joint, JointKind};
pub use dof::{Dof, DofSettings, Motor, MotorSettings, Spring, SpringSettings};
pub(crate) use gauge::{Gauge, Reading};
pub(crate) use store::{JointState, Joints, Memory};

/// The ways in which a body moves, and a number for each, the linear ones first.
pub(crate) const FREEDOMS: usize = dim::DIM + dim::SPIN_DIM;
pub(crate) type Freedoms = [f64; FREEDOMS];

/// A joint's coordinates: linear ones, and then angles.
pub(crate) const COORDINATES: usize = dim::DIM + angles::ANGLES;

/// The velocity of a centre of mass and a spin, or a force and a torque.
pub(crate) type Twist = (dim::Vector, dim::Spin);
