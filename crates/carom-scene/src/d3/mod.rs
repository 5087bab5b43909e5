//! Scenes in 3D.

mod bullets;
mod dim;
mod ground_files;
mod joint_keys;
mod optics;
mod shape_types;

#[path = "../both/actions.rs"]
mod actions;
#[path = "../both/body.rs"]
mod body;
#[path = "../both/budget.rs"]
mod budget;
#[path = "../both/camera.rs"]
mod camera;
#[path = "../both/collider.rs"]
mod collider;
#[path = "../both/format/mod.rs"]
pub(crate) mod format;
#[path = "../both/joint.rs"]
mod joint;
#[path = "../both/mounted.rs"]
mod mounted;
#[path = "../both/picking.rs"]
mod picking;
#[path = "../both/query.rs"]
mod query;
#[path = "../both/save/mod.rs"]
mod save;
#[path = "../both/scene.rs"]
mod scene;
#[path = "../both/script.rs"]
mod script;
#[path = "../both/shapes.rs"]
mod shapes;
#[path = "../both/simulation.rs"]
mod simulation;
#[path = "../both/snapshot.rs"]
mod snapshot;

pub(crate) use bullets::bullets;
pub(crate) use query::answer;
pub use scene::Scene;
