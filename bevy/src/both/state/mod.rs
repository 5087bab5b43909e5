//! All that lasts between steps, as one resource, and what a game can ask of it and do to it.

mod actions;
mod links;
mod physics;
mod placement;
mod queries;
mod snapshot;
mod spec;

use super::{Collider, components, dim, engine};

pub(super) use links::{BodyLink, ColliderLink, Edit, Goal, Links, Node};
pub(super) use physics::Clock;
pub use physics::{Contact, Physics};
pub(super) use placement::{Frame, Placement, lift_pose, lower_pose, pose_of};
pub use queries::{QueryHit, SpatialFilter, SpatialQuery};
pub(super) use spec::{Changes, EachComponent, Edits, Spec, SpecRef, SpecRefItem};

/// No walk up Bevy's own hierarchy goes further, so that a loop in it hangs nothing.
pub(super) const DEEPEST: usize = 4096;
