//! What the colliders of both dimensions share.

use bevy_reflect::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Collider;
use super::dim::{Isometry, Vector, engine_rotation};
use super::engine::{Body, Pose, Shape, ShapeLibrary, World};
use crate::{Error, Result};

/// A shape of carom's in a [`Collider`]. Reflection sees it as one value, which can be saved.
#[derive(Clone, Debug, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedShape(Shape);

impl SharedShape {
    /// The shape.
    pub fn shape(&self) -> &Shape {
        &self.0
    }
}

/// Shapes that were made alike are equal, as one is to its copy from a snapshot.
impl PartialEq for SharedShape {
    fn eq(&self, other: &Self) -> bool {
        let has = |a: &Self, b: &Self| ShapeLibrary::from_iter([&a.0]).contains(&b.0);
        // A library also has the shapes that one is made of.
        self.0.identity() == other.0.identity() || has(self, other) && has(other, self)
    }
}

/// carom stores whole worlds, so a shape goes in one of its own.
impl Serialize for SharedShape {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        let mut world = World::new();
        world.add(Body::fixed(&self.0)).map_err(ser::Error::custom)?;
        world.to_bytes().serialize(to)
    }
}

impl<'de> Deserialize<'de> for SharedShape {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let world = World::from_bytes(&Vec::deserialize(from)?).map_err(de::Error::custom)?;
        let collider = world.bodies().find_map(|body| body.collider());
        let collider = collider.ok_or_else(|| de::Error::custom("these bytes hold no shape"))?;
        Ok(Self(collider.shape().clone()))
    }
}

impl Collider {
    pub(crate) fn capsule(half_length: f32, radius: f32) -> Result<Shape> {
        if half_length < 0.0 {
            let problem = format_args!("`half_length` must not be negative, but is {half_length}");
            return Err(Error::new(problem));
        }
        Ok(Shape::capsule(Vector::NEG_Y * half_length, Vector::Y * half_length, radius)?)
    }

    pub(crate) fn compound(parts: &[(Isometry, Self)]) -> Result<Shape> {
        let parts = parts.iter().map(|(pose, part)| Ok((part.shape()?, engine_pose(*pose))));
        Ok(Shape::compound(parts.collect::<Result<Vec<_>>>()?)?)
    }
}

pub(crate) fn engine_pose(pose: Isometry) -> Pose {
    Pose::new(pose.translation, engine_rotation(pose.rotation))
}

/// Implements `From` for each closure.
macro_rules! colliders_from {
    ($(|$own:ident: $source:ty| $collider:expr,)*) => {$(
        impl From<$source> for Collider {
            fn from($own: $source) -> Self {
                $collider
            }
        }
    )*};
}
pub(crate) use colliders_from;

colliders_from! {
    |shape: Shape| Self::Shape(SharedShape(shape)),
}
