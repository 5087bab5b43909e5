//! Keeping entities and the simulation in step.
//!
//! A *sync* takes in what the game has edited. Inserts and removals are taken in as each command is
//! applied; edits in place are found by their change ticks. Every write to a `Transform` or a
//! `Velocity` comes straight after a sync, so it loses no edit and is never taken for one.

mod bodies;
mod colliders;
mod faults;
mod hierarchy;
mod joints;
mod poses;
mod recent_shapes;
mod rollback;
mod rows;
mod scanning;
mod stages;
mod stepping;
mod syncer;
mod watch;
mod write_back;

use super::{Collider, DofAxis, JointKind, components, dim, engine, events, state};

pub(super) use faults::Faults;
pub use stages::sync_physics;
pub(super) use stages::{Prepare, PrepareSystems, build, interpolate, rewind, step};
use state::DEEPEST;
use syncer::Syncer;
use watch::Watch;
