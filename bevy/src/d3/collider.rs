//! The shapes in space.

use bevy_ecs::prelude::*;
use bevy_math::primitives::{Capsule3d, Cone, Cuboid, Cylinder, Sphere};
use bevy_math::{Isometry3d, Vec2, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::components::SharedShape;
use super::engine::Shape;
use crate::Result;

/// A solid shape, in its entity's axes. Most are made from a Bevy primitive, as in
/// `Collider::from(Sphere::new(0.5))`.
///
/// It is part of the nearest [`RigidBody`](super::RigidBody) at or above its entity, and is static
/// if there is none. It takes the scale, mirror and shear of every `Transform` on the way.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_field_bounds)]
#[require(Transform)]
pub enum Collider {
    /// A ball.
    Sphere(Sphere),
    /// A box.
    Cuboid(Cuboid),
    /// A capsule along y.
    Capsule(Capsule3d),
    /// A cylinder along y.
    Cylinder(Cylinder),
    /// A cone with its tip toward +y.
    Cone(Cone),
    /// The convex hull of these points.
    Hull(Vec<Vec3>),
    /// Everything behind the plane through the origin with this normal.
    HalfSpace(Vec3),
    /// A two-sided surface. On a dynamic body it collides as convex pieces.
    Mesh {
        /// The corners.
        vertices: Vec<Vec3>,
        /// Three indices for each triangle.
        triangles: Vec<[u32; 3]>,
    },
    /// Ground that is solid below, with its first sample over the origin.
    HeightField {
        /// Rows along x, which follow each other along z.
        rows: Vec<Vec<f32>>,
        /// The distance between samples, along x and z.
        cell_size: Vec2,
    },
    /// Several shapes, each at its pose.
    Compound(Vec<(Isometry3d, Collider)>),
    /// Any shape of carom's, such as voxels. Its clones share one copy.
    Shape(SharedShape),
}

impl Default for Collider {
    fn default() -> Self {
        Self::Cuboid(Cuboid::default())
    }
}

impl Collider {
    /// The same as a shape of carom's.
    pub fn shape(&self) -> Result<Shape> {
        Ok(match self {
            Self::Sphere(own) => Shape::ball(own.radius)?,
            Self::Cuboid(own) => Shape::cuboid(own.half_size)?,
            Self::Capsule(own) => Self::capsule(own.half_length, own.radius)?,
            Self::Cylinder(own) => Shape::cylinder(own.half_height, own.radius)?,
            Self::Cone(own) => Shape::cone(0.5 * own.height, own.radius)?,
            Self::Hull(points) => Shape::convex(points.iter().copied())?,
            Self::HalfSpace(normal) => Shape::half_space(*normal)?,
            Self::Mesh { vertices, triangles } => {
                Shape::mesh(vertices.iter().copied(), triangles.iter().copied())?
            }
            Self::HeightField { rows, cell_size } => {
                Shape::height_field(rows.iter().map(|row| row.iter().copied()), *cell_size)?
            }
            Self::Compound(parts) => Self::compound(parts)?,
            Self::Shape(own) => own.shape().clone(),
        })
    }
}
