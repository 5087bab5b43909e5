//! Bodies and colliders: how users describe them, how they are stored, and what they report.

mod character;
mod collider;
mod description;
mod detail;
mod event;
mod field;
mod gait;
mod kind;
mod legs;
mod mass;
mod pairs;
mod path;
mod store;
mod stored;

use super::{angles, dim, math, shape};

pub(crate) use character::{Ambient, Character, Climb, Purchase, horizontal};
pub use character::{Footing, Stride, Touched};
pub use collider::Collider;
pub(crate) use collider::{ColliderState, Response};
pub use description::Body;
pub(crate) use description::checked_spin;
pub use detail::Detail;
pub(crate) use event::EventLog;
pub use event::{Event, Hit, Pair, Part, Report};
pub(crate) use field::{Field, Fields};
pub use field::{Gravity, GravitySettings, Water, WaterSettings};
pub use gait::{Gait, GaitSettings};
pub use kind::BodyKind;
pub(crate) use legs::Legs;
pub(crate) use mass::Mass;
pub(crate) use path::Path;
pub use shape::{Combine, Material};
pub(crate) use store::{Bodies, BodyState, History, Presence};
