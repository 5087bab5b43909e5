//! Collision detection, picking and cameras for 2D and 3D games, where nothing tunnels.
//!
//! ```
//! use carom::d2::{Body, Event, Shape, World};
//!
//! let mut world = World::builder().gravity([0.0, -10.0]).build()?;
//! world.add(Body::fixed(Shape::segment([-20.0, 0.0], [20.0, 0.0])?))?;
//! world.add(Body::dynamic(Shape::ball(0.05)?).at([0.0, 4.0]).velocity([0.0, -900.0]))?;
//! assert!(matches!(world.step().events(), [Event::Begin(hit)] if hit.speed > 899.0));
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! [`d2`] and [`d3`] hold the same types under the same names. Each layer is useful alone:
//!
//! | To | Start at |
//! |---|---|
//! | Ask about two shapes | [`Shape`](d3::Shape), [`Placed`](d3::Placed) |
//! | Find pairs among your own boxes | [`SpatialHash`](d3::SpatialHash), [`Bvh`](d3::Bvh) |
//! | Move bodies and hear what they hit | [`World`](d3::World), [`Body`](d3::Body) |
//! | Join them | [`Joint`](d3::Joint) |
//! | Walk a hero | [`Body::character`](d3::Body::character) |
//! | Save, roll back and replay | [`World::to_bytes`](d3::World::to_bytes), [`Replay`](d3::Replay) |
//! | Look, cull and pick | [`d2::Camera`], [`d3::Camera`], [`World::pick`](d3::World::pick) |
//!
//! # Conventions
//!
//! Axes are right-handed with y up, angles are radians and times are seconds. Boxes are given by
//! half extents, normals point from the first shape toward the second, and pixels count from the
//! top left. A bad number is refused where it enters, with an [`Error`] that names it.
//!
//! Vectors are those of [`glam`], as re-exported here, and compatibility is promised through that
//! re-export. Arguments take anything that converts to an array, so any version of glam will do.
//!
//! # Features
//!
//! | Feature | What it adds |
//! |---|---|
//! | `threads` (default) | Steps on the current rayon pool |
//! | `mint` | Conversions from results to `mint`'s types. Arguments take those without it |
//! | `serde` | Serialising vectors, poses, boxes, rays, ids, events, kinds, details and tiles. The crate `carom-scene` saves a whole world |

mod base;
pub mod d2;
pub mod d3;

pub use base::codec::Snapshot;
pub use base::error::{Error, Result};
pub use base::id::{BodyId, ColliderId, JointId};
pub use base::screen::{Clip, Panel, Target, Under, Viewport};
pub use base::stage::Stage;
pub use glam;
