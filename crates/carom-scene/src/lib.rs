//! Scene, query, model and level files for [`carom`].
//!
//! ```
//! let text = r#"{
//!     "gravity": [0, -10],
//!     "bodies": [{"name": "ball", "shape": {"type": "ball", "radius": 1}, "position": [0, 4]}],
//! }"#;
//! if let carom_scene::Scene::D2(mut scene) = carom_scene::Scene::parse(text, ".")? {
//!     scene.world.step();
//!     let ball = scene.find("ball").and_then(|id| scene.world.body(id));
//!     assert!(ball.is_some_and(|ball| ball.velocity().y < 0.0));
//! }
//! # Ok::<(), carom_scene::Error>(())
//! ```

pub mod d2;
pub mod d3;
mod dimensions;
mod disk;
mod error;
mod heights;
mod hits;
mod json;
mod keys;
mod level;
mod limits;
mod meshes;
mod model;
mod names;
mod numbers;
mod queries;
mod record;
mod reply;
mod scene;
mod schema;
mod simulation;
mod sources;
mod sprites;
mod text;
mod version;
mod vox;

pub use disk::with_files;
pub use error::{Error, Result};
pub use heights::HeightMap;
pub use hits::{Hit, Hits};
pub use level::{Layer, Level, LevelObject, LevelReader, Outline, Properties, Role, Room};
pub use model::{Model, ModelNode, Survey};
pub use numbers::{Numbers, Position};
pub use queries::Queries;
pub use record::Record;
pub use reply::{Answer, Reply};
pub use scene::Scene;
pub use schema::SCHEMA;
pub use simulation::{BodyState, EventKind, Impact, JointState, NamedEvent, Simulation, Step};
pub use vox::VoxelModel;
