//! Scenes in 2D.

mod dim;
mod optics;
mod shape_types;

#[path = "../both/body.rs"]
mod body;
#[path = "../both/budget.rs"]
mod budget;
#[path = "../both/camera.rs"]
mod camera;
#[path = "../both/picking.rs"]
mod picking;
#[path = "../both/placement.rs"]
mod placement;
#[path = "../both/query.rs"]
mod query;
#[path = "../both/save/mod.rs"]
mod save;
#[path = "../both/scene.rs"]
mod scene;
#[path = "../both/shape.rs"]
mod shape;
#[path = "../both/simulation.rs"]
mod simulation;
#[cfg(test)]
#[path = "../both/vocabulary.rs"]
mod vocabulary;

pub(crate) use query::answer;
pub use scene::Scene;
#[cfg(test)]
pub(crate) use vocabulary::vocabulary;
