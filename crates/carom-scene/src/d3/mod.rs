//! Scenes in 3D.

mod dim;
mod shape_types;

#[path = "../both/placement.rs"]
mod placement;
#[path = "../both/query.rs"]
mod query;
#[path = "../both/shape.rs"]
mod shape;

pub(crate) use query::answer;
