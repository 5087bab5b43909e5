//! The feature `serde`, for the values of geometry. They are checked where they are used.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::dim::{Rotation, Vector};
use super::math::{Aabb, Pose, Ray};

macro_rules! by_fields {
    ($($value:ident as $name:literal { $($field:ident: $type:ty),* })*) => {$(const _: () = {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = $name)]
        struct Fields { $($field: $type),* }

        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                Fields { $($field: self.$field),* }.serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Fields::deserialize(from).map(|Fields { $($field),* }| Self { $($field),* })
            }
        }
    };)*};
}

by_fields! {
    Aabb as "Aabb" { min: Vector, max: Vector }
    Pose as "Pose" { position: Vector, rotation: Rotation }
    Ray as "Ray" { origin: Vector, direction: Vector }
}
