//! What a surface is made of.

use super::dim::engine::{Combine, Material, MaterialSettings};
use super::dim::{DIM, Vector};
use crate::keys::{Word, Words, object};

/// Declares an object that also has a material's options.
macro_rules! with_material {
    ($($object:tt)*) => { object! { $($object)*
        options apply_material(Material), record_material(own: &MaterialSettings) {
            /// The coefficient of friction.
            #[schema(range(min = 0))]
            friction: f32 = 0.5 => own.friction,
            /// The share of the speed of approach that a bounce gives back. Above 1 it adds speed.
            #[schema(range(min = 0))]
            restitution: f32 = 0.0 => own.restitution,
            /// A torque against rolling, of this times the radius times the normal force.
            #[schema(range(min = 0))]
            rolling_resistance: f32 = 0.0 => own.rolling_resistance,
            /// In 3D, the same against spin about the normal. The default is the rolling resistance.
            #[schema(range(min = 0))]
            spinning_resistance: f32 => own.spinning_resistance,
            /// Friction acts as if the surface ran at this velocity, in the collider's axes.
            surface_velocity: Vector = [0.0; DIM] => own.surface_velocity.to_array(),
            /// How a pair's friction is found. The default is the geometric mean.
            friction_rule: Word<Combine> => own.friction_rule.map(Word),
            /// How a pair's restitution is found. The default is the larger.
            restitution_rule: Word<Combine> => own.restitution_rule.map(Word),
        }
    }};
}

pub(crate) use with_material;

with_material! {
    /// A material for some pieces of a shape. It takes nothing from its collider's.
    struct PieceMaterial {
        /// Triangles, segments, tiles or parts, numbered as in events and queries.
        #[schema(length(min = 1))]
        pieces: Vec<u32>,
    }
}

with_material! {
    /// A material for the voxels or the cells of a height field that have some palette indices.
    struct PaletteMaterial {
        #[schema(length(min = 1))]
        indices: Vec<u8>,
    }
}

impl Words for Combine {
    const NOUN: &str = "rule";
    const WORDS: &[(&str, Self)] = &[
        ("geometric_mean", Self::GeometricMean),
        ("average", Self::Average),
        ("min", Self::Min),
        ("multiply", Self::Multiply),
        ("max", Self::Max),
    ];
}
