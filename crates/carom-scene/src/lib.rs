//! Query and model files for [`carom`].

mod d2;
mod d3;
mod dimensions;
mod error;
mod json;
mod limits;
mod meshes;
mod model;
mod numbers;
mod queries;
mod reply;
mod text;

pub use error::{Error, Result};
pub use model::Model;
pub use numbers::Numbers;
pub use queries::Queries;
pub use reply::{Answer, Reply};
