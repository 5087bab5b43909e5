//! Collision detection in 3D.

mod angles;
mod boom;
mod camera;
mod dim;
mod facets;
mod hull;
mod hull_triangles;
mod joints;
mod kernels;
mod mass;
mod rigging;
mod shapes;
mod sight;
mod taper;
#[cfg(test)]
mod tests;
mod tiles;
#[cfg(test)]
mod whirls;

#[path = "../both/body/mod.rs"]
mod body;
#[path = "../both/broad_phase/mod.rs"]
mod broad_phase;
#[path = "../both/ccd/mod.rs"]
mod ccd;
#[path = "../both/character/mod.rs"]
mod character;
#[path = "../both/constraint/mod.rs"]
mod constraint;
#[path = "../both/decomposition/mod.rs"]
mod decomposition;
#[path = "../both/field/mod.rs"]
mod field;
#[path = "../both/index/mod.rs"]
mod index;
#[path = "../both/joint/mod.rs"]
mod joint;
#[path = "../both/math/mod.rs"]
mod math;
#[path = "../both/mechanism/mod.rs"]
mod mechanism;
#[path = "../both/narrow_phase/mod.rs"]
mod narrow_phase;
#[path = "../both/query/mod.rs"]
mod query;
#[path = "../both/rigs/mod.rs"]
mod rigs;
#[cfg(feature = "serde")]
#[path = "../both/serialize.rs"]
mod serialize;
#[path = "../both/shape/mod.rs"]
mod shape;
#[path = "../both/solver/mod.rs"]
mod solver;
#[path = "../both/state.rs"]
mod state;
#[path = "../both/step.rs"]
mod step;
#[path = "../both/view/mod.rs"]
mod view;
#[path = "../both/world/mod.rs"]
mod world;

#[cfg(test)]
#[path = "../both/testing/mod.rs"]
mod testing;

pub use angles::Axis;
pub use body::*;
pub use boom::Boom;
pub use camera::*;
pub use dim::{DVector, Inertia, IntoRotation, IntoSpin, Rotation, Spin, Vector};
pub use facets::Facet;
pub use index::*;
pub use joint::*;
pub use math::*;
pub use query::*;
pub use rigs::*;
pub use shape::*;
pub use shapes::FieldIndex;
pub use view::*;
pub use world::*;
